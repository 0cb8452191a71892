"""The order within a noun phrase, and the prepositions whose sense depends on their neighbours."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from sayso.claims.tokens import Token
from sayso.claims.translation.glossing import is_noun, said

_CHECKS = ("tests", "lint", "types", "build", "checks", "coverage")
_TROUBLE = ("problems", "failures", "warnings")
_SOURCES = (".py", ".js", ".jsx", ".ts", ".tsx", ".go", ".rs", ".java", ".kt", ".rb", ".php", ".cs")
_REACH = 12  # tokens between a verb and a preposition that it governs


def with_modifiers_first(tokens: Sequence[Token]) -> list[Token]:
    """ "Tests unitaires" is "unit tests", and "errores de lint" is "lint errors"."""
    found: list[Token] = []
    for token in tokens:
        at = len(found)
        if token.has("+before") and found and is_noun(found[-1]) and not found[-1].has("mention"):
            at -= 1
        elif at > 1 and found[-1].has("+of") and found[-2].has(*_CHECKS, *_TROUBLE):
            if token.has("mention"):
                found[-1] = said("for", found[-1])
            elif token.has("unknown", *_CHECKS, "tool"):
                found.pop()
                at -= 2
        found.insert(at, token)
    return found


def with_subject_first(tokens: Sequence[Token]) -> list[Token]:
    """ "Pasan las pruebas" is "the tests pass"."""
    at = next((i for i, token in enumerate(tokens) if not token.has("filler", "negation")), 0)
    ahead = takewhile(lambda token: not token.has("preposition"), tokens[at + 1 : at + 5])
    end = next((i for i, token in enumerate(ahead, at + 2) if token.has(*_CHECKS)), 0)
    if not (end and tokens[at].has("pass", "fail")):
        return list(tokens)
    return [*tokens[at + 1 : end], *tokens[: at + 1], *tokens[end:]]


def with_prepositions(tokens: Sequence[Token]) -> list[Token]:
    """Gives each preposition its sense. The clause is in English order by now."""
    found: list[Token] = []
    for index, token in enumerate(tokens):
        before, after = found[-_REACH:] or [token], tokens[index + 1 : index + 4]
        gloss = _sense(token, before, after) if token.has("preposition") else None
        if token.has("path") and _is_adrift(before):
            found.append(said("about", token))
        found += [token] if gloss is None else [said(gloss, token)] * bool(gloss)
    return found


def _is_adrift(before: Sequence[Token]) -> bool:
    """Whether a "not" or an unknown word ties the next path to the one before it."""
    between = list(takewhile(lambda token: not token.has("path"), reversed(before)))
    if len(between) == len(before) or any(t.has("preposition", "past", "gerund") for t in between):
        return False
    words = [token for token in between if not token.has("determiner", "file")]
    return any(token.has("unknown", "negation") for token in words[:1])


def _sense(token: Token, before: Sequence[Token], after: Sequence[Token]) -> str | None:
    last = next((t for t in reversed(before) if not t.has("filler")), before[-1])
    verb = next((t for t in reversed(before) if t.has("past", "gerund")), token)
    named = next((t for t in after if not t.has("determiner", "file")), token)
    if any(a.has("to") and b.has("+base") for a, b in pairwise(after[:2])):
        return None if token.has("negation") else ""  # "pour corriger"
    if token.has("in") and last is not token and last.has("preposition"):
        return ""  # "como en `a.py`" only compares
    if token.has("+of"):
        if last.has("+noun"):
            return ""  # "ajout de"
        if verb.has("remove") and named.has("path") and (last is verb or last.has("mention")):
            return "from"
    if token.has("+into") and (last is verb or last.has("mention") or verb.has("push")):
        alike = named.has("mention") and (last is verb or named.has("path") == last.has("path"))
        if verb.has("move", "push") or (verb.has("rename") and alike):
            return "to"
    return "with" if token.has("in") and verb.has("verify") and named.has("command") else None


def with_owners_last(phrase: Sequence[Token], placed: bool) -> tuple[list[Token], list[Token]]:
    """ "`a.py` の `f`" is "`f`" and "in `a.py`". `placed`: the work was done elsewhere."""
    head: list[Token] = []
    owners: list[Token] = []
    for index, token in enumerate(phrase):
        if not token.has("+owns"):
            head += [token] * bool(token.text)
        elif head and any(t.has("mention") for t in head[-2:]) and index + 1 < len(phrase):
            owners = [said(_owning(head, phrase[index + 1 :], placed), token), *head, *owners]
            head = []
    return head, owners


def names_files(phrase: Sequence[Token]) -> bool:
    words = [token for token in phrase if token.text]
    plain = all(token.has("path", "file", "and", "punctuation", "determiner") for token in words)
    return plain and any(token.has("path") for token in words)


def _owning(owner: Sequence[Token], owned: Sequence[Token], placed: bool) -> str:
    """Only code and its faults are surely in the file: its tests and its docs are elsewhere."""
    if any(token.has(*_CHECKS) for token in owned):
        return "for"
    inside = any(t.has("code", "name", "quote", "declared", "fault", "problems") for t in owned)
    # "`a.json` の読み込み" is the work of other code, which "`a.py` の処理" is not.
    inside |= owner[-1].text.endswith(_SOURCES) and all(token.has("unknown") for token in owned)
    return "in" if names_files(owner) and inside and not placed else "of"
