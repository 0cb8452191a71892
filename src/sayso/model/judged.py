"""A check on its way from the server's worker to its store."""

from msgspec import Struct

from sayso.model.report import Report


class Files(Struct, frozen=True, kw_only=True):
    """A run's folder, masked. The chain holds the SHA-256 of each file."""

    message: bytes
    log: bytes
    report: bytes
    export: bytes = b""  # as it was sent


class Judged(Struct, frozen=True, kw_only=True):
    """A check that is ready to be saved. `report` has one session."""

    report: Report
    files: Files
    name: str = ""
    agent: str = ""
