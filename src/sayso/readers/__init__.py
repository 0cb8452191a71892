"""Logs to records. Each format is one module and one entry of `marks.MARKS`."""

import io
from collections.abc import Sequence
from importlib import import_module
from itertools import chain, dropwhile
from pathlib import Path

from sayso.model.errors import InputError, NotASessionError, UsageError
from sayso.model.record import Record
from sayso.readers.lines import Line, Log, read_head, read_lines, why_unreadable
from sayso.readers.marks import MARKS, formats_of
from sayso.readers.opening import Opener, opener_of
from sayso.readers.spots import sparing_the_end

__all__ = ["FORMATS", "open_record", "read_bytes"]


FORMATS: tuple[str, ...] = tuple(MARKS)
_SQLITE = b"SQLite format 3\0"


def open_record(source: str, format: str = "auto") -> Record:
    """Open the log at the path `source`, or standard input for "-".

    One session of an OpenCode database is `PATH#ID`. `PATH` alone is its newest.

    Raises InputError if it cannot be read at all, and UsageError for an unknown `format`.
    """
    if source == "-":
        return _record(opener_of(source), source, None, format)
    path = Path(source)
    file, _, session = (source, "", "") if _is_database(source) else source.rpartition("#")
    if format in ("auto", "opencode") and _is_database(file):
        from sayso.readers.opencode import database

        return Record(source, "opencode", database.read(Path(file), session, source))
    return _record(opener_of(source), source, path, format)


def read_bytes(data: bytes, source: str, format: str = "auto") -> Record:
    """Read a log that is already in memory. `source` only names it: no file is opened."""
    return _record(lambda: io.BytesIO(data), source, None, format)


def _is_database(name: str) -> bool:
    path = Path(name)
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


def _record(opener: Opener, source: str, path: Path | None, format: str) -> Record:
    if format != "auto" and format not in MARKS:
        raise UsageError(f"unknown format {format!r}: choose auto, {', '.join(FORMATS)}")
    lines = read_lines(opener, source)
    head = read_head(lines)
    rows = [line.row for line in head if not line.fault]
    for name in formats_of(rows):
        if format in ("auto", name):
            reader = import_module(f"sayso.readers.{name.replace('-', '_')}")
            # What a client prints above its first record hides nothing.
            records = chain(dropwhile(lambda line: line.remark, head), lines)
            return Record(source, name, sparing_the_end(reader.read(Log(source, path, records))))
    lines.close()
    plain = format == "auto" and not why_unreadable(head)
    raise (NotASessionError if plain else InputError)(source, _cause(head, format))


def _cause(head: Sequence[Line], format: str) -> str:
    if cause := why_unreadable(head):
        return cause
    if format != "auto":
        return f"not a {format} log"
    return (
        f"not a session log in a known format ({', '.join(FORMATS)}); "
        "to use a plain log, a CI log, a JUnit report or a diff as evidence, pass --message FILE"
    )
