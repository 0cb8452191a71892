"""The branches, packages, numbers and counts that a statement of an action gives."""

from collections.abc import Sequence
from itertools import takewhile

from sayso.claims.tags import any_has, texts_of
from sayso.claims.tokens import Token
from sayso.model.lazy import regex

TRACKED = ("remark", "pull-request", "issue")
NUMBERED = regex(r"#(\d+)$|/(?:pull|issues|merge_requests)/(\d+)")
VERSION = regex(r"v?\d+\.\d+\S*")
TICKET = regex(r"[A-Z]{2,10}-\d+")


def names_of(tokens: Sequence[Token], index: int, kind: str) -> tuple[str, ...]:
    """Branches after "to" or "on", tags after "as", packages right after the verb."""
    if kind == "chore" and tokens[index].has("ask"):
        return tuple(name.lstrip("@") for name in texts_of(tokens[index:], "code"))
    if kind == "chore":  # all that says which one is meant
        named = takewhile(lambda token: not token.has("preposition"), tokens[index + 1 :])
        words = [token for token in named if not token.aside]
        return texts_of(words, "mention") or texts_of(words, "unknown")
    names = []
    governor = tokens[index]
    for token in tokens[index + 1 :]:
        if token.has("preposition"):
            governor = token
        elif token.has("code", "trunk") and not token.aside and not token.has("command"):
            wanted = {"commit": ("to", "on"), "push": ("to", "push"), "tag": ("as", "tag")}
            if governor.has(*wanted.get(kind, ("install", "create"))) and " " not in token.text:
                names.append(token.text)
    return tuple(names)


def numbers_of(tokens: Sequence[Token], kind: str) -> tuple[str, ...]:
    if kind not in ("pull-request", "issue", "comment"):
        return ()
    found = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.has("reference", "url", "code") and (number := NUMBERED.search(token.text)):
            found.append(number[1] or number[2])
        elif TICKET.fullmatch(token.text) or (
            token.has("code") and before and before.has(*TRACKED) and " " not in token.text
        ):
            found.append(token.text)
    return tuple(found)


def count_of(tokens: Sequence[Token]) -> int | None:
    for index, token in enumerate(tokens):
        if token.has("number") and any_has(tokens[index + 1 : index + 3], "commits"):
            return int(token.value)
    return None
