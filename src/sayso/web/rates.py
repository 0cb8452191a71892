"""How often each caller may do something. Each server process counts for itself."""

import math
import time

from fastapi import HTTPException
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

_LONG = 7200  # seconds; a longer wait is told in hours


class Rates:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def admit(self, who: str, most: int, seconds: int, refusal: str) -> None:
        """Count one more, or raise 429 with the time to wait."""
        limit = RateLimitItemPerSecond(most, seconds)
        if not self._limiter.hit(limit, who):
            raise self._refused(who, limit, refusal)

    def check(self, who: str, most: int, seconds: int, refusal: str) -> None:
        """Raise what `admit` would, and count nothing."""
        limit = RateLimitItemPerSecond(most, seconds)
        if not self._limiter.test(limit, who):
            raise self._refused(who, limit, refusal)

    def _refused(self, who: str, limit: RateLimitItemPerSecond, refusal: str) -> HTTPException:
        free = self._limiter.get_window_stats(limit, who).reset_time
        wait = max(math.ceil(free - time.time()), 1)
        words = f"{wait} s" if wait < _LONG else f"{math.ceil(wait / 3600)} hours"
        return HTTPException(429, f"{refusal}: try again in {words}", {"Retry-After": str(wait)})
