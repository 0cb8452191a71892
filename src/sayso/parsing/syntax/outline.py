"""The data that reading source text gives."""

from collections import Counter

from msgspec import Struct


class Definition(Struct, frozen=True):
    # function, method, class, type, constant, field, module, test or suite; in other text also
    # heading, key or target.
    kind: str
    name: str
    first_line: int  # counted from 1
    last_line: int


class Difference(Struct, frozen=True, kw_only=True):
    came: tuple[Definition, ...] = ()
    went: tuple[Definition, ...] = ()
    changed: tuple[Definition, ...] = ()  # as they stand afterwards
    nodes_came: frozenset[str] = frozenset()  # plain words, such as "import" or "try block"
    nodes_went: frozenset[str] = frozenset()


class Entry(Struct, frozen=True):
    definition: Definition
    owner: str  # the definitions around it, which tell namesakes apart
    body: str


class Outline(Struct, frozen=True):
    entries: tuple[Entry, ...]
    nodes: Counter[tuple[str, str]]  # a plain word, and the text that tells it from others
