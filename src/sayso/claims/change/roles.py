"""The part that each path, name or quotation plays beside a verb of change."""

from collections.abc import Sequence
from typing import Literal

from sayso.claims.tags import any_has, without
from sayso.claims.tokens import Token

# "object": what the verb is said of. "place": the file in which it was done. "result": the new
# name or place. "other": pointed to, compared with or merely described.
Role = Literal["object", "place", "result", "other"]

_LONGEST_OBJECT = 5  # words between a verb and its object
_LONGEST_PLACE = 3  # words between a preposition and its path
_VERBAL = ("past", "gerund", "be", "have", "that", "because", "look", "negation")


def roles_of(tokens: Sequence[Token], at: int, verb: str) -> dict[int, Role]:
    """The role of every mention, by its index. `at` is the verb's index, or -1 if it is implied."""
    return (_before(tokens, at, verb) if at > 0 else {}) | _after(tokens, at, verb)


def _named(token: Token) -> bool:
    return token.has("mention", "quote")


def _before(tokens: Sequence[Token], at: int, verb: str) -> dict[int, Role]:
    """In "`f` in a.py was removed" the subject is what the verb is said of."""
    roles: dict[int, Role] = {}
    role: Role = "place" if _is_active(tokens, at) else "object"
    for index, token in enumerate(tokens[:at]):
        if token.aside:
            roles.update({index: "other"} if _named(token) else {})
        elif _named(token):
            fits = token.has("path") or role == "object"
            roles[index] = role if fits else "other"
            if role == "object" and index + 1 < at and _qualifies(tokens, index, verb):
                roles[index] = "place" if token.has("path") else "other"
        elif token.has("preposition"):
            role = "place" if token.has("in") and role != "other" else "other"
    return roles


def _is_active(tokens: Sequence[Token], at: int) -> bool:
    if any_has(tokens[:at], "self") or tokens[at].has("present", "receiving"):
        return True
    has_object = any_has(tokens[at + 1 : at + 2], "determiner", "mention")
    return has_object and not tokens[at].has("resulting", "rename")


def _after(tokens: Sequence[Token], at: int, verb: str) -> dict[int, Role]:
    roles: dict[int, Role] = {}
    role = _first_role(tokens, at)
    distance = 0
    spent = False  # a verb or a pointer has intervened, so later paths are not this verb's
    turned = False
    listed: Role = "other"
    for index in range(at + 1, len(tokens)):
        token = tokens[index]
        if _named(token):
            reach = _LONGEST_OBJECT if role == "object" else _LONGEST_PLACE
            near = distance <= reach and not (spent or turned or token.aside)
            roles[index] = role if near else "other"
            misplaced = role == "place" and not token.has("path")
            # In "new `a` and `b` views" the noun is that of both.
            goes_on = listed == "object" and verb == "add" and tokens[index - 1].has("and")
            goes_on &= "_" in token.text and not token.has("path")
            goes_on &= not any_has(tokens[index + 1 : index + 2], "aspect", "coverage")
            qualifies = roles[index] == "object" and not goes_on and _qualifies(tokens, index, verb)
            if misplaced or qualifies:
                roles[index] = "other"
            if not token.aside:
                listed = roles[index]
                distance = (
                    _LONGEST_OBJECT + 1 if role != "object" or listed != "other" else distance
                )
        elif token.aside:
            continue
        elif (
            token.has("negation")
            and not token.has("preposition")
            and tokens[index - 1].has("punctuation", "but", "and")
        ):
            spent = True  # "changed a.py, not b.py"
        elif token.has("and") or token.text == ",":
            role, distance = (listed, 0) if listed != "other" else (role, distance)
        elif token.has("preposition", "arrow"):
            if token.has("of") and role == "place" and listed == "other":  # "to the top of a.md"
                distance = 0
                continue
            turned = _turns_away(tokens, at, index, verb) or (turned and not token.has("to"))
            spent |= _is_infinitive(tokens, index)
            role, distance, listed = _governed(token, verb, tokens[index - 1]), 0, "other"
            if at >= 0 and tokens[at].has("bringing"):
                role = "place" if _receives(tokens[at], token) else "other"
                turned = spent = False
        else:
            if distance > 1 and _is_another_verb(token, tokens[index - 1]):
                spent = True
            distance += not token.has("determiner", "filler", "punctuation")
            if token.has("pointer") and role == "object":
                distance = _LONGEST_OBJECT + 1
            spent |= token.has("comparison") and role != "object"
    return roles


def _is_another_verb(token: Token, before: Token) -> bool:
    noun = token.has("definition") or (before.has("mention") and token.has("base"))
    return token.has(*_VERBAL) and not (noun or before.has("determiner", "and"))


def _first_role(tokens: Sequence[Token], at: int) -> Role:
    """Some verbs hold their own preposition: "is no longer in", "became"."""
    if at < 0 or not tokens[at].has("in", "to", "bringing"):
        passive = at > 0 and tokens[at].has("rename") and tokens[at - 1].has("be")
        return "result" if passive else "object"
    return "place" if tokens[at].has("in") else "result" if tokens[at].has("to") else "other"


def _receives(verb: Token, preposition: Token) -> bool:
    """What is linked from a file, or copied into one, changes that file."""
    return (
        preposition.has("from", "in") if "link" in verb.text.lower() else preposition.text == "into"
    )


def _turns_away(tokens: Sequence[Token], at: int, index: int, verb: str) -> bool:
    """After "tests for" or "copied from", a path says where that other thing is."""
    if tokens[index].has("from"):
        return verb in ("add", "create")
    about = any_has(tokens[at:index], "tests", "coverage", "pointer")
    named = any_has(tokens[index + 1 : index + 3], "mention")
    return tokens[index].has("for", "of", "on") and (about or named)


def _is_infinitive(tokens: Sequence[Token], index: int) -> bool:
    after = without(tokens[index + 1 : index + 2], "determiner", "filler", "pronoun")
    return tokens[index].has("to") and any_has(after, "word")


def _governed(preposition: Token, verb: str, before: Token) -> Role:
    taken_from = verb == "remove" and preposition.has("from")
    if before.has("pointer") and not (preposition.has("in") or taken_from):
        return "other"
    if preposition.has("to", "arrow"):
        if verb in ("rename", "move"):
            return "result"
        put = verb == "add" or preposition.text == "into" or before.has("changes", "change")
        return "place" if put else "other"
    if preposition.has("from"):
        return "place" if verb == "remove" else "object" if verb == "rename" else "other"
    return "place" if preposition.has("in") else "other"


def _qualifies(tokens: Sequence[Token], index: int, verb: str) -> bool:
    """Whether the name only says which thing is meant: "the `timeout` handling"."""
    name, after = tokens[index], tokens[index + 1] if index + 1 < len(tokens) else None
    if after is None or after.aside or (name.has("quote") and " " in name.text):
        return False
    if any_has(tokens[max(index - 2, 0) : index], "number") and after.text.endswith("s"):
        return not name.has("path")  # "3 new `Status` values"
    if index > 0 and tokens[index - 1].has("indefinite", "new") and not name.has("path"):
        return False  # "a `retry` target" names the target itself, whatever the noun
    if after.text in ("'", "’"):
        return True
    ahead = [token for token in tokens[index + 1 : index + 3] if token.has("word")]
    placed = any_has(tokens[index + 1 :], "path")
    if verb == "remove" and (placed or not name.has("path")):
        return any_has(ahead, "aspect")
    if after.has("pointer"):
        return True
    kind, reach = ("file", 1) if name.has("path") else ("definition", 2)
    if any_has(ahead[:reach], kind):
        return False
    grammar = ("preposition", "and", "or", "filler", "be", "have", "past", "gerund", "unchanged")
    return after.has("word") and not after.has(
        *grammar, "determiner", "that", "negation", "earlier"
    )
