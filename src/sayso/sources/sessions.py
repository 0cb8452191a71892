"""Sessions on this machine's disk."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from sayso.model.errors import InputError, SaysoError
from sayso.model.record import Prompt
from sayso.readers import open_record
from sayso.settings.limits import LIMITS
from sayso.sources.projects import Project, project_of
from sayso.sources.stores import STORES, StoredSession


def stored_sessions(
    project: Project | None = None, client: str | None = None, id_prefix: str = ""
) -> Iterator[StoredSession]:
    """The sessions of `project`, or of all projects, newest first. Each is opened on its turn."""
    stores = [STORES[client]] if client else STORES.values()
    listed = (s for store in stores for s in store.sessions(project) if s.id.startswith(id_prefix))
    for session in sorted(listed, key=lambda s: (s.modified, s.client, s.path), reverse=True):
        cwd = STORES[session.client].started_in(session)
        if cwd is not None and (project is None or project.distance(cwd) is not None):
            yield replace(session, cwd=cwd)


def find_session(id_or_prefix: str) -> str:
    """The source of the one session whose id is, or starts with, `id_or_prefix`.

    Raises SaysoError if there is none, or if there are several.
    """
    # A client can keep a session in several files. The newest is the one that went on.
    found: dict[str, StoredSession] = {}
    for session in stored_sessions(id_prefix=id_or_prefix) if id_or_prefix else ():
        found.setdefault(session.id, session)
    if id_or_prefix in found or len(found) == 1:
        return str((found.get(id_or_prefix) or next(iter(found.values()))).path)
    if not found:
        raise SaysoError(f"no session has the id {id_or_prefix!r}; `sayso sessions` lists them")
    names = [f"{session.id} ({session.client})" for session in found.values()]
    some = ", ".join(names[:5]) + (", …" if len(names) > 5 else "")
    raise SaysoError(f"{len(names)} sessions' ids start with {id_or_prefix!r}: {some}")


def first_prompt(session: StoredSession) -> str:
    """What the person first asked; empty if the head of the log does not say. Not masked."""
    with suppress(InputError):
        for event in islice(open_record(str(session.path)).events, LIMITS.head_lines):
            if isinstance(event, Prompt) and event.text:
                return event.text
    return ""


def newest_session(cwd: Path) -> Path:
    """The newest session of the checkout that holds `cwd`, or failing that of another worktree.

    Raises SaysoError, saying where it looked, if there is none.
    """
    project = project_of(cwd)
    further: dict[int, Path] = {}
    for session in stored_sessions(project):
        distance = project.distance(session.cwd)
        if not distance:
            return session.path
        further.setdefault(distance, session.path)
    if further:
        return further[min(further)]
    folders = ", ".join(str(store.folder()) for store in STORES.values())
    raise SaysoError(f"no session found for {project.checkouts[0]}; looked in {folders}")
