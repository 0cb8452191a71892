"""Changes told without a verb of change: a name under "Removed:", "`f` now returns …"."""

from collections.abc import Sequence
from itertools import pairwise

from sayso.claims.change.roles import Role, roles_of
from sayso.claims.change.statements import Reading
from sayso.claims.change.verb import kind_named
from sayso.claims.clauses import Clause, body, has_predicate
from sayso.claims.setting import Setting
from sayso.claims.tags import all_have, any_has, any_past, has_pair
from sayso.claims.tokens import Token
from sayso.model.claims import ChangeVerb, Strength


def read_verbless(clause: Clause, setting: Setting) -> Reading | None:
    tokens, words = clause.tokens, body(clause.tokens)
    if not words or _is_something_else(clause, words, setting):
        return None
    bare = words[0].has("mention") and not has_predicate(tokens)
    told = setting.topic == "changes" and not setting.hearsay
    after_colon = clause.joint == "label" and words[0].has("path") and len(setting.lead) < 4
    if bare and setting.verb is not None and after_colon:
        verb = kind_named(setting.verb)  # "Also updated: a.py"
        return Reading(verb, roles_of(tokens, -1, verb), "loose" if setting.hearsay else "firm")
    named = bare or (has_pair(words[:2], "determiner", "mention") and not has_predicate(tokens))
    if named and setting.verb is not None and setting.listed and clause.joint == "start":
        verb = kind_named(setting.verb)
        if verb in ("remove", "rename"):  # the heading's verb, as if it stood here
            # "The `total` wrapper" is something around `total`.
            itself = all_have(words, "determiner", "mention", "declared", "in", "import")
            plain = (bare and len(words) <= 3 and not any_has(words, "pointer")) or itself
            return Reading(verb, roles_of(tokens, -1, verb), "firm" if plain else "faint")
    if has_pair(words[:2], "path", "arrow") and has_pair(words[1:3], "arrow", "path") and bare:
        return Reading("move", roles_of(tokens, -1, "move"), "faint")  # or a flow of calls
    if clause.joint == "label" and _is_of_its_label(words, setting):
        roles: dict[int, Role] = {i: "other" for i, t in enumerate(tokens) if t.has("mention")}
        sure = clause.mood == "report" and not any_has(tokens, "negation", "unchanged")
        return Reading("update", roles, "firm" if sure and told else "faint")
    strength = _strength(clause, words, setting, bare and told)
    if strength is None:
        return None
    roles = {
        index: "object"
        if token in (words[0], _now_differs(words)) or (token.has("path") and strength != "firm")
        else "other"
        for index, token in enumerate(tokens)
        if token.has("mention", "quote")
    }
    if not roles and not (setting.paths and told and clause.joint == "start"):
        return None
    return Reading(_verb(tokens, setting, bare), roles, strength)


def _is_something_else(clause: Clause, words: Sequence[Token], setting: Setting) -> bool:
    """A check, a look at something, or a denial."""
    if setting.topic == "background" or words[0].has("keep"):
        return True
    if setting.topic == "checks" and clause.has("command", "pass", "fail"):
        return True
    if words[0].has("command", "tool") and not clause.has("now"):
        return True
    checked = any_past(words, "pass", "fail", "run", "verify")
    checked |= has_pair(words[:2], "path", "pass") and not any_has(words[2:4], "code")
    pushed = any_has(words, "remote") and clause.has("on")
    looked = any_past(words[:3], "look")
    kept = words[-1].has("unchanged")
    return (
        checked
        or pushed
        or looked
        or kept
        or any_has(words[:4], "negation", "unchanged", "already")
    )


def _strength(
    clause: Clause, words: Sequence[Token], setting: Setting, announced: bool
) -> Strength | None:
    hedged = any_has(clause.tokens, "negation", "unchanged", "already", "modal", "look")
    heads = words[0].has("path") and setting.listed and clause.joint == "start"
    if heads and announced and not hedged:
        return "firm"
    if _now_differs(words) is not None and not clause.has("modal"):
        return "loose" if setting.hearsay or clause.mood == "reason" else "firm"
    marked = setting.listed or clause.joint == "label" or clause.has("now", "no-longer", "arrow")
    names_file = clause.mood == "report" and any_has(clause.tokens, "path")
    return "faint" if marked or names_file else None


def _now_differs(words: Sequence[Token]) -> Token | None:
    """The file of "a.py now retries" or "the docs in a.md no longer say so"."""
    for index, (path, turn) in enumerate(pairwise(words[:8])):
        if path.has("path") and (index < 3 or words[index - 1].has("in")):
            opening = any_has(words[:index], "past", "be", "have", "comparison")
            if _acts_anew(turn, words[index + 2 :]) and not opening:
                return path
    return None


def _is_of_its_label(words: Sequence[Token], setting: Setting) -> bool:
    """ "a.py: now retries"."""
    label = body(setting.lead)
    plain = len(label) == 1 and label[0].has("path") and not setting.hearsay
    now = words[0].text.lower() == "now" and any(t.text.endswith("s") for t in words[1:2])
    return plain and now and _acts_anew(words[0], words[1:])


def _acts_anew(turn: Token, rest: Sequence[Token]) -> bool:
    # A test passes, and a page loads, because of a change to another file.
    if len(rest) < 2 or rest[0].has("pass", "fail", "be", "past", "run", "benefit"):
        return False
    return turn.text.lower() == "now" or (
        turn.has("no-longer") and rest[1].has("mention", "determiner")
    )


def _verb(tokens: Sequence[Token], setting: Setting, bare: bool) -> ChangeVerb:
    if any(token.has("new") and token.aside for token in tokens[:4]):
        return "create"
    return kind_named(setting.verb) if bare and setting.verb is not None else "update"
