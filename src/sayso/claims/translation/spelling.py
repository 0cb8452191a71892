"""Cuts text into words where its language leaves no space between them."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.claims.markdown import Line, Piece
from sayso.claims.translation.glossary import Glossary
from sayso.model.lazy import regex

_UNSPACED = regex("[\u3040-\u30ff\u3400-\u9fff]+")


def respelt(line: Line, glossary: Glossary) -> Line:
    return dataclasses.replace(line, pieces=[p for one in line.pieces for p in _cut(one, glossary)])


def _cut(piece: Piece, glossary: Glossary) -> Iterator[Piece]:
    if piece.kind != "text":
        yield piece
        return
    cuts = {0, len(piece.text)}
    for run in _UNSPACED.finditer(piece.text):
        cuts |= {run.start(), run.end()}
        at = run.start()
        while at < run.end():
            ends = range(min(run.end(), at + 12), at, -1)
            end = next((end for end in ends if piece.text[at:end] in glossary.glosses), 0)
            cuts |= {at, end} if end else set()
            at = end or at + 1
    edges = sorted(cuts)
    for start, end in zip(edges, edges[1:]):  # noqa: B905, RUF007
        yield replace(
            piece, text=piece.text[start:end], start=piece.start + start, end=piece.start + end
        )
