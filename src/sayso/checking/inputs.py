"""What a call is about: which logs, which message, which changes."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from sayso.model.errors import InputError, SaysoError, UsageError
from sayso.model.record import Piece
from sayso.readers import FORMATS as SESSION_FORMATS
from sayso.readers.evidence import FORMATS as EVIDENCE_FORMATS
from sayso.readers.evidence.text import decoded, load
from sayso.settings.limits import LIMITS
from sayso.sources.sessions import find_session, newest_session

STDIN = "-"
FORMATS = (*SESSION_FORMATS, *EVIDENCE_FORMATS)
Given = str | os.PathLike[str]


def choose_sources(
    logs: Sequence[Given],
    format: str,
    session: str | None,
    message: Given | None,
    base: str | None,
    *,
    receipted: bool = False,
) -> list[str]:
    """The logs as they were given. With no evidence at all, the project's newest session."""
    if format != "auto" and format not in FORMATS:
        raise UsageError(f"unknown format {format!r}: use one of auto, {', '.join(FORMATS)}")
    if message is None and (base is not None or format in EVIDENCE_FORMATS):
        option = "--base" if base is not None else f"--format {format}"
        raise UsageError(f"{option} gives evidence but no claims: pass --message FILE too")
    sources = [os.fspath(log) for log in logs]
    if [*sources, *file_of(message)].count(STDIN) > 1:
        raise UsageError("standard input (-) can be read only once")
    if receipted:
        return sources
    if session is not None:
        sources.append(find_session(session))
    return sources if sources or base is not None else [str(newest_session(Path.cwd()))]


def receipted_session(session: str | None, message: Given | None) -> str | None:
    """The whole id, if `session` names receipts and not a log. A whole id of receipts wins."""
    if session is None:
        return None
    from sayso.sources.receipts import sessions_with_receipts

    try:
        log = find_session(session)
    except SaysoError:
        log = None
    found = [] if log and message is None else sessions_with_receipts(session)
    if not found:
        return None
    if message is None:
        raise UsageError(f"session {found[0]!r} has only receipts: pass --message or --manifest")
    if found != [session] and (log or len(found) > 1):
        names = ", ".join([*found[:5], *filter(None, [log])])
        raise UsageError(f"several sessions' ids start with {session!r}: {names}")
    return found[0]


def receipts(session: str, inputs: Iterable[str]) -> Piece:
    """Raises InputError if they do not verify."""
    from sayso.sources.receipts import piece_of, read_receipts

    return piece_of(read_receipts(session), {Path(name).resolve() for name in inputs})


def file_of(message: Given | None) -> list[str]:
    return [os.fspath(message)] if isinstance(message, os.PathLike) else []


def read_message(message: Given) -> str:
    """A string is the message itself, and a path is its file. Raises InputError."""
    if isinstance(message, str):
        source, data = "message", message.encode(errors="replace")
    else:
        source = os.fspath(message)
        data = load(source, LIMITS.message)
    if len(data) > LIMITS.message:
        raise InputError(source, f"the message is over the limit of {LIMITS.message // 10**6} MB")
    text = data.decode() if isinstance(message, str) else decoded(data)
    if "\0" in text:
        raise InputError(source, "the message holds binary data")
    if not text.strip():
        raise InputError(source, "the message is empty")
    return text


def repository_changes(base: str, inputs: Iterable[str]) -> Piece:
    """The message and the logs may lie in the work tree, and are no part of the work."""
    from sayso.git import Repository, changes_since
    from sayso.readers.evidence.diff import of_files

    ignored = {Path(name).resolve() for name in inputs}
    return of_files(changes_since(Repository(Path.cwd()), base, ignored), f"changes since {base}")
