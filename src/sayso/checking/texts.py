"""Reaching every string in an event or a report, so that a new field cannot be overlooked."""

from collections.abc import Callable, Iterator
from typing import TypeVar, cast

from msgspec import Struct, structs

T = TypeVar("T")


def texts_of(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if value:
            yield value
    elif isinstance(value, Struct | tuple):
        for item in structs.astuple(value) if isinstance(value, Struct) else value:
            yield from texts_of(item)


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
