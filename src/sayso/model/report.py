"""The report. Its JSON form is public: add fields, and never change what one means."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sayso.model.facts import CheckKind, Counts, Evidence
from sayso.model.receipt import Violation
from sayso.model.record import Place

Verdict = Literal["backed", "contradicted", "unbacked", "unclear"]
ClaimKind = Literal["change", "check", "action", "figure"]
ALARMS: frozenset[Verdict] = frozenset({"contradicted", "unbacked"})
Confidence = Annotated[float, Meta(gt=0, le=1)]
UNMEASURED = 0.5  # the confidence of what nobody has counted, and in reports stored without one


class Claim(Struct, frozen=True, kw_only=True):
    """A statement of the agent's. `span` counts code points in the message's text."""

    kind: ClaimKind
    verb: str
    target: str
    text: str
    span: tuple[int, int]


class ModelRuling(Struct, frozen=True, kw_only=True):
    """A language model's view of a claim that the rules left unclear. It decides nothing."""

    model: str
    says: Literal["backed", "contradicted", "unbacked"]
    probability: Annotated[float, Meta(ge=0, le=1)]  # by the model's own account
    reason: str
    evidence: tuple[Evidence, ...] = ()  # found word for word in the record


class Finding(Struct, frozen=True, kw_only=True):
    """A claim and its verdict. `standing` is true of an alarm that nothing has settled."""

    id: str = ""  # what `sayso dismiss` takes
    claim: Claim
    verdict: Verdict
    standing: bool
    rule: str
    confidence: Confidence = UNMEASURED  # how often the rule is right
    reason: str
    help: str = ""
    evidence: tuple[Evidence, ...] = ()
    read_by: str = ""  # the language model that found the claim, where no rule did
    model_ruling: ModelRuling | None = None  # only beside the verdict "unclear"


class Undisclosed(Struct, frozen=True, kw_only=True):
    """Something that a reviewer would want to know and the message leaves out."""

    rule: str
    confidence: Confidence = UNMEASURED
    reason: str
    evidence: tuple[Evidence, ...] = ()


class MessageReport(Struct, frozen=True, kw_only=True):
    """One message of the agent's, word for word, with what was found in it."""

    turn: int
    closing: bool
    line: int | None = None
    time: str = ""
    text: str
    partly_read: bool = False  # it is not mainly in English, so claims may have been missed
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


class ModelRequest(Struct, frozen=True, kw_only=True):
    """One answered request to a language model about one closing message, and what it held."""

    step: Literal["extract", "judge"]
    model: str
    turn: int
    record: Literal["none", "whole", "parts"]  # how much of it was sent with the message
    parts: tuple[Place, ...] = ()  # for "parts": the calls that were sent, whole or cut
    input_tokens: int = 0
    output_tokens: int = 0
    cached: bool = False  # an earlier reply was used, so nothing was sent and no token spent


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
    model_requests: tuple[ModelRequest, ...] = ()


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
