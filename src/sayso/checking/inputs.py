"""Which logs a call is about."""

import os
from collections.abc import Sequence
from pathlib import Path

from sayso.model.errors import UsageError
from sayso.readers import FORMATS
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
