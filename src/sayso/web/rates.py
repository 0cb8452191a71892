"""How often each caller may do something. Each server process counts for itself."""

import math
import time

from fastapi import HTTPException
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter


class Rates:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def admit(self, who: str, most: int, seconds: int, refusal: str) -> None:
        """Count one more, or raise 429 with the time to wait."""
        limit = RateLimitItemPerSecond(most, seconds)
        if not self._limiter.hit(limit, who):
            free = self._limiter.get_window_stats(limit, who).reset_time
            wait = max(math.ceil(free - time.time()), 1)
            detail = f"{refusal}: try again in {wait} s"
            raise HTTPException(429, detail, {"Retry-After": str(wait)})
