"""Tokens as sentences of clauses, each marked with whether it reports anything."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from sayso.claims.tokens import Token

# How a clause is tied to the one before it. "label" follows a colon, a dash or a table's cell.
Joint = Literal["start", "and", "but", "stop", "label", "because", "condition"]
# "report": asserted. "reason": asserted in passing, as a cause or a description. "unreal": a
# plan, question, condition or piece of advice.
Mood = Literal["report", "reason", "unreal"]

_PUNCTUATION: dict[str, Joint] = {
    **dict.fromkeys((",", "、", "，"), "and"),
    **dict.fromkeys((";", "；", "·", "•"), "stop"),
    **dict.fromkeys((":", "：", "—", "–", "--", "-", "|"), "label"),
}
_JOINING = frozenset(("punctuation", "arrow", "that", "condition", "because", "but", "and"))
_SENTENCE_ENDS = frozenset(".!?。！？")
_QUESTION_MARKS = frozenset("?？")
_LONGEST_SENTENCE = 300  # in tokens; the grammar's work grows faster than a sentence's length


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
_Segment = tuple[Joint, list[Token]]


def read_sentences(tokens: Sequence[Token]) -> Iterator[Sentence]:
    first = 0
    for index, token in enumerate(tokens):
        ends = token.text in _SENTENCE_ENDS and token.has("punctuation") and not token.aside
        abbreviated = index > 0 and tokens[index - 1].text in ("e.g", "i.e", "vs", "etc")
        if (ends and not abbreviated) or index - first > _LONGEST_SENTENCE:
            yield _sentence(tokens[first:index], token.text in _QUESTION_MARKS)
            first = index + 1
    if first < len(tokens):
        yield _sentence(tokens[first:], False)


def tags_of(tokens: Sequence[Token]) -> set[str]:
    """To ask many things of them at the cost of one."""
    return set[str]().union(*[token.tags for token in tokens])


def span_of(tokens: Sequence[Token]) -> tuple[int, int]:
    """All the tokens that say something. Those of a translated clause are not in text order."""
    told = [t for t in tokens if not t.has("punctuation") or t.text in ("(", ")")] or tokens
    return min(token.start for token in told), max(token.end for token in told)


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
    return bool(main) and main[0].has("gerund", "negation", "new")


def _sentence(tokens: Sequence[Token], question: bool) -> Sentence:
    clauses: list[Clause] = []
    conditional = question
    for joint, part in _joined(list(_segments(tokens))):
        if joint == "stop" or (joint == "but" and not question):
            conditional = question
        # "If you merge, the job is added" is unreal throughout; "Added X when Y" only at its end.
        opens = not clauses or (part[0].has("punctuation") and _opens(clauses))
        conditional |= joint == "condition" and opens
        before = clauses[-1] if clauses else None
        mood = "unreal" if conditional else _mood(joint, part, before)
        clauses.append(Clause(tuple(part), joint, mood))
    return tuple(clauses)


def _opens(clauses: list[Clause]) -> bool:
    return not any(has_predicate(clause.tokens) for clause in clauses)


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
    if token.tags.isdisjoint(_JOINING) or (
        token.text == "then" and index > 0 and tokens[index - 1].has("self", "have", "be")
    ):
        return None
    if token.has("punctuation") and token.text in _PUNCTUATION:
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        tight = following is not None and following.start == token.end
        return None if tight and token.text in "-–:" else _PUNCTUATION[token.text]
    if token.has("arrow") and index and tokens[index - 1].has("path", "command"):
        # "a.py → `f` dropped" is a label, where "a.py → b.py" is a move.
        return (
            None
            if any(t.has("path", "command") for t in tokens[index + 1 : index + 2])
            else "label"
        )
    if token.has("that"):
        verified = index > 0 and tokens[index - 1].has("verify") and tokens[index - 1].has("past")
        relative = index > 0 and not tokens[index - 1].has(
            "preposition", "past", "and", "but", "filler"
        )
        return "because" if relative and not verified else None
    ahead = tokens[index + 1 : index + 3]
    if token.has("after") and len(ahead) > 1 and ahead[0].has("pronoun", "be", "you"):
        if ahead[1].has("punctuation") or ahead[0].has("determiner"):
            return None  # "after it,", "after this fix"
        return "condition"  # "after it's merged"
    if token.has("after") and not any(
        t.has("gerund", "self") for t in tokens[index + 1 : index + 2]
    ):
        return None
    for joint in ("condition", "because", "but", "and"):
        if token.has(joint):
            return joint
    return None


def body(tokens: Sequence[Token]) -> list[Token]:
    """The tokens outside brackets, less the joints and marks that open them."""
    main = [token for token in tokens if not token.aside]
    opening = ("punctuation", "and", "but", "because", "condition", "that")
    for first, token in enumerate(main):
        if token.tags.isdisjoint(opening):
            return main[first:]
    return []


def _joined(segments: list[_Segment]) -> Iterator[_Segment]:
    """Give each segment without a verb to the clause whose list of objects or subjects it is in."""
    clause: _Segment | None = None
    waiting: list[_Segment] = []
    for joint, part in [*segments, ("stop", [])]:
        if joint == "and" and not has_predicate(part):
            waiting.append((joint, part))
            continue
        listed = [token for _, tokens in waiting for token in tokens]
        if clause and joint == "and" and _lacks_first_subjects(part):
            if not has_predicate(clause[1]) and not _is_opener(clause[1]):
                clause, waiting = (clause[0], [*clause[1], *listed, *part]), []
                continue
            if listed and _takes_no_objects(clause[1]):
                part, listed = [*listed, *part], []
        if clause:
            yield clause[0], [*clause[1], *listed]
        clause, waiting = (joint, part), []


def _is_opener(part: Sequence[Token]) -> bool:
    """ "To avoid that," and "On CI," lead up to a clause and are not its subject."""
    return not has_predicate(part) and any(token.has("preposition") for token in body(part)[:1])


def _lacks_first_subjects(part: list[Token]) -> bool:
    words = [token for token in body(part) if not token.has("filler")]
    return bool(words) and not is_predicate(words[0]) and not words[0].has("self", "gerund", "you")


def _takes_no_objects(part: list[Token]) -> bool:
    words = [token for token in body(part) if not token.has("filler")]
    return bool(words) and is_predicate(words[-1])


def _mood(joint: Joint, part: list[Token], before: Clause | None) -> Mood:
    words = [token for token in body(part) if not token.has("filler")]
    if joint == "condition":
        return "unreal"
    # "To make room I moved it": what opens the clause is over once its subject comes.
    own = next((i for i, token in enumerate(words) if token.text.lower() in ("i", "i've")), 0)
    if not any(token.has("modal", "intend") for token in words[:own]):
        words = words[own:]
    if not words:
        return "report"
    head = next((i for i, token in enumerate(words) if is_predicate(token)), len(words))
    opening = words[: head + 1]
    if any(token.has("modal") for token in opening) or words[0].has("to", "you"):
        return "unreal"
    if any(token.has("need") for token in words[: head + 2]):
        return "report" if any(token.has("negation") for token in words) else "unreal"
    if before is not None and joint == "and" and _is_opener(before.tokens):
        return "report"
    restarts = words[0].has("self") or (joint == "label" and words[0].has("past"))
    # "Fixed it so that it holds, and pushed": the comma ends the reason.
    restarts |= part[0].text == "," and words[0].has("past") and words[0].has("act", "touch", "add")
    if before is not None and joint in ("and", "label") and not restarts:
        if before.mood == "unreal" and (joint == "label" or not _lacks_first_subjects(part)):
            return "unreal"
        if before.mood != "report" and joint == "and":
            return "reason"
    if (
        before is not None
        and before.mood == "unreal"
        and part[0].has("that")
        and not before.has("to")
    ):
        return "unreal"  # "I couldn't confirm that …"
    return "reason" if joint == "because" and not words[0].has("self") else "report"
