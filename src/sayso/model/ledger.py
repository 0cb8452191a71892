"""What the ledger holds. Stored fields are public: add some, and never change what one means."""

from typing import Any, Literal

from msgspec import Struct


class Entry(Struct, frozen=True, kw_only=True):
    """One signed link of a session's chain."""

    session: str
    sequence: int  # from 1
    previous: str  # the digest of the entry before; empty for the first
    kind: str  # open-ended: a reader passes over the kinds that it does not know
    time: str  # ISO 8601, UTC
    agent: str = ""
    once: str = ""  # no other entry of the session has this key
    payload: dict[str, Any]
    # These two are not signed fields: they come from the signed bytes.
    digest: str = ""  # the entry's id
    envelope: str = ""  # one line of JSON, with any fields that this release does not know


class Checkpoint(Struct, frozen=True, kw_only=True):
    """A signed statement of how long a chain is, and how it ends."""

    session: str
    size: int
    head: str  # the digest of the last entry
    time: str
    envelope: str = ""


class Verification(Struct, frozen=True, kw_only=True):
    """What a walk along one chain found."""

    status: Literal["verified", "absent", "empty", "broken"]
    session: str = ""
    entries: int = 0  # the sound ones, before any fault
    first: str = ""  # the digests of the first and the last of those
    head: str = ""
    bad_entry: int | None = None  # the first one's sequence number, which is its line in an export
    reason: str = ""  # why it is not verified, naming that entry
    checkpoint: str = ""  # of a verified chain, to pin next time

    @property
    def verified(self) -> bool:
        return self.status == "verified"


class SessionSummary(Struct, frozen=True):
    """A session as the ledger's index lists it, unverified."""

    session: str
    entries: int
    first: str  # times
    last: str
    agents: tuple[str, ...]


class Standing(Struct, frozen=True, kw_only=True):
    """How far one agent is trusted."""

    agent: str
    level: float
    count: int  # unsupported claims in a row, since the last penalty
    streak: int  # corroborated turns in a row, since the last reward
    supervised: bool
    why: str
