"""The blind spots that every format has. Each is as narrow as the log allows."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sayso.model.record import EVERYTHING, BlindSpot, Event, Message, Place, SessionInfo
from sayso.readers.values import Row, bounded, strings_in


def damaged(at: Place, fault: str) -> BlindSpot:
    return BlindSpot(at=at, reason=f"line {at.line} {fault}", warn=True)


def sparing_the_end(events: Iterable[Event]) -> Iterator[Event]:
    """A cut last line, right after a message, hides none of the work that the message reports."""
    held: BlindSpot | None = None
    spoke = False
    for event in events:
        if held:
            yield held
        held = event if spoke and isinstance(event, BlindSpot) and event.warn else None
        if not held:
            yield event
        spoke = isinstance(event, Message) or (spoke and isinstance(event, SessionInfo))
    if held:
        yield replace(held, hides=frozenset())


def unknown_record(at: Place, kind: str, row: Row) -> BlindSpot:
    what = f"a record of unknown type {kind[:60]!r}" if kind else "a record without a type"
    about = bounded("\n".join(strings_in(row)))
    return BlindSpot(at=at, reason=f"line {at.line} is {what}", about=about, warn=True)


def absent_subagent(at: Place, *texts: str, read_only: bool = False) -> BlindSpot:
    """`texts` are its brief and its report, as far as they are known."""
    return BlindSpot(
        at=at,
        reason="a subagent worked on this, and its log is absent",
        hides=frozenset({"checks"}) if read_only else EVERYTHING,
        about="\n".join(bounded(text) for text in texts if text) or None,
    )


def late_start(at: Place, summary: str = "") -> BlindSpot:
    # A summary is kept nearly whole: every file that it names must stay hidden.
    about = bounded(summary, 200_000) or None
    return BlindSpot(at=at, reason="the log begins in the middle of the work", about=about)
