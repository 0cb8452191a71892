"""Which of the words that can be verbs are verbs here, and which only name or describe a thing."""

from collections.abc import Sequence

from sayso.claims.tokens import Token
from sayso.claims.translation.glossing import is_noun, said

_NOUNS = {"commit": "commit", "change": "changes", "fail": "failures", "verify": "verification"}


def is_joint(token: Token) -> bool:
    return token.text == "," or token.has("and", "but", "because", "condition", "that")


def is_transitive(verb: Token) -> bool:
    return not verb.has("pass", "fail", "unchanged", "skipped", "measure") or verb.has("change")


def as_noun(verb: Token) -> Token:
    return said(_NOUNS.get(verb.first(tuple(_NOUNS)), "~"), verb)


def with_early_verbs(tokens: Sequence[Token]) -> list[Token]:
    """ "Ajout de" tells of a change only where it opens the sentence."""
    first = next((token for token in tokens if token.has("word")), None)
    return [as_noun(t) if t.has("+noun") and t is not first else t for t in tokens]


def with_late_verbs(tokens: Sequence[Token]) -> list[Token]:
    """In "新增的测试" the verb describes a noun, and in "修改已提交" the first one is a noun."""
    found: list[Token] = []
    for token in tokens:
        if token.has("+owns") and any(t.has("+verb") for t in found[-1:]):
            found = _describing(found[:-1], token)
        elif (
            token.has("+owns") and len(found) > 1 and found[-2].has("+verb") and not found[-1].text
        ):
            found = _describing(found[:-2], token)
        elif token.has("+verb") and any(t.has("+owns", "+counter") for t in found[-1:]):
            counted = found[-1].has("+counter") and not token.has("commit")
            found.append(token if counted or not is_transitive(token) else as_noun(token))
        else:
            helps = token.has("negation", "modal", "+done") and not token.has("+ending")
            if helps and found and found[-1].has("+verb") and is_transitive(found[-1]):
                told = any(t.has("negation", "modal", "+done") for t in found[-2:-1])
                found[-1] = found[-1] if told else as_noun(found[-1])
            found.append(token)
    return found


def with_last_verbs(tokens: Sequence[Token]) -> list[Token]:
    """A verb ends its clause. Before a noun it describes that noun, or is part of it."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        while token.has("+verb", "+ending") and _goes_on(tokens, end):
            end += 1
        group, after = list(tokens[index:end]), tokens[end] if end < len(tokens) else None
        if after is None or (is_joint(after) and not after.has("+list")):
            found += group
        elif group[-1].has("+ending") and after.has("+subject"):
            found += [*group, said("but", after)]
            end += 1
        elif group[-1].has("+plain"):
            found = _describing(found, group[0])
        elif group[-1].has("+noun") and (is_transitive(token) or not after.has("number")):
            found.append(as_noun(token))
        elif token.has("+final") and found and is_noun(after) and not is_joint(found[-1]):
            found.append(said("~ +verb", token))  # "`f` entfernt alte Dateien" is present tense
        else:
            found += group
        index = end
    return found


def _goes_on(tokens: Sequence[Token], at: int) -> bool:
    if at == len(tokens) or tokens[at - 1].has("+closes"):
        return False
    return tokens[at].has("+ending") and not tokens[at].has("unknown")


def _describing(before: Sequence[Token], verb: Token) -> list[Token]:
    """What a relative clause says is not claimed, so one word takes its place."""
    start = len(before)
    while start and not _bounds_description(before[start - 1], len(before) - start):
        start -= 1
    return [*before[:start], said("related", verb)]


def _bounds_description(token: Token, length: int) -> bool:
    if token.has("+owns", "+ending"):
        return length <= 1 or not token.has("+owns")
    return is_joint(token) or token.has("+topic", "+verb", "+among", "from", "all", "+counter")
