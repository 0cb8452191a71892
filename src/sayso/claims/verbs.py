"""The grammar around one verb: is it asserted, denied, or only aimed at, and of whom?"""

from collections.abc import Sequence

from sayso.claims.tags import any_has
from sayso.claims.tokens import Token

FUNCTION_WORDS = ("determiner", "preposition", "filler", "be", "have", "self", "and", "pronoun")
CHECK_NOUNS = ("tests", "lint", "types", "build", "format", "ci", "hooks", "checks", "tool")


def previous(tokens: Sequence[Token], index: int) -> Token | None:
    """The token before `index`, passing over adverbs and marks."""
    for token in reversed(tokens[:index]):
        adverb = token.has("filler", "mark", "only") or (
            token.has("unknown") and token.text.endswith("ly")
        )
        if not adverb and token.aside == tokens[index].aside:
            return token
    return None


def following(tokens: Sequence[Token], index: int) -> Token | None:
    return next((t for t in tokens[index + 1 :] if not t.has("filler", "mark")), None)


def is_denied(tokens: Sequence[Token], index: int) -> bool:
    """Whether a negation bears on the verb: "did not add", "no files added", "added nothing"."""
    level = tokens[index].aside
    after = following(tokens, index)
    if after is not None and after.has("negation") and not after.has("preposition"):
        return True
    return any(token.has("negation") for token in tokens[:index] if token.aside == level)


def is_aimed_at(tokens: Sequence[Token], index: int) -> bool:
    """Whether the token stands in a purpose or in reported speech: "to make the tests pass"."""
    for position, token in enumerate(tokens[:index]):
        if token.aside and not tokens[index].aside:
            continue
        if token.has("to") and any_has(tokens[position + 2 : index][-2:], "self"):
            continue
        after = tokens[position + 1]
        if token.has("to") and after.has("base") and not after.has("build", "tests", "lint"):
            return True
        if token.has("modal", "condition") or (
            token.has("intend") and not _is_noun(tokens, position)
        ):
            return True
    return False


def _is_noun(tokens: Sequence[Token], index: int) -> bool:
    """ "The plan", "plan is"."""
    if index and tokens[index - 1].has("determiner", "preposition"):
        return True
    return tokens[index].has("base") and tokens[index + 1].has("be", "have", "past")


def is_attribute(tokens: Sequence[Token], index: int) -> bool:
    """Whether a participle only describes a noun: "the updated file", "of committed code"."""
    before = previous(tokens, index)
    if before is None or before.has("self", "be", "have", "pronoun", "negation"):
        return False
    if before.has("determiner", "preposition", "new"):
        return True
    noun = before.has("changes", "work", "definition", "job", *CHECK_NOUNS, "base", "remark")
    return before.has("past", "present", "gerund") and not noun


def subject_of(tokens: Sequence[Token], index: int) -> list[Token]:
    """The words before the verb, less auxiliaries, adverbs and joints."""
    idle = ("filler", "be", "have", "punctuation", "and", "but", "because", "mark", "only")
    level = tokens[index].aside
    return [token for token in tokens[:index] if token.aside == level and not token.has(*idle)]
