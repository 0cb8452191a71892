"""From what the caller named to records."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from sayso.model.errors import InputError, UsageError
from sayso.model.record import Record
from sayso.readers import FORMATS, open_record, read_bytes
from sayso.sources.sessions import newest_session

STDIN = "-"


def choose_sources(logs: Sequence[str | os.PathLike[str]], format: str) -> list[str]:
    """The logs as they were given, else the current project's newest session."""
    if format != "auto" and format not in FORMATS:
        raise UsageError(f"unknown format {format!r}: use one of auto, {', '.join(FORMATS)}")
    sources = [os.fspath(log) for log in logs]
    if sources.count(STDIN) > 1:
        raise UsageError("standard input (-) can be read only once")
    return sources or [str(newest_session(Path.cwd()))]


def open_source(source: str, format: str) -> Record:
    if source != STDIN:
        return open_record(source, format)
    if sys.stdin is None:
        raise InputError(source, "standard input is closed")
    return read_bytes(sys.stdin.buffer.read(), source, format)
