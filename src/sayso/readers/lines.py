"""Bytes to a stream of decoded lines, each decoded once."""

import io
import json
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, cast

from msgspec import Struct

from sayso.model.errors import InputError
from sayso.readers import documents
from sayso.readers.values import Row, decode
from sayso.settings.limits import LIMITS

_BINARY = "holds binary data"
_NESTED = "is nested too deeply"
_LONG = "is too long"
_BROKEN = "is not valid JSON"
_PIECE = 1_000_000
# Not NUL alone: bytes that open with one are decoded as UTF-16, which hides it.
_CONTROL = re.compile(r"\x00|\A[\x01-\x06]")
_COMPRESSED = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd")  # gzip, zstd


class Line(Struct, frozen=True):
    number: int
    size: int
    row: Row
    fault: str = ""  # completes "line 7 …"; the row is then empty


class Log(Struct, frozen=True):
    """One file's lines. `path` is None where it has no neighbours to look at."""

    source: str
    path: Path | None
    lines: Iterator[Line]


def read_lines(
    opener: Callable[[], BinaryIO], source: str, *, close: bool = True
) -> Generator[Line, None, None]:
    """The lines that are not blank. Raises InputError if the bytes cannot be had."""
    try:
        raw = io.BufferedReader(cast(Any, opener()), 1 << 16)
        start = raw.peek(4)[:4]
        text = io.TextIOWrapper(raw, json.detect_encoding(start), "replace", newline="\n")
        try:
            if start.startswith(_COMPRESSED):
                raise InputError(source, "the file is compressed; unpack it first")
            yield from _lines(text, source)
        finally:
            if close:
                text.close()
            else:
                text.detach().detach()
    except FileNotFoundError:
        raise InputError(source, "no such file") from None
    except IsADirectoryError:
        raise InputError(source, "this is a folder, not a file") from None
    except (OSError, ValueError) as error:  # ValueError: a NUL in the path
        raise InputError(source, (getattr(error, "strerror", "") or str(error)).lower()) from None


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
    faults = {line.fault for line in head}
    return next((f"the file {fault}" for fault in (_BINARY, _NESTED) if fault in faults), "")


def _lines(text: io.TextIOBase, source: str) -> Iterator[Line]:
    """JSONL, unless the first "{" line is not whole and the next line carries on from it."""
    lines = _raw_lines(text)
    for number, raw in lines:
        first = _decoded(number, raw)
        if not raw.lstrip().startswith("{"):
            yield first
            continue
        later, second = next(lines, (0, "")) if first.fault else (0, "")
        if second.startswith((" ", "\t", '"')):
            yield from _document(number, raw + "\n" * (later - number - 1) + second, text, source)
            return
        yield first
        if later:
            yield _decoded(later, second)
        break
    for number, raw in lines:
        yield _decoded(number, raw)


def _document(number: int, opening: str, text: io.TextIOBase, source: str) -> Iterator[Line]:
    pieces = islice(iter(partial(text.read, _PIECE), ""), LIMITS.document // _PIECE)
    whole = opening + "".join(pieces)
    if text.read(1):
        raise InputError(source, f"the JSON document is over {LIMITS.document:,} characters")
    for offset, size, row in documents.split(whole):
        yield Line(number + offset, size, row or {}, _BROKEN if row is None else "")


def _raw_lines(text: io.TextIOBase) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that is too long is given as an empty one."""
    number = 0
    while line := text.readline(LIMITS.line):
        number += 1
        if len(line) == LIMITS.line and not line.endswith("\n"):
            while line and not line.endswith("\n"):
                line = text.readline(LIMITS.line)
            yield number, ""
        elif not line.isspace():
            yield number, line


def _decoded(number: int, line: str) -> Line:
    if not line:
        return Line(number, 0, {}, _LONG)
    try:
        row = decode(line)
    except RecursionError:
        return Line(number, len(line), {}, _NESTED)
    except ValueError:
        return Line(number, len(line), {}, _BINARY if _CONTROL.search(line) else _BROKEN)
    if isinstance(row, dict):
        return Line(number, len(line), row)
    return Line(number, len(line), {}, "is not a JSON object")
