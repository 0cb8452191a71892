"""A check on its way to being saved, and its steps."""

from typing import Literal

import msgspec
from msgspec import Struct

from sayso.model.report import Report

LOG = "session.log"  # every upload's source, so that its own name is never taken for a path
REPORT = "report.json"


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A step that has ended. A check has `read`, `claims` and `judge`; a live run, the others."""

    step: Literal["agent", "run", "read", "rule", "claims", "judge"]
    seconds: float
    detail: str
    by: str = ""  # who did it, in a live run


class Live(Struct, frozen=True, kw_only=True):
    """What a live agent's run has beyond any other."""

    ticket: str
    code: dict[str, str]  # by plain file names
    steps: tuple[Step, ...]


class Files(Struct, frozen=True, kw_only=True):
    """A run's folder, masked. The chain holds the SHA-256 of each file."""

    message: bytes
    log: bytes
    report: bytes
    export: bytes = b""  # as it was sent
    live: Live | None = None

    def named(self) -> dict[str, bytes]:
        files = {"final_message.md": self.message, LOG: self.log, REPORT: self.report}
        if self.export:
            files["ledger.jsonl"] = self.export
        if self.live:
            files["ticket.md"] = self.live.ticket.encode()
            files["steps.json"] = msgspec.json.encode(self.live.steps)
            files |= {f"code/{name}": text.encode() for name, text in self.live.code.items()}
        return files


class Judged(Struct, frozen=True, kw_only=True):
    """A check that is ready to be saved. `report` has one session."""

    report: Report
    files: Files
    name: str = ""
    agent: str = ""
