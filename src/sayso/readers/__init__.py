"""Logs to records. Each format is one module and one line of `_READERS`."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Protocol

from sayso.model.errors import InputError, UsageError
from sayso.model.record import Event, Record
from sayso.readers import claude_code, codex
from sayso.readers.lines import Line, Log, read_head, read_lines, why_unreadable
from sayso.readers.values import Row

__all__ = ["FORMATS", "open_record", "read_bytes"]


class Reader(Protocol):
    """What a format's module provides."""

    def recognises(self, head: Sequence[Row]) -> bool: ...

    def read(self, log: Log) -> Iterator[Event]: ...


_READERS: dict[str, Reader] = {
    "claude-code": claude_code,
    "codex": codex,
}
FORMATS: tuple[str, ...] = tuple(_READERS)


def open_record(source: str, format: str = "auto") -> Record:
    """Open the log at the path `source`, or standard input for "-".

    Raises InputError if it cannot be read at all, and UsageError for an unknown `format`.
    """
    if source == "-":
        return _record(_standard_input, source, None, format)
    path = Path(source)
    return _record(lambda: path.open("rb"), source, path, format)


def read_bytes(data: bytes, source: str, format: str = "auto") -> Record:
    """Read a log that is already in memory. `source` only names it: no file is opened."""
    return _record(lambda: io.BytesIO(data), source, None, format)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("-", "standard input is closed")
    return sys.stdin.buffer


def _record(opener: Callable[[], BinaryIO], source: str, path: Path | None, format: str) -> Record:
    if format != "auto" and format not in _READERS:
        raise UsageError(f"unknown format {format!r}: choose auto, {', '.join(FORMATS)}")
    lines = read_lines(opener, source, close=source != "-")
    head = read_head(lines)
    rows = [line.row for line in head if not line.fault]
    for name in FORMATS if format == "auto" else (format,):
        if _READERS[name].recognises(rows):
            return Record(source, name, _READERS[name].read(Log(source, path, chain(head, lines))))
    lines.close()
    raise InputError(source, _cause(head, format))


def _cause(head: Sequence[Line], format: str) -> str:
    if cause := why_unreadable(head):
        return cause
    if format != "auto":
        return f"not a {format} log"
    return f"not a session log in a known format ({', '.join(FORMATS)})"
