"""Bytes to a stream of decoded lines, each decoded once."""

import io
import sys
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec import Struct

from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.readers import documents
from sayso.readers.opening import Opener, open_text
from sayso.readers.values import Row, decode, plain
from sayso.settings.limits import LIMITS, over

_BINARY = "holds binary data"
_NESTED = f"is nested too deeply (the limit is about {sys.getrecursionlimit():,} levels)"
_BROKEN = "is not valid JSON"
_PIECE = 1_000_000
# Not NUL alone: bytes that open with one are decoded as UTF-16, which hides it.
_CONTROL = regex(r"\x00|\A[\x01-\x06]")
_RECORD = regex(r'\A\s*+\{|"\s*+:|[\]}"]\}\s*+\Z')  # what is left of a damaged one
_ARRAY = regex(r'\[(?:\s*+\Z|\{")')
_PROGRESS = regex(r"\d ?%")


class Line(Struct, frozen=True):
    number: int
    size: int
    row: Row
    fault: str = ""  # completes "line 7 …"; the row is then empty
    remark: bool = False  # plain words, with no trace of a record


class Log(Struct, frozen=True):
    """One file's lines. `path` is None where it has no neighbours to look at."""

    source: str
    path: Path | None
    lines: Iterator[Line]


def read_lines(opener: Opener, source: str) -> Generator[Line, None, None]:
    """The lines that are not blank. Raises InputError if the bytes cannot be had."""
    with open_text(opener, source) as text:
        yield from _lines(text, source)


def read_head(lines: Iterator[Line]) -> list[Line]:
    """Take enough lines to tell the format by."""
    head = []
    size = 0
    for line in lines:
        head.append(line)
        size += 0 if line.fault else line.size
        if len(head) >= LIMITS.head_lines or size >= LIMITS.head_size:
            break
    return head


def why_unreadable(head: Sequence[Line]) -> str:
    """Why a file that no format recognises could not be a log of any format, if that is so."""
    if not head:
        return "the file is empty"
    for fault in (_BINARY, _NESTED):
        if is_mostly(sum(line.fault == fault for line in head), len(head)):
            return f"the file {fault}"
    return ""


def is_mostly(bad: int, lines: int) -> bool:
    """Whether so many bad lines are the file's nature, and not damage to a text."""
    return bad == lines or bad > max(1, lines // 10)


def _lines(text: io.TextIOBase, source: str) -> Iterator[Line]:
    """JSONL, unless the first "{" line is not whole and no other record follows it."""
    lines = _raw_lines(text, source)
    for number, raw in lines:
        if _ARRAY.match(raw):
            yield from _document(number, raw, text, source)
            return
        first = _decoded(number, raw)
        if not raw.lstrip().startswith("{"):
            yield first
            continue
        later, second = next(lines, (0, "")) if first.fault else (0, "")
        cut = first.fault == _BROKEN and not later
        if cut or raw.strip() == "{" or second.startswith((" ", "\t", '"')):
            yield from _document(number, raw + "\n" * (later - number - 1) + second, text, source)
            return
        yield first
        if later:
            yield _decoded(later, second)
        break
    for number, raw in lines:
        line = _decoded(number, raw)
        if not (line.remark and _PROGRESS.search(raw)):
            yield line


def _document(number: int, opening: str, text: io.TextIOBase, source: str) -> Iterator[Line]:
    pieces = islice(iter(partial(text.read, _PIECE), ""), LIMITS.document // _PIECE)
    whole = opening + "".join(pieces)
    if text.read(1):
        raise InputError(source, over("the JSON document", LIMITS.document))
    for offset, size, row in documents.split(plain(whole)):
        yield Line(number + offset, size, row or {}, _BROKEN if row is None else "")


def _raw_lines(text: io.TextIOBase, source: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, as a terminal would have shown them."""
    size = 0
    for number, line in enumerate(iter(partial(text.readline, LIMITS.line + 1), ""), 1):
        size += len(line)
        if size > LIMITS.log:  # a pipe cannot be measured beforehand
            raise InputError(source, over("the log", LIMITS.log))
        if len(line) > LIMITS.line and not line.endswith("\n"):
            raise InputError(source, over(f"line {number}", LIMITS.line))
        line = plain(line)
        if not line.startswith("{") and (drawn := line.find("\r{")) >= 0:
            line = line[drawn + 1 :]
        if line and not line.isspace():
            yield number, line


def _decoded(number: int, line: str) -> Line:
    try:
        row = decode(line)
    except RecursionError:
        return Line(number, len(line), {}, _NESTED)
    except ValueError:
        if _CONTROL.search(line):
            return Line(number, len(line), {}, _BINARY)
        remark = "\ufffd" not in line and not _RECORD.search(line)
        return Line(number, len(line), {}, _BROKEN, remark)
    if isinstance(row, dict):
        return Line(number, len(line), row)
    return Line(number, len(line), {}, "is not a JSON object")
