"""The messages that a model is asked about: each turn's last."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.model.record import Event, Message, Prompt


class Closing(NamedTuple):
    message: Message
    end: int  # how many events there are up to the end of its turn


def closings_of(events: Sequence[Event]) -> Iterator[Closing]:
    latest = None
    for index, event in enumerate(events):
        if isinstance(event, Message) and event.text.strip():
            latest = event
        elif isinstance(event, Prompt):
            if latest:
                yield Closing(latest, index)
            latest = None
    if latest:
        yield Closing(latest, len(events))
