"""What happened, as folded from the record.

Every fact has a `step`: its position in the session, for telling what came before what. Steps of
one command line get rising numbers too. Paths use `/` and are absolute where the log allows.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from sayso.model.record import BlindSpot, Logger, Place, Progress
from sayso.model.settings import DEFAULTS, Settings
from sayso.model.shell import Step

CheckKind = Literal["tests", "lint", "types", "build", "format", "other"]
Basis = Literal["recorded", "replayed", "fragment"]
ActionKind = Literal[
    "commit", "push", "tag", "branch", "merge", "init", "pull-request", "issue", "comment",
    "install", "publish", "deploy",
]  # fmt: skip


class Evidence(Struct, frozen=True, omit_defaults=True):
    """Words of the log, and where they are. `…` marks a cut."""

    quote: str
    source: str
    line: int | None
    role: Literal["command", "output", "edit"] = "output"
    basis: Basis | None = None  # for a change: where the earlier content came from
    came: tuple[str, ...] = ()  # such as "function `retry`"
    went: tuple[str, ...] = ()
    url: str = ""  # for a pull request: the page of the file or the job


class Call(Struct, frozen=True, kw_only=True):
    """A command, a read or another tool's call, with a bounded excerpt of its result."""

    step: int  # that of its first shell step; the others follow one by one
    turn: int
    tool: str  # "shell", "read", or the tool's own name
    text: str  # the command line, the path, or the arguments one to a line
    output: str
    ok: bool | None
    progress: Progress = "done"
    steps: tuple[Step, ...] = ()
    cwd: str = ""
    cut: bool = False
    typed: bool = False  # the output is only the agent's own words: an `echo`, a file it wrote
    logged_by: Logger = "agent"
    at: Place
    result_at: Place


class Counts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A tool's own tally. None means that it did not say."""

    passed: int | None = None
    failed: int | None = None
    skipped: int | None = None
    total: int | None = None
    suites: int | None = None  # test files, suites or packages
    errors: int | None = None  # a linter's, compiler's or type checker's problems
    warnings: int | None = None


class CheckRun(Struct, frozen=True, kw_only=True):
    """One run of tests, a build, a linter, a type checker or a formatter's check."""

    step: int  # when it started
    turn: int
    kind: CheckKind
    tool: str  # such as "pytest"; empty where only a wrapper is known
    command: str  # the shell step that started it
    label: str = ""  # the name of its task, hook or CI job
    origin: Literal["command", "hook", "ci"] = "command"
    directory: str = ""  # where it ran, after `cd`, `-C`, `--prefix` and the like
    selection: tuple[str, ...] = ()  # files, packages and name filters; empty for the whole suite
    # "empty": no test executed. "unseen": its result never became visible.
    outcome: Literal["passed", "failed", "empty", "unseen"]
    summarised: bool = False  # the tool's own words gave the outcome, not just an exit status
    counts: Counts = Counts()
    partial_counts: bool = False  # the output was cut or filtered, so counts are a lower bound
    parts: tuple[Counts, ...] = ()  # the tallies of its files, packages or binaries, where shown
    failures: tuple[str, ...] = ()  # the tests or files that failed
    baseline: bool = False  # the session's changes were stashed, or not yet made
    evidence: tuple[Evidence, ...]  # the command, then the lines that give the outcome
    call: Call


class FileChange(Struct, frozen=True, kw_only=True):
    """One change to one file or folder, or a failed attempt."""

    step: int
    turn: int
    path: str
    # "written": the whole content was given, and it is not known whether the file was there.
    action: Literal["created", "written", "modified", "deleted", "moved", "reverted"]
    moved_from: str = ""
    ok: bool = True
    added: str = ""  # the lines that came; for a failed attempt, those that would have
    removed: str = ""
    context: str = ""  # the unchanged lines around them
    exact: bool = True  # False: the file was written, but `added` and `removed` may lack something
    undone: bool = False  # a later revert or stash took it back
    evidence: Evidence


class FileHistory(Struct, frozen=True, kw_only=True):
    """All that the record holds on one path."""

    path: str
    changes: tuple[FileChange, ...] = ()
    original: str | None = None  # before the session's first change; "" for a new file
    current: str | None = None  # the whole content now, where known
    basis: Basis = "fragment"
    exists: bool | None = None
    seen: str = ""  # where `current` is unknown: pieces that were shown and not replaced since
    seen_at: Place | None = None  # where `current` or `seen` was last learnt

    @property
    def kept(self) -> tuple[FileChange, ...]:
        """The changes that succeeded and were not taken back."""
        return tuple(c for c in self.changes if c.ok and not c.undone and c.action != "reverted")


class OpaqueWrite(Struct, frozen=True, kw_only=True):
    """Something ran that may have changed files without saying which, or how."""

    step: int
    turn: int
    kind: Literal["formatter", "generator", "script", "installer", "git"]
    reach: tuple[str, ...]  # absolute files, folders or globs that it may have written
    evidence: Evidence


class ShownChange(Struct, frozen=True, kw_only=True):
    """A change that git's own output showed (status, diff, commit), whoever made it."""

    step: int
    turn: int
    path: str
    action: Literal["created", "modified", "deleted", "moved"]
    added: str = ""
    removed: str = ""
    evidence: Evidence


class Action(Struct, frozen=True, kw_only=True):
    """Something done to the repository's history or to the outside world, or an attempt."""

    step: int
    turn: int
    kind: ActionKind
    verb: str = ""  # for pull requests and issues: create, edit, close, merge, ready, resolve, …
    ok: bool | None  # None: it ran, and the record does not show how it ended
    hashes: tuple[str, ...] = ()  # of the commit that it made or pushed
    names: tuple[str, ...] = ()  # branches, tags or packages
    numbers: tuple[str, ...] = ()  # of pull requests and issues; other trackers' ids
    subject: str = ""  # a commit's first line, a pull request's title
    flags: frozenset[str] = frozenset()  # out of: no-verify, force, amend, draft, delete, tags
    evidence: tuple[Evidence, ...]
    call: Call


class Unseen(Struct, frozen=True):
    """A blind spot, and when it fell."""

    step: int
    turn: int
    spot: BlindSpot


class Request(Struct, frozen=True):
    """What the person asked. It is no evidence of work, but it may name hashes and numbers."""

    step: int
    turn: int
    text: str


class Facts(Struct, frozen=True, kw_only=True):
    """The session so far. The collections are the fold's own: read them before it goes on."""

    root: str
    branch: str  # the branch that is checked out now, where known
    step: int
    turn: int
    requests: Sequence[Request]
    calls: Sequence[Call]
    runs: Sequence[CheckRun]
    files: Mapping[str, FileHistory]
    opaque: Sequence[OpaqueWrite]
    shown: Sequence[ShownChange]
    actions: Sequence[Action]
    unseen: Sequence[Unseen]
    partial: bool = False  # there is no session: only logs, reports or diffs offered as evidence
    settings: Settings = DEFAULTS
