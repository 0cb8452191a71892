"""Each name that is said to be added or removed is a claim, with its own verdict and evidence."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.claims.clauses import Clause, span_of
from sayso.claims.tokens import Token
from sayso.model.claims import ChangeStatement


def by_name(said: ChangeStatement, clause: Clause, message: str) -> Iterator[ChangeStatement]:
    if len(said.objects) < 2 or said.verb not in ("add", "create", "remove"):
        yield said
        return
    start, end = said.span
    items = _items([t for t in clause.tokens if start <= t.start and t.end <= end], said.objects)
    named = [tuple(t.text for t in item if _is_one_of(t, said.objects)) for item in items]
    if len(items) < 2 or {name for names in named for name in names} != set(said.objects):
        yield said
        return
    for item, objects in zip(items, named, strict=True):
        first, last = span_of(item)
        first = start if item is items[0] else first  # a label may stand before the clause
        text = message[first:last]
        yield replace(
            said,
            text=text,
            span=(first, last),
            objects=objects,
            presumed=tuple(name for name in said.presumed if name in text),
        )


def _items(tokens: Sequence[Token], names: Sequence[str]) -> list[list[Token]]:
    """The tokens, cut at each comma or "and" that has one of the names on either side."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if not token.aside and (token.has("and") or token.text == ","):
            parts.append([])
        else:
            parts[-1].append(token)
    items = parts[:1]
    for part in parts[1:]:
        if all(any(_is_one_of(token, names) for token in one) for one in (items[-1], part)):
            items.append(part)
        else:
            items[-1] += part
    return items


def _is_one_of(token: Token, names: Sequence[str]) -> bool:
    return token.text in names and token.has("mention", "quote")
