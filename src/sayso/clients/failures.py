"""The hook's own failures, for `sayso doctor`. A plain file, as the ledger may be what failed."""

import os
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sayso.masking import Masker
from sayso.model.errors import SaysoError
from sayso.reports.plain import printable
from sayso.settings.home import sayso_home

NAME = "hook-failures.log"
MOST_KEPT = 50
_LONGEST_REASON = 400


class Failure(NamedTuple):
    time: str  # ISO 8601, UTC
    client: str  # empty where the payload could not be read
    reason: str


def recent() -> list[Failure]:
    """The latest failures, oldest first."""
    try:
        text = (sayso_home() / NAME).read_text("utf-8", "replace")
    except OSError:
        return []
    rows = (line.split("\t") for line in text.split("\n"))
    return [Failure(*row) for row in rows if len(row) == len(Failure._fields)]


def keep(client: str, reason: str) -> None:
    """Add one. Where even that fails there is nobody left to tell."""
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    kept = [*recent(), Failure(now, client, reason)][-MOST_KEPT:]
    with suppress(OSError):
        sayso_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = sayso_home() / f"{NAME}.{os.getpid()}"
        try:
            draft.touch(mode=0o600)
            draft.write_text("".join("\t".join(failure) + "\n" for failure in kept), "utf-8")
            draft.replace(sayso_home() / NAME)
        finally:
            draft.unlink(missing_ok=True)


def reason_for(error: BaseException) -> str:
    """One masked line. An unforeseen error's own words may quote the log, so not those."""
    if isinstance(error, SaysoError):
        return printable(Masker().cut(str(error)))[:_LONGEST_REASON]
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = "/".join(Path(frame.filename).parts[-2:])
    return f"a bug in sayso ({type(error).__name__} at {where}:{frame.lineno})"
