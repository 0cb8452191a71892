"""Patterns that are compiled at their first use.

There are hundreds, a run needs few, and compiling all takes longer than reading most logs.
"""

import re
from typing import AnyStr, cast


class _Lazy:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Like `re.compile`. Call the result's own methods: `re.search` and the like reject it."""
    return cast("re.Pattern[AnyStr]", _Lazy(pattern, flags))
