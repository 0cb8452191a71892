"""Where a chart's marks go, in per cent of its box, so that it fits any width with legible text."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from sayso.model.audit import Group

_CEILINGS = (0.01, 0.02, 0.04, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8)
_TICKS = 4


class Timeline(Struct, frozen=True):
    weeks: list[tuple[float, Group]]  # each with its middle
    width: float  # of one week
    ticks: list[tuple[float, str]]


def ceiling(groups: Sequence[Group]) -> float:
    """A round end for the axis. A tiny sample's interval may run off it, or it would set it."""
    reach = (min(g.rate.high, max(2 * g.rate.value, 0.2)) for g in groups if g.rate)
    highest = max(reach, default=0)
    return next((end for end in _CEILINGS if end >= highest), 1)


def along(share: float, end: float) -> float:
    return round(100 * min(share / end, 1), 2)


def timeline(weeks: Sequence[Group]) -> Timeline:
    """Weeks without sessions keep their room."""
    dated = {date.fromisoformat(week.name).toordinal() // 7: week for week in weeks if week.name}
    first = min(dated, default=0)
    span = max(dated, default=0) - first + 1

    def middle(number: int) -> float:
        return round(100 * (number - first + 0.5) / span, 3)

    steps = {first + int(span * (tick + 0.5) / _TICKS) for tick in range(_TICKS)}
    return Timeline(
        [(middle(number), week) for number, week in dated.items()],
        100 / span,
        [(middle(number), str(date.fromordinal(number * 7 + 1))) for number in sorted(steps)],
    )
