"""Whose exit status was it?

Every way through a command line is a path in a graph: each step forks into success and failure,
and `&&`, `||`, `set -e` and `exit` decide where each leads. The exit status rules some paths out.
What all the remaining paths agree on is proved.

Points are numbered as they are made, so every edge leads upwards, and a point is on all paths
exactly when no edge jumps over it.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct

from sayso.model.shell import StepResult

NOWHERE = -1


class Flow(Struct, frozen=True):
    """Where control is when the last status is zero, and where when it is not."""

    good: int = NOWHERE
    bad: int = NOWHERE


class Proof(Struct, frozen=True):
    possible: set[int]
    certain: set[int]

    def result(self, start: int, end: Flow) -> StepResult:
        if end.good in self.certain:
            return "succeeded"
        if end.bad in self.certain:
            return "failed"
        if start in self.certain:
            return "ran"
        return "maybe" if start in self.possible else "not-run"


class Graph:
    """Point 0 is the start."""

    def __init__(self) -> None:
        self._edges: list[tuple[int, int]] = []
        self._size = 1

    def after(self, *sources: int) -> int:
        """A new point that any of `sources` leads to."""
        edges = [(source, self._size) for source in sources if source != NOWHERE]
        if not edges:
            return NOWHERE
        self._edges += edges
        self._size += 1
        return self._size - 1

    def either(self, flow: Flow) -> int:
        return self.after(flow.good, flow.bad)

    def fork(self, start: int) -> Flow:
        return Flow(self.after(start), self.after(start))

    def merge(self, *flows: Flow) -> Flow:
        return Flow(self.after(*(f.good for f in flows)), self.after(*(f.bad for f in flows)))

    def prove(self, end: int, through: Sequence[int] = ()) -> Proof | None:
        """What holds of the paths to `end` that visit all of `through`; None if there are none."""
        edges = self._edges
        if through:
            required = set(through)
            below = list(accumulate((p in required for p in range(self._size)), initial=0))
            edges = [(a, b) for a, b in edges if below[b] == below[a + 1]]
        reached = {0}
        for a, b in edges:
            if a in reached:
                reached.add(b)
        if end not in reached:
            return None
        possible = {end}
        jumps = [0] * self._size
        for a, b in reversed(edges):
            if b in possible and a in reached:
                possible.add(a)
                jumps[a + 1] += 1
                jumps[b] -= 1
        over: Iterable[int] = accumulate(jumps)
        return Proof(possible, {p for p, n in enumerate(over) if n == 0 and p in possible})
