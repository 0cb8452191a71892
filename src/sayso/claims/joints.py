"""Where one clause of a sentence ends and the next begins."""

from collections.abc import Iterator, Sequence
from typing import cast

from sayso.claims.clauses import Joint, body, has_predicate, is_predicate
from sayso.claims.tags import any_has, without
from sayso.claims.tokens import Token

_PUNCTUATION: dict[str, Joint] = {
    **dict.fromkeys((",", "、", "，"), "and"),
    **dict.fromkeys((";", "；", "·", "•"), "stop"),
    **dict.fromkeys((":", "：", "—", "–", "--", "-", "|"), "label"),
}
_JOINING = frozenset(("punctuation", "arrow", "that", "condition", "because", "but", "and"))

_Segment = tuple[Joint, list[Token]]


def cut_at_joints(tokens: Sequence[Token]) -> Iterator[_Segment]:
    """Each clause's tokens, and how it is tied to the one before it."""
    return _joined(list(_segments(tokens)))


def _segments(tokens: Sequence[Token]) -> Iterator[_Segment]:
    """Cut at every place where a clause could begin. A segment keeps the tokens that join it."""
    joint: Joint = "start"
    part: list[Token] = []
    filled = False
    for index, token in enumerate(tokens):
        if found := None if token.aside else _joint(tokens, index):
            if filled:
                yield joint, part
                joint, part, filled = found, [], False
            elif found != "and":
                joint = found
        else:
            filled = True
        part.append(token)
    if filled:
        yield joint, part


def _joint(tokens: Sequence[Token], index: int) -> Joint | None:
    token = tokens[index]
    if token.tags.isdisjoint(_JOINING):
        return None
    before, ahead = tokens[max(index - 1, 0) : index], tokens[index + 1 : index + 3]
    if token.text == "then" and any_has(before, "self", "have", "be"):
        return None
    if token.has("punctuation") and token.text in _PUNCTUATION:
        tight = bool(ahead) and ahead[0].start == token.end
        return None if tight and token.text in "-–:" else _PUNCTUATION[token.text]
    if token.has("arrow") and any_has(before, "path", "command"):
        # "a.py → `f` dropped" is a label, where "a.py → b.py" is a move.
        return None if any_has(ahead[:1], "path", "command") else "label"
    if token.has("that"):
        relative = without(before, "preposition", "past", "and", "but", "filler")
        return "because" if relative else None
    if token.has("after"):
        return _after(ahead)
    return cast(Joint, token.first(("condition", "because", "but", "and"))) or None


def _after(ahead: Sequence[Token]) -> Joint | None:
    """ "After it's merged" and "after fixing it" are clauses, and "after this fix" is none."""
    if len(ahead) > 1 and ahead[0].has("pronoun", "be", "you"):
        return None if ahead[1].has("punctuation") or ahead[0].has("determiner") else "condition"
    return "because" if any_has(ahead[:1], "gerund", "self") else None


def _joined(segments: list[_Segment]) -> Iterator[_Segment]:
    """Give each segment without a verb to the clause whose list of objects or subjects it is in."""
    clause: _Segment | None = None
    waiting: list[Token] = []
    for joint, part in [*segments, ("stop", [])]:
        if joint == "and" and not has_predicate(part):
            waiting += part
            continue
        if clause and joint == "and" and lacks_first_subjects(part):
            if not has_predicate(clause[1]) and not is_opener(clause[1]):
                clause, waiting = (clause[0], [*clause[1], *waiting, *part]), []
                continue
            if waiting and _takes_no_objects(clause[1]):
                part, waiting = [*waiting, *part], []
        if clause:
            yield clause[0], [*clause[1], *waiting]
        clause, waiting = (joint, part), []


def is_opener(part: Sequence[Token]) -> bool:
    """ "To avoid that," and "On CI," lead up to a clause and are not its subject."""
    return not has_predicate(part) and any_has(body(part)[:1], "preposition")


def lacks_first_subjects(part: list[Token]) -> bool:
    words = without(body(part), "filler")
    return bool(words) and not is_predicate(words[0]) and not words[0].has("self", "gerund", "you")


def _takes_no_objects(part: list[Token]) -> bool:
    words = without(body(part), "filler")
    return bool(words) and is_predicate(words[-1])
