"""Asking a run of tokens for tags. As with `Token.has`, any one of the given tags will do."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from sayso.claims.tokens import Token


def any_has(tokens: Iterable[Token], *tags: str) -> bool:
    for token in tokens:  # noqa: SIM110 - the grammar's hottest loop, and `any` is slower
        if not token.tags.isdisjoint(tags):
            return True
    return False


def any_past(tokens: Iterable[Token], *tags: str) -> bool:
    """Whether one of the tokens is such a verb in the past tense."""
    return any("past" in token.tags and token.has(*tags) for token in tokens)


def all_have(tokens: Iterable[Token], *tags: str) -> bool:
    return not without(tokens, *tags)


def has_pair(tokens: Iterable[Token], first: str, second: str) -> bool:
    """Whether a token with the first tag stands right before one with the second."""
    return any(first in a.tags and second in b.tags for a, b in pairwise(tokens))


def index_of(tokens: Sequence[Token], *tags: str) -> int | None:
    return next((i for i, token in enumerate(tokens) if not token.tags.isdisjoint(tags)), None)


def without(tokens: Iterable[Token], *tags: str) -> list[Token]:
    return [token for token in tokens if token.tags.isdisjoint(tags)]


def texts_of(tokens: Iterable[Token], *tags: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens if not token.tags.isdisjoint(tags))


def tags_of(tokens: Sequence[Token]) -> set[str]:
    """To ask many things of them at the cost of one."""
    return set[str]().union(*[token.tags for token in tokens])
