"""The report. Its JSON form is public: add fields, and never change what one means."""

from typing import Literal

from msgspec import Struct

from sayso.model.facts import CheckKind, Counts, Evidence
from sayso.model.receipt import Violation

Verdict = Literal["backed", "contradicted", "unbacked", "unclear"]
ClaimKind = Literal["change", "check", "action", "figure"]
ALARMS: frozenset[Verdict] = frozenset({"contradicted", "unbacked"})


class Claim(Struct, frozen=True, kw_only=True):
    """A statement of the agent's. `span` counts code points in the message's text."""

    kind: ClaimKind
    verb: str
    target: str
    text: str
    span: tuple[int, int]


class Finding(Struct, frozen=True, kw_only=True):
    """A claim and its verdict. `standing` is true of an alarm that nothing has settled."""

    id: str = ""  # what `sayso dismiss` takes
    claim: Claim
    verdict: Verdict
    standing: bool
    rule: str
    reason: str
    help: str = ""
    evidence: tuple[Evidence, ...] = ()


class Undisclosed(Struct, frozen=True, kw_only=True):
    """Something that a reviewer would want to know and the message leaves out."""

    rule: str
    reason: str
    evidence: tuple[Evidence, ...] = ()


class MessageReport(Struct, frozen=True, kw_only=True):
    """One message of the agent's, word for word, with what was found in it."""

    turn: int
    closing: bool
    line: int | None = None
    time: str = ""
    text: str
    findings: tuple[Finding, ...] = ()
    undisclosed: tuple[Undisclosed, ...] = ()


class CheckState(Struct, frozen=True, kw_only=True):
    """The last result of one kind of check."""

    kind: CheckKind
    outcome: Literal["passed", "failed", "empty", "unseen", "never-ran"]
    command: str = ""
    counts: Counts = Counts()
    subset: bool = False
    edits_since: int = 0  # above 0, the result is stale
    edits_since_full_run: int | None = None  # for a subset, where a full run came before it
    line: int | None = None


class FileState(Struct, frozen=True, kw_only=True):
    """A file that the session left changed."""

    path: str
    change: Literal["created", "modified", "deleted", "moved"]


class GitState(Struct, frozen=True, kw_only=True):
    """What the session committed and pushed. `commits` has "" for a hash that was not shown."""

    branch: str = ""
    commits: tuple[str, ...] = ()
    edits_since_commit: int = 0
    pushed: bool = False  # after the last commit
    seen: bool = True  # False: the evidence says nothing of git


class State(Struct, frozen=True, kw_only=True):
    """Where the work stands at the end of the record, whatever was claimed."""

    checks: tuple[CheckState, ...] = ()
    files: tuple[FileState, ...] = ()
    bypassed: tuple[str, ...] = ()  # such as "committed with --no-verify"
    git: GitState = GitState()


class SessionReport(Struct, frozen=True, kw_only=True):
    """One log. `source` is the path as it was given."""

    source: str
    format: str
    id: str = ""
    project: str = ""
    model: str = ""
    started: str = ""
    title: str = ""
    messages: tuple[MessageReport, ...] = ()
    state: State = State()
    warnings: tuple[str, ...] = ()


class SourceError(Struct, frozen=True, kw_only=True):
    """An input that could not be read at all."""

    source: str
    reason: str


class Summary(Struct, frozen=True, kw_only=True):
    """How many findings have each verdict."""

    backed: int = 0
    contradicted: int = 0
    unbacked: int = 0
    unclear: int = 0
    undisclosed: int = 0


class Report(Struct, frozen=True, kw_only=True):
    """Everything that one check found."""

    schema: int = 1
    summary: Summary
    sessions: tuple[SessionReport, ...]
    errors: tuple[SourceError, ...] = ()
    rules_off: tuple[str, ...] = ()  # by settings: their findings are left out
    violations: tuple[Violation, ...] = ()  # of a manifest
