"""What `sayso push` sends of a project: its sessions' logs, masked, and their ledger exports."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from sayso.checking.copies import masked_copy
from sayso.ledger import Ledger
from sayso.ledger.receipts import START
from sayso.ledger.store import OWN
from sayso.model.errors import InputError, LedgerError
from sayso.readers.evidence.text import decoded, load
from sayso.settings.limits import LIMITS, over
from sayso.sources.projects import Project
from sayso.sources.sessions import stored_sessions


class Upload(Struct, frozen=True, kw_only=True):
    session: str
    path: Path | None = None  # None for a session of receipts alone
    export: str = ""

    def log(self) -> bytes:
        """Masked. Raises InputError."""
        if self.path is None:
            return b""
        data = load(str(self.path), LIMITS.text)
        if len(data) > LIMITS.text:
            raise InputError(str(self.path), over("a log to push", LIMITS.text))
        return masked_copy(decoded(data)).encode(errors="replace")


def uploads_of(project: Project) -> Iterator[Upload]:
    """The oldest first, as trust depends on the order of turns."""
    # A session that began in a folder above the project may be about any of its neighbours.
    project = Project(project.checkouts)
    logs = list(stored_sessions(project))[::-1]
    with Ledger.open(read_only=True) as ledger:
        chains = [one.session for one in ledger.sessions() if not one.session.startswith(OWN)]
        for log in logs:
            export = _export(ledger, log.id) if log.id in chains else ""
            yield Upload(session=log.id, path=log.path, export=export)
        logged = {log.id for log in logs}
        for name in reversed(chains):
            if name not in logged and _ran_only_in(project, ledger, name):
                yield Upload(session=name, export=_export(ledger, name))


def _export(ledger: Ledger, session: str) -> str:
    return "".join(f"{line}\n" for line in ledger.export(session))


def _ran_only_in(project: Project, ledger: Ledger, session: str) -> bool:
    """An export cannot be sent in part, and another project's output must stay here."""
    with suppress(LedgerError):
        folders = {e.payload["directory"] for e in ledger.entries(session) if e.kind == START}
        return bool(folders) and all(project.distance(folder) is not None for folder in folders)
    return False
