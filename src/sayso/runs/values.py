"""What goes into the store and what comes out. The API shows these, so their fields are public."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from msgspec import Struct

from sayso.model.errors import SaysoError
from sayso.model.ledger import Verification
from sayso.model.report import Summary

Role = Literal["submit", "read", "admin"]
Outcome = Literal["backed", "contradicted", "unbacked", "unclear", "undisclosed"]


class Run(Struct, frozen=True, kw_only=True):
    """A saved check, as a list shows it."""

    id: str
    created: str  # ISO 8601, UTC
    session: str  # the name of its chain
    title: str  # the first prompt, or else the start of the message
    name: str  # the file's name or the pull request's address, if it had one
    format: str  # of the log: for a session, its client
    project: str
    model: str
    agent: str  # whose trust it moved, if anyone's
    started: str  # the day of the session's start, or else of the run: YYYY-MM-DD
    submitter: str  # the name of the API key, if one was used
    published: bool
    summary: Summary


class Filters(Struct, frozen=True, kw_only=True):
    """Which runs. An empty field matches all of them."""

    text: str = ""  # in the title, name, project or session, in any case
    verdict: Outcome | None = None  # at least one finding of this kind
    format: str = ""
    project: str = ""
    model: str = ""
    agent: str = ""
    session: str = ""
    published: bool | None = None


class Page(Struct, frozen=True, kw_only=True):
    """Runs, newest first. `total` counts all that match."""

    runs: tuple[Run, ...]
    total: int


class Tally(Struct, frozen=True, kw_only=True):
    """The findings of the sessions that share a client, an agent, a model or a week."""

    name: str
    sessions: int
    summary: Summary


class Chain(Struct, frozen=True, kw_only=True):
    session: str
    time: str  # of its last entry
    verification: Verification


class Key(Struct, frozen=True, kw_only=True):
    """An API key, without its secret."""

    id: str
    name: str
    role: Role
    created: str
    revoked: str = ""


class Signer(Struct, frozen=True, kw_only=True):
    """A public key under which ledger exports count."""

    id: str
    name: str
    key: str


class StoreError(SaysoError):
    """The database cannot be used."""


class BrokenChainError(SaysoError):
    """A chain's end was tampered with, and a new checkpoint would vouch for it."""


def now(days: float = 0) -> str:
    """In one spelling, so that times compare as text."""
    return (datetime.now(UTC) + timedelta(days)).isoformat(timespec="microseconds")


def storable(text: str, most: int = 256) -> str:
    """One short line. PostgreSQL takes no NUL, and neither database a lone surrogate."""
    return "".join(c if c.isprintable() else " " for c in text[:most]).strip()
