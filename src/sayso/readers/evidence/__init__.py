"""Evidence for a message that is given apart: terminal and CI logs, test reports, diffs, sessions.

A format is the module of the same name, with `read(text, source) -> Piece`, and one entry here.
"""

import io
import re
from importlib import import_module
from pathlib import Path

from sayso.model.errors import InputError, NotASessionError
from sayso.model.record import EVERYTHING, Piece, Record
from sayso.readers import FORMATS as SESSION_FORMATS
from sayso.readers import open_record, read_bytes
from sayso.readers.evidence.damage import check_lines, with_damage
from sayso.readers.evidence.text import ABOVE, decoded, load, without_escapes
from sayso.settings.limits import LIMITS, over

# A prompt before a diff makes it a terminal log, so only a patch's own headers may come first.
_DIFF = (
    rf"{ABOVE}(?:diff -|Index: |--- .*+\n\+\+\+ "
    r"|(?:From|commit) [0-9a-f]{40}(?s:.*?)\ndiff --git |Only in .*+\n(?:Only in |diff -))"
)
_GITHUB_STAMP = r"(?:[^\t\n]*+\t[^\t\n]*+\t)?\ufeff?[\dT:-]{19}\.\d{7}Z "
_MARKS = {
    "diff": _DIFF,
    "junit": rf"{ABOVE}(?:<[?!][^>]*+>\s*+)*+<testsuites?\b",
    "github-actions": rf"(?m)^(?:##\[group\]Run |{_GITHUB_STAMP})",
    "gitlab-ci": r"(?m)^.{0,60}?(?:Running with gitlab-runner |section_start:\d++:)",
}
FORMATS: tuple[str, ...] = ("terminal", *_MARKS)
_HEAD = 20_000  # bytes


def open_piece(source: str, format: str = "auto") -> Piece:
    """Read the file at the path `source`, or standard input for "-". Raises InputError."""
    if source == "-" or (Path(source).exists() and not Path(source).is_file()):  # read only once
        return read_piece(load(source, LIMITS.text), source, format)
    # A session is streamed, as it may be far larger than the other formats' limit.
    if format == "auto" and Path(source).is_file():
        format = _marked(load(source, _HEAD))
    if format not in FORMATS:
        try:
            return _of_session(open_record(source, format))
        except NotASessionError:
            format = "terminal"
    return read_piece(load(source, LIMITS.text), source, format)


def read_piece(data: bytes | str, source: str, format: str = "auto") -> Piece:
    """Read evidence that is already in memory. `source` only names it. Raises InputError."""
    given = data.encode(errors="replace") if isinstance(data, str) else data
    data = load(source, LIMITS.text, lambda: io.BytesIO(given))
    if len(data) > LIMITS.text:
        raise InputError(source, over("evidence that is held in memory", LIMITS.text))
    if format == "auto":
        format = _marked(data[:_HEAD])
    if format == "auto" or format in SESSION_FORMATS:
        try:
            return _of_session(read_bytes(data, source, format))
        except NotASessionError:
            format = "terminal"
    text = decoded(data)
    check_lines(text, source)
    reader = import_module(f"{__name__}.{format.replace('-', '_')}")
    return with_damage(reader.read(text, source))


def _marked(head: bytes) -> str:
    text = without_escapes(decoded(head))
    if re.match(rf"{ABOVE}\{{", text):  # a session's rows may quote any of the marks
        return "auto"
    return next((name for name, mark in _MARKS.items() if re.search(mark, text)), "auto")


def _of_session(record: Record) -> Piece:
    return Piece(source=record.source, format=record.format, sees=EVERYTHING, events=record.events)
