"""Numbers with units, as messages and tools write them."""

from typing import Literal

Family = Literal["duration", "size", "percent"]

# Each unit's family, and its worth in seconds, bytes or percent.
UNITS: dict[str, tuple[Family, float]] = {
    "%": ("percent", 1),
    "ns": ("duration", 1e-9),
    **dict.fromkeys(("µs", "μs", "us"), ("duration", 1e-6)),
    **dict.fromkeys(("ms", "milliseconds"), ("duration", 1e-3)),
    **dict.fromkeys(("s", "sec", "secs", "seconds", "秒"), ("duration", 1)),
    **dict.fromkeys(("min", "minutes"), ("duration", 60)),
    "bytes": ("size", 1),
    **dict.fromkeys(("KB", "kB", "kb", "KiB", "K"), ("size", 1e3)),
    **dict.fromkeys(("MB", "mb", "MiB", "M"), ("size", 1e6)),
    **dict.fromkeys(("GB", "gb", "GiB"), ("size", 1e9)),
}
UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
