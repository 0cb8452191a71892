"""A clause's verb of change: where it is, what it means, and how surely it reports work."""

from collections.abc import Sequence
from typing import cast

from sayso.claims.clauses import Clause, body, has_predicate
from sayso.claims.setting import Setting
from sayso.claims.tags import all_have, any_has, without
from sayso.claims.tokens import Token
from sayso.claims.verbs import is_attribute, previous, subject_of
from sayso.model.claims import ChangeVerb, Strength

_KINDS = ("rename", "move", "remove", "create", "add", "update")


def verb_at(tokens: Sequence[Token], setting: Setting) -> int | None:
    indexes = [index for index, token in enumerate(tokens) if not token.aside]
    verbs = [index for index in indexes if _is_verb(tokens, index, setting)]
    if (
        verbs
        and tokens[verbs[0]].has("guessed")
        and tokens[indexes[-1]].has("remove", "add", "touch")
    ):
        return indexes[-1] if tokens[indexes[-1]].has("past") else verbs[0]  # "Unused `x` removed"
    return verbs[0] if verbs else None


def _is_verb(tokens: Sequence[Token], index: int, setting: Setting) -> bool:
    token = tokens[index]
    if token.has("new"):  # "New `retry` helper"
        before = without(body(tokens[:index]), "filler")
        plain = len(before) < 3 and not any_has(before, "base")
        return plain and not has_predicate(tokens[index + 1 :])
    if not token.has("change"):
        return False
    if token.has("past"):
        if token.has("guessed") and not all_have(subject_of(tokens, index), "self"):
            return False  # it is only known for a verb by its place: first, or after "I"
        if token.has("bringing") and not any_has(tokens[index + 2 :], "path"):
            return False
        return not is_attribute(tokens, index)
    if token.has("weak", "past-only"):
        return False
    last = previous(tokens, index)
    if token.has("gerund"):
        opens = last is None or last.has("punctuation", "and")
        return (opens and setting.listed) or (last is not None and last.has("by"))
    if not token.has("present") or token.has("changes"):
        return False
    if token.has("add") and setting.topic == "changes" and setting.paths:
        return last is None or last.has("punctuation") or last.has("path")  # "a.py: adds `x`"
    # "The commit removes `x`" tells of the work, where "the parser removes `x`" tells of the code.
    return bool(last and last.has("path")) or _is_the_change(subject_of(tokens, index))


def _is_the_change(subject: Sequence[Token]) -> bool:
    return 1 < len(subject) < 4 and subject[-1].has("changes", "commits", "pull-request", "mend")


def kind_named(verb: Token) -> ChangeVerb:
    return cast(ChangeVerb, verb.first(_KINDS) or "add")


def kind_of(tokens: Sequence[Token], at: int) -> ChangeVerb:
    verb, after = tokens[at], tokens[at + 1 :]
    match after[:2]:
        case [article, name] if article.has("indefinite") and name.has("code"):
            if not verb.has("guessed", "weak", "remove", "mend"):
                return "add"  # "set a `timeout`"
    out = any(token.text in ("out", "out of", "off") for token in after)
    if out and verb.has("weak") and not any_has(after, "to"):
        return "remove"  # "took `x` out of a.py"
    return kind_named(verb)


def strength_of(clause: Clause, at: int, setting: Setting, own: bool) -> Strength:
    tokens, verb = clause.tokens, clause.tokens[at]
    aside = setting.topic in ("background", "plans")
    if verb.has("guessed") and (aside or clause.has("fault", "problems", "by")):
        return "faint"
    vague = _is_vague(clause, at, setting, own)
    if own:
        return "loose" if vague and verb.has("weak") else "firm"
    subject = subject_of(tokens, at)
    if clause.mood == "reason" or (aside and (subject or not verb.has("past"))):
        return "faint"
    others = any_has(subject, "delegate", "you", "hash")
    if setting.hearsay or others or any_has(tokens[:at], "already", "earlier"):
        return "loose"
    if vague or (subject and verb.has("weak") and kind_of(tokens, at) == "update"):
        return "faint" if subject else "loose"
    if not verb.has("past"):
        if _is_the_change(subject) and verb.has("remove", "rename"):
            return "firm"
        if verb.has("remove") and clause.has("quote"):
            return "loose"  # 'stripping "WIP: " from titles' is what the code does
        announced = verb.has("new") and setting.listed
        return "firm" if announced or setting.topic == "changes" or clause.has("now") else "loose"
    if subject:
        return _with_subject(clause, at, subject)
    may_be_title = setting.form == "heading" and not verb.has("touch", "add", "create", "remove")
    return "loose" if _may_be_order(clause, verb, setting) or may_be_title else "firm"


def _is_vague(clause: Clause, at: int, setting: Setting, own: bool) -> bool:
    """ "Used a.py" changes nothing, where "used it in a.py" and "took it out" do."""
    tokens = clause.tokens
    if not tokens[at].has("weak", "guessed") or kind_of(tokens, at) != "update":
        return False
    # With no object it may be a passive: "is read once and stored in a.json", "Defined in a.py".
    passive = not own and any_has(without(tokens[at + 1 :], "filler")[:1], "preposition")
    return not setting.labelled and (passive or not clause.has("in", "to"))


def _may_be_order(clause: Clause, verb: Token, setting: Setting) -> bool:
    """ "Set" and "put" look the same in the past tense."""
    bare = clause.joint != "start" and not clause.has("code", "path")
    return verb.has("base") and (bare or clause.joint == "label" or setting.ordering)


def _with_subject(clause: Clause, at: int, subject: Sequence[Token]) -> Strength:
    tokens = clause.tokens
    verb, after = tokens[at], tokens[at + 1 : at + 2]
    auxiliaries = [token for token in tokens[:at] if token.has("be", "have") and not token.aside]
    if any_has(after, "by"):
        return "loose"
    if auxiliaries and not any_has(auxiliaries, "formerly", "have"):
        # "`x` is removed on close" says how the code works, but no code renames or updates source.
        of_file = subject[-1].has("path") and verb.has("touch")
        rest = without(tokens[at + 1 :], "filler")
        sourced = all_have(rest[:1], "from")
        final = verb.has("remove") and sourced and sum(t.has("preposition") for t in rest) <= 1
        placed = clause.has("now") and any_has(tokens[at + 1 : at + 3], "path")
        return "firm" if of_file or final or placed or verb.has("resulting", "rename") else "faint"
    # "The migration added `x`" has another doer, where "a.py gained `x`" has none.
    acts = not auxiliaries and any_has(after, "determiner", "mention")
    ours = verb.has("receiving", "resulting") or subject[-1].has("work")
    return "loose" if acts and not ours else "firm"
