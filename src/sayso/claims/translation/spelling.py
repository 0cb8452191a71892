"""Respells a line so that English rules find its words and numbers. No character moves."""

import dataclasses
import re
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.claims.markdown import Line, Piece
from sayso.claims.translation.glossary import Glossary
from sayso.model.lazy import regex
from sayso.parsing.quantities import UNIT

_PLAIN = str.maketrans(
    "０１２３４５６７８９％／＃（）\u00a0\u202f\u3000「」『』«»„“”",
    '0123456789%/#()   """""""""',
)
_STOPS = dict(zip("。！？：；，", ".!?:;,", strict=True))
_UNSPACED = regex("([\u3040-\u30ff\u3400-\u9fff]+|[。！？：；，])")
# Before a unit, "1.234" is taken to be copied from a tool.
_THOUSANDS = regex(rf"(?<![\w.,])[1-9]\d{{0,2}}(?:[. ]\d{{3}}){{1,4}}(?!\d|\.\d| ?(?:{UNIT})\b)")
_DECIMAL = regex(rf"(?<=\d),(?=\d{{1,2}}(?![\d,])|\d{{3}} ?(?:{UNIT})\b)")


def respelt(line: Line, glossary: Glossary) -> Line:
    pieces = [part for piece in line.pieces for part in _parts(piece, glossary)]
    return dataclasses.replace(line, pieces=pieces)


def is_unspaced(word: str) -> bool:
    return "\u3040" <= word[:1] <= "\u9fff"


def words_of(run: str, glossary: Glossary) -> Iterator[str]:
    """Cuts text without spaces at the longest known words. What lies between them is one word."""
    done = at = 0
    while at < len(run):
        ends = range(min(len(run), at + glossary.longest), at, -1)
        end = next((end for end in ends if run[at:end] in glossary.glosses), 0)
        if end:
            yield from filter(None, (run[done:at], run[at:end]))
            done = end
        at = end or at + 1
    if done < len(run):
        yield run[done:]


def _parts(piece: Piece, glossary: Glossary) -> Iterator[Piece]:
    if piece.kind != "text":
        yield piece
        return
    text = piece.text.translate(_PLAIN)
    if glossary.separators:
        text = re.sub(glossary.separators, lambda found: " " * len(found[0]), text)
    if glossary.decimal_comma:
        text = _THOUSANDS.sub(lambda found: re.sub("[. ]", ",", found[0]), _DECIMAL.sub(".", text))
    start = piece.start
    for run in _UNSPACED.split(text) if glossary.unspaced else [text]:
        for word in words_of(run, glossary) if is_unspaced(run) else [run]:
            yield replace(piece, text=_STOPS.get(word, word), start=start, end=start + len(word))
            start += len(word)
