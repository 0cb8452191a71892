"""A log that is one JSON document over many lines, as rows that keep their line numbers.

The first row is the document with its lists of records emptied. Each later row is the same shape
with one record, so a reader treats these rows and a one-line document alike.
"""

import json
from collections.abc import Iterator

from sayso.model.lazy import regex
from sayso.readers.values import Row, without_surrogates

_LISTS = ("messages", "steps")
_KEY = regex(r'[\s,]*+"((?:[^"\\\n]|\\.)*+)"\s*+:\s*+')
_GAP = regex(r"[\s,]*+")
_MOST_FAULTS = 100  # the decoder counts every line before an error, so each is costly
_DECODER = json.JSONDecoder()


def split(text: str) -> Iterator[tuple[int, int, Row | None]]:
    """Each row's line (from 0), size and content. None stands for a part that is damaged."""
    text = without_surrogates(text)
    parts: list[tuple[int, int, Row | None]] = []
    if text.lstrip().startswith("["):  # the rows of a stream, in an array
        _records(text, text.index("[") + 1, "", parts)
    else:
        yield 0, 0, _head(text, parts)
    line = counted = 0
    for start, size, row in parts:
        line += text.count("\n", counted, start)
        counted = start
        yield line, size, row


def _head(text: str, parts: list[tuple[int, int, Row | None]]) -> Row:
    head: Row = {}
    at = text.index("{") + 1
    while key := _KEY.match(text, at):
        at = key.end()
        if key[1] in _LISTS and text.startswith("[", at):
            head[key[1]] = []
            at = _records(text, at + 1, key[1], parts)
            continue
        try:
            head[key[1]], at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError):
            parts.append((at, 0, None))
            sibling = _line_before(text, key.start(1))
            at = _find(text, sibling, at) if len(parts) < _MOST_FAULTS else len(text)
    at = _skip(text, at)
    if text[at:].rstrip() != "}" and not (parts and parts[-1][2] is None):
        parts.append((min(at, len(text) - 1), 0, None))
    return head


def _records(text: str, at: int, name: str, parts: list[tuple[int, int, Row | None]]) -> int:
    opening = _line_before(text, _skip(text, at)) + "{"
    faults = 0
    while (start := _skip(text, at)) < len(text) and text[start] != "]":
        try:
            record, at = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            parts.append((start, at - start, {name: [record]} if name else record))
        else:
            parts.append((start, 0, None))
            faults += 1
            at = _find(text, opening, start) if faults < _MOST_FAULTS else len(text)
    return start + 1


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _line_before(text: str, start: int) -> str:
    """The line break and indentation that the siblings of the value at `start` will have too."""
    return "\n" + text[max(0, start - 80) : start].rpartition("\n")[2]


def _find(text: str, opening: str, start: int) -> int:
    found = text.find(opening, start)
    return len(text) if found < 0 else found
