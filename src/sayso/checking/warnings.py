"""The blind spots that a reader asks to have shown, kept short however damaged the log is."""

from collections import Counter

from sayso.model.record import BlindSpot, Place

MOST_LISTED = 5


class Warnings:
    def __init__(self, source: str) -> None:
        self._source = source
        self._first: dict[str, Place] = {}
        self._counts: Counter[str] = Counter()
        self._unlisted = 0

    def add(self, spot: BlindSpot) -> None:
        if spot.reason in self._first or len(self._first) < MOST_LISTED:
            self._first.setdefault(spot.reason, spot.at)
            self._counts[spot.reason] += 1
        else:
            self._unlisted += 1

    def lines(self) -> tuple[str, ...]:
        listed = tuple(self._line(reason, at) for reason, at in self._first.items())
        return (*listed, f"and {self._unlisted} more") if self._unlisted else listed

    def _line(self, reason: str, at: Place) -> str:
        where = [] if at.source == self._source else [at.source]
        if at.line is not None and f"line {at.line}" not in reason:
            where.append(f"line {at.line}")
        repeats = self._counts[reason] - 1
        text = f"{reason} (and {repeats} more like it)" if repeats else reason
        return f"{', '.join(where)}: {text}" if where else text
