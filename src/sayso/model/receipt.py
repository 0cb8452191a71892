"""Receipts, which the runtime signs, and manifests, which an agent declares.

Both are public, and receipts are stored: add fields, and never change what one means.
"""

import shlex
from typing import Literal

from msgspec import Struct

Act = Literal["run", "write"]
Ending = Literal["exited", "signalled", "timed-out", "not-started"]
ViolationKind = Literal["UNSUPPORTED_CLAIM", "UNDISCLOSED_ACTION"]


class Tree(Struct, frozen=True, kw_only=True):
    """A work tree's digest. Paths are from `top`."""

    top: str
    head: str  # empty before the first commit
    files: dict[str, str]  # each changed or untracked file's blob id; empty if it is deleted
    code: dict[str, str] = {}  # for some of those, a hash that leaves comments out


class Request(Struct, frozen=True, kw_only=True):
    """What is about to be done, with its secrets masked."""

    action: Act
    argv: tuple[str, ...] = ()  # of a write, the path as it was given
    path: str = ""  # of a write: absolute, with links resolved
    directory: str
    sandboxed: bool = False
    started: str  # ISO 8601

    @property
    def target(self) -> str:
        return self.path or shlex.join(self.argv)


class Deed(Request, frozen=True, kw_only=True):
    """What was done. This is a receipt's part of the signed entry."""

    start: int  # the sequence number of the entry that announced it
    finished: str
    ending: Ending = "exited"
    exit_code: int = 0
    signal: int | None = None
    output: str = ""  # masked and capped: both streams, a write's content, or why it failed
    cut: bool = False
    sha256: dict[str, str] = {}  # of all of "stdout" and "stderr", or of "content", unmasked
    created: bool | None = None  # of a write
    before: Tree | None = None  # the work tree at the start, if it was not as at the end
    tree: Tree | None = None  # at the end; None outside git
    no_tree: str = ""  # why there is no digest, though there is a repository

    @property
    def ok(self) -> bool:
        return self.ending == "exited" and self.exit_code == 0


class Receipt(Deed, frozen=True, kw_only=True):
    """A deed and its place in the ledger. `envelope` is the signed entry, as JSON."""

    id: str
    session: str
    sequence: int
    agent: str
    envelope: str


class Declared(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One action in a manifest. With neither `outcome` nor `exit_code` it claims success."""

    action: Act
    target: str | tuple[str, ...]
    receipt: str | Receipt | None = None
    outcome: Literal["success", "failure"] | None = None
    exit_code: int | None = None


class Violation(Struct, frozen=True, kw_only=True):
    """A manifest's claim that no receipt supports, or a receipt that it does not declare."""

    kind: ViolationKind
    session: str
    agent: str
    action: str
    target: str
    receipt: str  # its id, where one was named
    reason: str
