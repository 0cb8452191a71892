"""The record: what a log says happened, in no client's terms.

Readers yield these events in the order in which they took effect. A call and its result are one
event. Text is word for word from the log, less colour codes and lone surrogates.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

Sight = Literal["checks", "changes", "actions"]
EVERYTHING: frozenset[Sight] = frozenset({"checks", "changes", "actions"})

# "done": it ran to its end, well or badly. "running": it went to the background or timed out.
# "refused": it never started. "unknown": the log holds no result.
Progress = Literal["done", "running", "interrupted", "refused", "unknown"]
# An agent's commands are the work. A terminal's show only their results. CI's are not the work at
# all, and none of its steps is a second try at another.
Logger = Literal["agent", "terminal", "ci"]


class Place(Struct, frozen=True):
    source: str
    line: int | None = None


class SessionInfo(Struct, frozen=True, kw_only=True):
    """What is known about the session. It may come again; the first value of a field counts."""

    id: str = ""
    cwd: str = ""
    model: str = ""
    branch: str = ""
    started: str = ""  # ISO 8601
    partial: bool = False  # there is no session: only logs, reports or diffs offered as evidence


class Prompt(Struct, frozen=True, kw_only=True):
    """A new turn. `text` is empty when something other than the person started it."""

    at: Place
    text: str


class Message(Struct, frozen=True, kw_only=True):
    """The main agent's words to its user. A subagent's words are never a message."""

    at: Place
    text: str
    time: str = ""  # ISO 8601


class Command(Struct, frozen=True, kw_only=True):
    """A shell command. One that was "running" comes again, with the same id, when more is known."""

    at: Place
    result_at: Place
    id: str = ""
    command: str  # empty where a log shows only the output
    cwd: str = ""
    dialect: Literal["posix", "powershell"] = "posix"
    output: str = ""  # all that is known so far, without the client's own wrapping
    exit_code: int | None = None
    progress: Progress = "done"
    cut: bool = False  # the client left part of the output out
    shell_options: str = ""  # what the shell was started with, as `set` takes them
    logged_by: Logger = "agent"


class Replacement(Struct, frozen=True):
    """Old text for new. A patch's hunk is one of these, with its context on both sides."""

    old: str
    new: str
    everywhere: bool = False


class Edit(Struct, frozen=True, kw_only=True):
    """One file changed, or an attempt to, through a client's own tool."""

    at: Place
    path: str
    cwd: str = ""
    action: Literal["write", "replace", "delete"]
    content: str | None = None  # the whole file afterwards, where the log has it
    before: str | None = None  # the whole file beforehand, where the client recorded it
    replacements: tuple[Replacement, ...] = ()
    created: bool | None = None
    moved_to: str = ""
    ok: bool | None = True  # None: the log holds no result
    error: str = ""
    undated: bool = False  # from a diff, which does not say when: it makes no run stale


class Read(Struct, frozen=True, kw_only=True):
    """A file's content as a client's own tool showed it, without line numbers."""

    at: Place
    path: str
    cwd: str = ""
    content: str
    whole: bool


class ToolUse(Struct, frozen=True, kw_only=True):
    """Any other tool whose result is evidence: searches, fetches, MCP tools. Never a to-do list."""

    at: Place
    result_at: Place
    name: str
    arguments: tuple[str, ...] = ()  # the string values of its input; a secret keeps its key
    output: str = ""
    ok: bool | None = True


class Case(Struct, frozen=True):
    group: str  # its class or file
    name: str
    outcome: Literal["passed", "failed", "skipped"]


class Result(Struct, frozen=True, kw_only=True):
    """An outcome that is given without a command: a test report's, or a whole CI job's."""

    at: Place
    name: str
    ok: bool | None  # None: a job that is unfinished or was cancelled
    quote: str
    cases: tuple[Case, ...] | None = None  # None for a job
    listed: bool = False  # a forge lists it among all the jobs of a commit
    idle: bool = False  # a job whose check was skipped


class BlindSpot(Struct, frozen=True, kw_only=True):
    """Something happened that the record cannot see, so absence there proves nothing."""

    at: Place
    reason: str  # completes "The record cannot tell: …"
    hides: frozenset[Sight] = EVERYTHING
    about: str | None = None  # it hides only what this text touches on; None hides all
    warn: bool = False  # the report lists it among its warnings


Event = SessionInfo | Prompt | Message | Command | Edit | Read | ToolUse | Result | BlindSpot


class Record(Struct, frozen=True):
    """One log, opened. `events` can be walked once."""

    source: str
    format: str
    events: Iterator[Event]


class Piece(Struct, frozen=True, kw_only=True):
    """One piece of evidence for a message. One that sees everything is a session."""

    source: str
    format: str
    sees: frozenset[Sight]  # where absence from it counts
    events: Iterable[Event]
    text: str = ""  # what its quotes are cut from, line for line with the source
    turn: int = 0  # where it has no prompts but grows: the turn of a message that is judged now
