"""`--min-confidence`, which the hook reads without click."""

from contextlib import suppress

from sayso.model.errors import UsageError


def read_minimum(value: str) -> float:
    """Raises UsageError."""
    with suppress(ValueError):
        if 0 <= float(value) <= 1:
            return float(value)
    raise UsageError(f"{value!r} is not a confidence from 0 to 1, such as 0.8")
