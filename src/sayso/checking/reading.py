"""A log as it was read, unjudged."""

from collections.abc import Iterator

from sayso.checking.outgoing import learning
from sayso.checking.texts import with_texts
from sayso.masking import Masker
from sayso.model.record import Event, Record
from sayso.readers import open_record


def masked_record(source: str, format: str = "auto") -> Record:
    """Raises InputError, also while the events are walked."""
    record = open_record(source, format)
    return Record(record.source, record.format, _masked(record.events))


def _masked(events: Iterator[Event]) -> Iterator[Event]:
    masker = Masker()
    for event in learning(events, masker):
        yield with_texts(event, masker.cut)
