"""Reaching every string in an event or a report, so that a new field cannot be overlooked."""

from collections.abc import Callable
from typing import TypeVar, cast

from msgspec import Struct, structs

T = TypeVar("T")
_HOLDERS = (tuple, Struct)


def texts_of(value: Struct | tuple[object, ...]) -> list[str]:
    found = []
    for item in value if isinstance(value, tuple) else structs.astuple(value):
        if isinstance(item, str):
            if item:
                found.append(item)
        elif item and isinstance(item, _HOLDERS):
            found += texts_of(item)
    return found


def with_texts(value: T, change: Callable[[str], str]) -> T:
    """A copy with every string changed but `source`, which is the caller's own path."""
    if isinstance(value, str):
        return cast(T, change(value))
    if isinstance(value, tuple):
        return cast(T, tuple(with_texts(item, change) for item in value))
    if isinstance(value, Struct):
        fields = structs.asdict(value)
        fields.pop("source", None)
        changed = {name: with_texts(item, change) for name, item in fields.items()}
        return cast(T, structs.replace(value, **changed))
    return value
