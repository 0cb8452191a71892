"""Claims that the rules missed, as a model reads them. The rules then judge them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyromark
from msgspec.structs import replace

from sayso.assist.extract.question import INSTRUCTIONS, Claims, Reading, prompt_for
from sayso.assist.extract.statements import Span, statement_of
from sayso.assist.verbatim import places_of
from sayso.model.claims import Statement

__all__ = ["INSTRUCTIONS", "Claims", "Span", "prompt_for", "statements_in"]

_LONGEST_QUOTE = 500  # a longer one is no clause
_OPTIONS = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_TASKLISTS


class Extracted(NamedTuple):
    statements: list[Statement]
    dropped: int  # claims that the message does not bear out


def statements_in(message: str, claims: Claims, taken: Sequence[Span]) -> Extracted:
    """`taken` are the spans that a rule has answered for. A model has no say on those words."""
    closed = [*taken, *_not_reported(message)]
    readings: list[Reading] = [*claims.checks, *claims.changes, *claims.actions, *claims.figures]
    statements: list[Statement] = []
    kept: list[tuple[Reading, Span]] = []
    dropped = 0
    for reading in readings:
        quote = reading.quote.strip()
        spans = [(at, at + len(quote)) for at in places_of(quote, message)]
        if not spans or len(quote) > _LONGEST_QUOTE:
            dropped += 1
        elif span := next((span for span in spans if not _overlaps(span, closed)), None):
            # A model may give one claim several times, in longer and shorter quotes.
            gist = replace(reading, quote="")
            if _overlaps(span, (where for other, where in kept if other == gist)):
                continue
            try:
                statements.append(statement_of(reading, quote, span))
                kept.append((gist, span))
            except ValueError:
                dropped += 1
    return Extracted(list(dict.fromkeys(statements)), dropped)


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _not_reported(message: str) -> Iterator[Span]:
    """Quotations, samples, withdrawn text and unticked boxes."""
    data = message.encode()
    for event, where in pyromark.events_with_range(message, options=_OPTIONS):
        start, end = where["start"], where["end"]
        match event:
            case {"TaskListMarker": False}:
                end += len(data[end:].partition(b"\n")[0])
            case {"Start": "HtmlBlock" | "Strikethrough" | {"BlockQuote": _} | {"CodeBlock": _}}:
                pass
            case _:
                continue
        yield len(data[:start].decode()), len(data[:end].decode())
