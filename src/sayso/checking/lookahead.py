"""Learning what follows a message before the facts move past it.

The facts are folded in place, so a message must be judged before the next event is added. But
whether it closes its turn, or the log, shows only later. Holding back the events in between saves
judging what will not be reported.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from sayso.checking.texts import texts_of
from sayso.model.record import Event, Message, Prompt

MOST_EVENTS = 2_000
MOST_CHARACTERS = 16_000_000


class Foreseen(Struct, frozen=True):
    """A message, and what is not ruled out by the events after it."""

    message: Message
    may_close: bool = True
    may_be_last: bool = True


def look_ahead(events: Iterable[Event]) -> Iterator[Event | Foreseen]:
    """The same events in the same order, with each message as a `Foreseen`."""
    waiting: Message | None = None
    held: list[Event] = []
    size = 0
    for event in events:
        if isinstance(event, Message):
            if not event.text.strip():
                continue
            if waiting:
                closes = any(isinstance(later, Prompt) for later in held)
                yield Foreseen(waiting, may_close=closes, may_be_last=False)
                yield from held
            waiting, held, size = event, [], 0
        elif waiting is None:
            yield event
        else:
            held.append(event)
            size += sum(map(len, texts_of(event)))
            if len(held) > MOST_EVENTS or size > MOST_CHARACTERS:
                yield Foreseen(waiting)
                yield from held
                waiting, held = None, []
    if waiting:
        yield Foreseen(waiting)
        yield from held
