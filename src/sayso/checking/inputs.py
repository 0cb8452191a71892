"""What a call is about: which logs, which message, which changes."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from sayso.model.errors import InputError, UsageError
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
    logs: Sequence[Given], format: str, session: str | None, message: Given | None, base: str | None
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
    if session is not None:
        sources.append(find_session(session))
    return sources if sources or base is not None else [str(newest_session(Path.cwd()))]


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
