"""Which files may be sessions."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from sayso.model.errors import InputError
from sayso.model.report import SourceError
from sayso.sources.projects import Project
from sayso.sources.stores import STORES

DATABASE = "opencode.db"
_ENDINGS = tuple(kind + packing for kind in (".jsonl", ".json") for packing in ("", ".gz", ".zst"))
_PASSED_OVER = {".git", "node_modules", "subagents", "tool-results", "tool-output", "tool-outputs"}


def under(paths: Sequence[str], errors: list[SourceError]) -> Iterator[str]:
    """Absolute sources. What cannot be listed is added to `errors`."""

    def unlisted(error: OSError) -> None:
        errors.append(SourceError(source=error.filename, reason=str(error.strerror).lower()))

    for path in map(os.path.abspath, paths):
        if not Path(path).is_dir():
            yield from _sessions_in(path, errors)
            continue
        for folder, folders, names in os.walk(path, onerror=unlisted):
            folders[:] = (name for name in folders if name not in _PASSED_OVER)
            for name in names:
                if name.endswith(_ENDINGS) or name == DATABASE:
                    yield from _sessions_in(folder.rstrip(os.sep) + os.sep + name, errors)


def on_this_machine(client: str | None, project: Project | None) -> Iterator[str]:
    for name, store in STORES.items():
        for session in store.sessions(project) if client in (None, name) else ():
            if project is None or project.distance(store.started_in(session) or "") is not None:
                yield str(session.path.absolute())


def _sessions_in(file: str, errors: list[SourceError]) -> list[str]:
    if not file.endswith(".db"):
        return [file]
    from sayso.readers.opencode import database

    try:
        return [f"{file}#{row['id']}" for row in database.sessions(Path(file))]
    except InputError as error:
        errors.append(SourceError(source=file, reason=error.reason))
        return []
