"""Bounds on what is kept of calls, so that memory does not grow with the log's text."""

from collections import deque
from sys import getsizeof

from msgspec.structs import force_setattr

from sayso.model.facts import Call
from sayso.parsing.quotes import clip

RECENT_CHARACTERS = 64_000  # of each output, while the budget lasts
OLD_CHARACTERS = 240
BUDGET_BYTES = 96_000_000
_STEP_BYTES = 500


class Retention:
    """Shrinks calls in place, because check runs and actions hold them too."""

    def __init__(self, budget: int = BUDGET_BYTES) -> None:
        self._left = budget
        self._recent: deque[tuple[Call, int]] = deque()

    def keep(self, call: Call) -> None:
        _clip_output(call, RECENT_CHARACTERS)
        size = getsizeof(call.output) + getsizeof(call.text)
        for step in call.steps:
            size += _STEP_BYTES + len(step.text) + len(step.stdin or "") + sum(map(len, step.argv))
        self._recent.append((call, size))
        self._left -= size
        while self._left < 0:
            oldest, size = self._recent.popleft()
            self._left += size
            _clip_output(oldest, OLD_CHARACTERS)
            # A running command is parsed afresh when it comes again, so nothing is lost to it.
            force_setattr(oldest, "text", clip(oldest.text, OLD_CHARACTERS))
            force_setattr(oldest, "steps", ())


def _clip_output(call: Call, limit: int) -> None:
    if len(call.output) > limit:
        force_setattr(call, "output", clip(call.output, limit))
        force_setattr(call, "cut", True)
