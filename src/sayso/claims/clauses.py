"""A clause, and the parts of it that every reader of statements asks for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from sayso.claims.tags import tags_of
from sayso.claims.tokens import Token

# How a clause is tied to the one before it. "label" follows a colon, a dash or a table's cell.
Joint = Literal["start", "and", "but", "stop", "label", "because", "condition"]
# "report": asserted. "reason": asserted in passing, as a cause or a description. "unreal": a
# plan, question, condition or piece of advice.
Mood = Literal["report", "reason", "unreal"]


class Clause(Struct, frozen=True, dict=True):
    tokens: tuple[Token, ...]
    joint: Joint
    mood: Mood

    @property
    def main(self) -> list[Token]:
        """The tokens outside brackets."""
        return [token for token in self.tokens if not token.aside]

    def has(self, *tags: str) -> bool:
        return not self._tags.isdisjoint(tags)

    @cached_property
    def _tags(self) -> set[str]:
        return tags_of(self.main)


Sentence = tuple[Clause, ...]


def span_of(tokens: Sequence[Token]) -> tuple[int, int]:
    """All the tokens that say something. Those of a translated clause are not in text order."""
    told = [t for t in tokens if not t.has("punctuation") or t.text in ("(", ")")] or tokens
    return min(token.start for token in told), max(token.end for token in told)


def body(tokens: Sequence[Token]) -> list[Token]:
    """The tokens outside brackets, less the joints and marks that open them."""
    main = [token for token in tokens if not token.aside]
    opening = ("punctuation", "and", "but", "because", "condition", "that")
    for first, token in enumerate(main):
        if token.tags.isdisjoint(opening):
            return main[first:]
    return []


def from_body(tokens: Sequence[Token]) -> Sequence[Token]:
    """The tokens less the joints and marks that open them, brackets included."""
    words = body(tokens)
    return tokens[tokens.index(words[0]) :] if words else tokens


def is_predicate(token: Token) -> bool:
    return token.has(
        "past", "be", "have", "modal", "pass", "fail", "no-longer", "unchanged", "likewise"
    )


def has_predicate(tokens: Sequence[Token]) -> bool:
    main = [token for token in tokens if not token.aside]
    for before, token in zip([None, *main], main, strict=False):
        # "the updated tests" holds no verb, and "the fix adds" holds one.
        if before is not None and before.has("determiner", "number", "preposition"):
            if token.has("past") and not before.has("pronoun"):
                continue
        elif token.has("present") and token.has("report", "change") and not token.has("changes"):
            return True
        if is_predicate(token) or token.has("now"):
            return True
    return _file_acts(body(main)) or (bool(main) and main[0].has("gerund", "negation", "new"))


def _file_acts(words: Sequence[Token]) -> bool:
    """ "a.py smooths the input": the verbs for what code does are too many to list."""
    if len(words) < 3 or not words[0].has("path") or not words[1].text.endswith("s"):
        return False
    return words[1].has("unknown", "present") and not words[2].has("preposition", "and", "be")
