"""What `verify-evidence` found. Its JSON form is public, and has agenteval's field names."""

from typing import Literal

from msgspec import Struct

Source = Literal["ledger", "file", "agentlens", "server"]
Presence = Literal["present", "empty", "absent"]
Result = Literal["passed", "failed", "conflicting", "truncated", "empty", "missing"]


class Break(Struct, frozen=True, kw_only=True, rename="camel"):
    """The first bad entry of a chain, counted from 0. No index means the chain as a whole."""

    failed_at_index: int | None = None
    failed_event_id: str | None = None
    reason: str


class VerifyReport(Struct, frozen=True, kw_only=True, rename="camel"):
    """Presence, integrity and a run's result, apart. It is true when all of them hold."""

    source: Source
    session_id: str
    run_id: str | None = None
    presence: Presence
    entries: int = 0
    first_hash: str | None = None
    last_hash: str | None = None
    broken: Break | None = None
    result: Result | None = None  # None where no result was asked for

    @property
    def intact(self) -> bool:
        """Nothing passes by being empty."""
        return self.presence == "present" and self.broken is None

    @property
    def verified(self) -> bool:
        return self.intact and self.result in (None, "passed")

    def __bool__(self) -> bool:
        return self.verified
