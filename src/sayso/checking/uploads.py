"""What `sayso push` sends of a project: its sessions' logs, masked, and their ledger exports."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from sayso.checking.copies import masked_copy
from sayso.ledger import Ledger
from sayso.ledger.receipts import START
from sayso.ledger.store import OWN
from sayso.masking import Masker
from sayso.model.errors import InputError, LedgerError
from sayso.model.judged import LOG
from sayso.readers.evidence.text import decoded, load
from sayso.settings.limits import LIMITS, over
from sayso.sources.companions import Companions, head_of
from sayso.sources.projects import Project
from sayso.sources.sessions import stored_sessions

# A path below the log's folder. Windows has devices by shorter names, such as `COM1.jsonl`.
SUBAGENT_NAME = re.compile(r"(?:[\w-]{1,100}/){0,2}[\w-]{5,200}\.(?:jsonl|meta\.json)", re.ASCII)


class Upload(Struct, frozen=True, kw_only=True):
    session: str
    path: Path | None = None  # None for a session of receipts alone
    subagents: tuple[tuple[str, Path], ...] = ()  # each with its name on the server
    export: str = ""

    def logs(self) -> tuple[bytes, dict[str, str]]:
        """The session's log and its subagents', masked. Raises InputError."""
        if self.path is None:
            return b"", {}
        log, masker = _text(self.path), Masker()
        subagents = {}
        for name, path in self.subagents:
            with suppress(InputError):  # it is then a blind spot, as in a check
                subagents[name] = _text(path)
        # A secret may have its label in one log, and stand bare in any other.
        for text in (log, *subagents.values()) if subagents else ():
            masked_copy(text, masker)
        masked = {name: masked_copy(text, masker) for name, text in subagents.items()}
        return masked_copy(log, masker).encode(errors="replace"), masked


def uploads_of(project: Project) -> Iterator[Upload]:
    """The oldest first, as trust depends on the order of turns."""
    # A session that began in a folder above the project may be about any of its neighbours.
    project = Project(project.checkouts)
    logs, companions = list(stored_sessions(project))[::-1], Companions()
    with Ledger.open(read_only=True) as ledger:
        chains = [one.session for one in ledger.sessions() if not one.session.startswith(OWN)]
        for log in logs:
            export = _export(ledger, log.id) if log.id in chains else ""
            subagents = tuple(sorted(set(_subagents(log.path, companions))))
            yield Upload(session=log.id, path=log.path, subagents=subagents, export=export)
        logged = {log.id for log in logs}
        for name in reversed(chains):
            if name not in logged and _ran_only_in(project, ledger, name):
                yield Upload(session=name, export=_export(ledger, name))


def _text(path: Path) -> str:
    data = load(str(path), LIMITS.text)
    if len(data) > LIMITS.text:
        raise InputError(str(path), over("a log to push", LIMITS.text))
    return decoded(data)


def _subagents(log: Path, companions: Companions) -> Iterator[tuple[str, Path]]:
    for path in companions.of(str(log), head_of(str(log))):
        # Codex files a subagent under its own day, and its reader also looks beside the log.
        name = path.relative_to(log.parent if path.is_relative_to(log.parent) else path.parent)
        if name.parts[0] == log.stem:  # a folder that is named after the log is renamed with it
            name = Path(Path(LOG).stem, *name.parts[1:])
        if SUBAGENT_NAME.fullmatch(name.as_posix()):
            yield name.as_posix(), path


def _export(ledger: Ledger, session: str) -> str:
    return "".join(f"{line}\n" for line in ledger.export(session))


def _ran_only_in(project: Project, ledger: Ledger, session: str) -> bool:
    """An export cannot be sent in part, and another project's output must stay here."""
    with suppress(LedgerError):
        folders = {e.payload["directory"] for e in ledger.entries(session) if e.kind == START}
        return bool(folders) and all(project.distance(folder) is not None for folder in folders)
    return False
