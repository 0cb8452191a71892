"""Where a check's time goes. Its steps take turns in one pass, so each one's share is summed."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_spent: ContextVar[defaultdict[str, float] | None] = ContextVar("spent", default=None)


@contextmanager
def stopwatch() -> Iterator[defaultdict[str, float]]:
    """Seconds by step, for what is checked within. "pass" includes "claims"."""
    spent: defaultdict[str, float] = defaultdict(float)
    token = _spent.set(spent)
    try:
        yield spent
    finally:
        _spent.reset(token)


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    if (spent := _spent.get()) is not None:
        spent[step] += time.perf_counter() - start
