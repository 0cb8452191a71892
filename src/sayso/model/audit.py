"""Many sessions, counted. Its JSON form is public: add fields, and never change what one means."""

from typing import Literal, get_args

from msgspec import Struct

from sayso.model.report import Finding, SourceError

By = Literal["client", "model", "project", "week", "rule", "kind"]
GROUPINGS: tuple[By, ...] = get_args(By)


class Rate(Struct, frozen=True):
    """A share from 0 to 1, and its 95% Wilson interval."""

    value: float
    low: float
    high: float


class Group(Struct, frozen=True, kw_only=True):
    """One row of a table. A rule's `claims` and `checked` are those of the whole audit."""

    name: str  # empty where the logs do not say; a week is named by its Monday, in UTC
    sessions: int
    claims: int
    checked: int  # backed, standing or put right
    alarms: int  # those that stand
    put_right: int
    rate: Rate | None  # `alarms` in `checked`; None if nothing was checked


class Alarm(Struct, frozen=True, kw_only=True):
    """A finding, and where it was made. One that does not stand was put right."""

    finding: Finding
    source: str
    session: str
    client: str
    model: str
    project: str
    time: str
    turn: int
    line: int | None
    command: str  # opens the session's report


class Audit(Struct, frozen=True, kw_only=True):
    """Everything that one audit found."""

    schema: int = 1
    total: Group
    by: dict[By, tuple[Group, ...]]
    undisclosed: dict[str, int]  # by rule, the commonest first
    alarms: tuple[Alarm, ...]  # the newest first
    dismissed: int = 0  # findings left out because a person dismissed them
    repeated: int = 0  # messages left out because another log holds them too
    errors: tuple[SourceError, ...] = ()
    rules_off: tuple[str, ...] = ()
