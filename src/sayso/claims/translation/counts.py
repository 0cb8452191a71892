"""Numbers with their units and counters, before what they count."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.claims.tokens import Token
from sayso.claims.translation.glossing import is_noun
from sayso.parsing.quantities import UNITS

_COUNTED = ("tests", "problems", "failures", "warnings", "files", "pass", "fail", "skipped")


def with_counts(tokens: Sequence[Token]) -> list[Token]:
    """ "テストは 42 件" is "42 tests"."""
    numbered = _with_whole_numbers(tokens)
    found: list[Token] = []
    for token, after in zip(numbered, [*numbered[1:], None], strict=False):
        at = len(found)
        if token.has("+counter") and not (after and (is_noun(after) or after.has("preposition"))):
            noun = at - 1 - any(t.has("+after") and not t.text for t in found[-1:])
            taken = any(t.has("number") for t in found[max(noun - 2, 0) : noun])
            at = noun if noun >= 0 and found[noun].has(*_COUNTED) and not taken else at
        found.insert(at, token)
    return [token for token in found if token.has("number") or not token.has("+counter")]


def _with_whole_numbers(tokens: Sequence[Token]) -> list[Token]:
    found: list[Token] = []
    for token in tokens:
        size, number = next(_joined(found[-2:], token), (0, token))
        found[len(found) - size :] = [number]
    return found


def _joined(before: Sequence[Token], token: Token) -> Iterator[tuple[int, Token]]:
    """How many of the tokens before make one number with `token`, and that number."""
    if before and (number := before[-1]).has("number"):
        if token.has("+unit") and token.text in UNITS:
            yield 1, replace(number, end=token.end, unit=token.text)
        if token.has("+counter") and not token.has("number"):
            yield 1, replace(number, end=token.end, tags=number.tags | {"+counter"})
        if token.has("+owns"):
            yield 1, number
    if len(before) == 2 and before[0].has("number") and token.has("number"):
        first, link = before
        if link.has("+of", "+out-of") and first.value <= token.value:
            yield 2, replace(first, end=token.end, out_of=int(token.value))
        if link.has("+among") and first.value >= token.value:
            yield 2, replace(token, start=first.start, out_of=int(first.value))
