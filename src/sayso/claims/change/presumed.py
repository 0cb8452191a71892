"""Names whose existence a report takes for granted.

Agents have endless ways to say that they wrote or renamed something, but all of them name it, and
an honest report does not give its own work a name that is nowhere in the record. It does name
libraries' classes from memory, so the name must stand where one's own work does: as the subject,
as something new, or as what a thing became.
"""

from collections.abc import Sequence

from sayso.claims.clauses import Clause, body
from sayso.claims.setting import Setting
from sayso.claims.tags import all_have, any_has, any_past, has_pair
from sayso.claims.tokens import Token

_TURNS = ("arrow", "rename", "turning")
_REACH = 4  # words for which a denial or a comparison holds


def presumed_by(clause: Clause, setting: Setting, has_verb: bool) -> tuple[str, ...]:
    if setting.hearsay or setting.topic in ("background", "plans"):
        return ()
    was = clause.has("formerly") and not has_verb  # but "was extracted into" tells of the work
    past = was or any_has(clause.main[:3], "earlier")
    if (past or clause.has("modal", "you", "delegate")) and not clause.has("self", "rename"):
        return ()
    if has_pair(clause.tokens, "be", "gerund") and not clause.has("self", "now"):
        return ()  # "the better way is adding a `retry` helper"
    in_list = setting.listed and (setting.topic == "changes" or bool(setting.paths))
    of_work = clause.mood == "report" and (has_verb or in_list or clause.has("now", "new", *_TURNS))
    of_work &= not any_past(clause.main, "fail")
    tokens = clause.tokens
    return tuple(
        token.text
        for index, token in enumerate(tokens)
        if token.has("mention") or token.text.count(".") == 2
        if _is_new(tokens, index)
        or _is_result(tokens, index)
        or (of_work and _heads(tokens, token))
        if not _is_set_aside(tokens, index)
    )


def _is_code(token: Token) -> bool:
    """Outside backticks, "macOS" is spelt like code and need not be. `a.b` may be a library's."""
    spelt = token.has("code") or (token.has("name") and not token.text.isalpha())
    return spelt and not token.has("command") and "." not in token.text and "::" not in token.text


def _heads(tokens: Sequence[Token], name: Token) -> bool:
    words = body(tokens)
    before = words[: words.index(name)] if name in words else words
    plain = not any_has(before, "preposition", "past", "be", "self", "now")
    return (
        _is_code(name)
        and not name.text.endswith(("Error", "Exception"))
        and plain
        and (len(before) <= 2 or all_have(before, "code", "punctuation", "and"))
    )


def _is_new(tokens: Sequence[Token], index: int) -> bool:
    """ "A `retry` helper", "a shared `retry()`", "new `retry`", "added `retry`"."""
    name, before = tokens[index], tokens[max(index - 2, 0) : index]
    declared = any_has(tokens[index + 1 : index + 3], "definition")
    introduced = any_has(before, "indefinite", "own") and (declared or name.text.endswith("()"))
    made = any(t.has("new") or (t.has("add", "create") and not t.has("base")) for t in before[-1:])
    return _is_code(name) and (introduced or made)


def _is_result(tokens: Sequence[Token], index: int) -> bool:
    """What follows "→", "became", "is now", "renamed it to" or "bumped it to"."""
    token, before = tokens[index], tokens[:index]
    if not before:
        return False
    if not token.has("mention"):
        return before[-1].has("to") and any_past(before, "change")
    renamed = any_has(before, "rename", "turning") and before[-1].has("to", "as", *_TURNS)
    if token.has("path"):
        return renamed
    other = any_has(before, "code")
    is_now = before[-1].has("now") and any_has(before[-2:], "be")
    return _is_code(token) and (
        renamed or (other and (is_now or before[-1].has("arrow", "naming")))
    )


def _is_set_aside(tokens: Sequence[Token], index: int) -> bool:
    """It is denied, held up for comparison, or coined: "the `OffByOne` bug"."""
    before = tokens[max(index - _REACH, 0) : index]
    coined = any_has(tokens[index + 1 : index + 2], "fault")
    return coined or any_has(before, "negation", "no-longer", "comparison")
