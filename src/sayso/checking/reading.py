"""A log as it was read, unjudged."""

from collections.abc import Iterable, Iterator

from sayso.checking.outgoing import learning
from sayso.checking.texts import with_texts
from sayso.masking import Masker
from sayso.model.record import Event, Record
from sayso.readers.evidence import open_piece


def masked_record(source: str, format: str = "auto") -> Record:
    """Raises InputError, also while the events are walked."""
    piece = open_piece(source, format)
    return Record(source, piece.format, _masked(piece.events))


def _masked(events: Iterable[Event]) -> Iterator[Event]:
    masker = Masker()
    for event in learning(events, masker):
        yield with_texts(event, masker.cut)
