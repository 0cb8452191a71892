"""A message and pieces of evidence as one record, the same in whatever order they were given."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from sayso.model.record import (
    EVERYTHING,
    BlindSpot,
    Event,
    Message,
    Piece,
    Place,
    Prompt,
    Record,
    SessionInfo,
)

_OPENING_EVENTS = 20
_UNSEEN = {"checks": "what else was run", "changes": "edits", "actions": "commits and the like"}


def assemble(message: str, pieces: Sequence[Piece]) -> Record:
    pieces = sorted(pieces, key=lambda piece: (piece.format, piece.source))
    source = ", ".join(piece.source for piece in pieces)
    format = " + ".join(dict.fromkeys(piece.format for piece in pieces))
    return Record(source, format, _events(message, pieces, Place(source)))


def _events(message: str, pieces: Sequence[Piece], at: Place) -> Iterator[Event]:
    sessions = [_dated(piece.events) for piece in pieces if piece.sees == EVERYTHING]
    for _, events in sorted(sessions, key=lambda session: session[0]):
        yield from _without_closing(events)
    if not sessions:
        yield SessionInfo(partial=True)
        yield Prompt(at=at, text="")
    # First, because a blind spot takes back the alarms of the runs before it.
    if hidden := EVERYTHING.difference(*(piece.sees for piece in pieces)):
        what = " or ".join(words for sight, words in _UNSEEN.items() if sight in hidden)
        yield BlindSpot(at=at, reason=f"the evidence given does not show {what}", hides=hidden)
    for piece in pieces:
        if piece.sees != EVERYTHING:
            yield from piece.events
    yield Message(at=at, text=message)


def _dated(session: Iterable[Event]) -> tuple[str, Iterator[Event]]:
    events = iter(session)
    head = list(islice(events, _OPENING_EVENTS))
    times = (event.started for event in head if isinstance(event, SessionInfo))
    return next(filter(None, times), ""), chain(head, events)


def _without_closing(events: Iterable[Event]) -> Iterator[Event]:
    """A message that work or a prompt follows stays: the closing one is then not in the log yet."""
    held: list[Event] = []
    for event in events:
        if not isinstance(event, SessionInfo | BlindSpot):
            yield from held
            held = []
        if isinstance(event, Message):
            held = [event]
        else:
            yield event
