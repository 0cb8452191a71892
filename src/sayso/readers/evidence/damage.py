"""Lines of a plain text that cannot be read."""

from itertools import chain

from msgspec.structs import replace

from sayso.model.errors import InputError
from sayso.model.record import Piece, Place
from sayso.parsing.runners import summaries
from sayso.readers import spots
from sayso.readers.lines import is_mostly
from sayso.settings.limits import LIMITS, over


def check_lines(text: str, source: str) -> None:
    """Raises InputError for a binary file, or a line past the limit."""
    head = text[: LIMITS.head_size].strip().split("\n")[: LIMITS.head_lines]
    if is_mostly(sum("\0" in line for line in head), len(head)):
        raise InputError(source, "the file holds binary data")
    for number, line in enumerate(text.split("\n") if len(text) > LIMITS.line else (), 1):
        if len(line) > LIMITS.line:
            raise InputError(source, over(f"line {number}", LIMITS.line))


def with_damage(piece: Piece) -> Piece:
    """A corrupt line of a log may have held a check's result."""
    before, corrupt, after = piece.text.rpartition("\0")
    if not corrupt or "checks" not in piece.sees:
        return piece
    spot = spots.damaged(Place(piece.source, before.count("\n") + 1), "holds binary data")
    # A blind spot takes back the alarms of the runs before it, but not of tests that end later.
    later = any(found.closing and found.kind == "tests" for found in summaries(after))
    events = chain([spot], piece.events) if later else chain(piece.events, [spot])
    return replace(piece, events=events)
