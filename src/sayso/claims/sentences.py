"""Tokens as sentences of clauses, each marked with whether it reports anything."""

from collections.abc import Iterator, Sequence

from sayso.claims.clauses import Clause, Joint, Mood, Sentence, body, has_predicate, is_predicate
from sayso.claims.joints import cut_at_joints, is_opener, lacks_first_subjects
from sayso.claims.tags import any_has, has_pair, without
from sayso.claims.tokens import Token

_SENTENCE_ENDS = frozenset(".!?。！？")
_QUESTION_MARKS = frozenset("?？")
_LONGEST_SENTENCE = 300  # in tokens; the grammar's work grows faster than a sentence's length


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


def _sentence(tokens: Sequence[Token], question: bool) -> Sentence:
    clauses: list[Clause] = []
    conditional = question
    for joint, part in cut_at_joints(tokens):
        if joint in ("stop", "but") or (
            joint == "label" and has_pair(body(part)[:2], "self", "past")
        ):
            conditional = question
        if joint == "condition" and _opens(part, clauses):
            conditional = True
        mood = "unreal" if conditional else _mood(joint, part, clauses[-1] if clauses else None)
        clauses.append(Clause(tuple(part), joint, mood))
    return tuple(clauses)


def _opens(condition: list[Token], before: list[Clause]) -> bool:
    """ "If you merge, the job is added" is unreal throughout; "Added X when Y" only at its end."""
    told = any(has_predicate(clause.tokens) for clause in before)
    return not before or (condition[0].has("punctuation") and not told)


def _mood(joint: Joint, part: list[Token], before: Clause | None) -> Mood:
    words = without(body(part), "filler")
    if joint == "condition":
        return "unreal"
    # "To make room I moved it": what opens the clause is over once its subject comes.
    own = next((i for i, token in enumerate(words) if token.text.lower() in ("i", "i've")), 0)
    if not any_has(words[:own], "modal", "intend"):
        words = words[own:]
    if not words:
        return "report"
    head = next((i for i, token in enumerate(words) if is_predicate(token)), len(words))
    if any_has(words[: head + 1], "modal") or words[0].has("to", "you"):
        return "unreal"
    if _is_order(body(part)):
        return "unreal"
    if any_has(words[: head + 2], "need"):
        return "report" if any_has(words, "negation") else "unreal"
    if before is not None and (mood := _carried_on(joint, part, words[0], before)):
        return mood
    return "reason" if joint == "because" and not words[0].has("self") else "report"


def _is_order(words: Sequence[Token]) -> bool:
    """ "Now add the flag" is what an agent tells itself to do next."""
    if len(words) < 3 or words[0].text != "Now" or words[1].has("past", "weak"):
        return False
    return words[1].has("base") and words[1].has("change", "verify", "run")


def _carried_on(joint: Joint, part: list[Token], first: Token, before: Clause) -> Mood | None:
    """The mood that a clause takes from the one before it."""
    if joint == "and" and is_opener(before.tokens):
        return "report"
    if joint in ("and", "label") and not _starts_afresh(joint, part, first):
        if before.mood == "unreal" and (joint == "label" or not lacks_first_subjects(part)):
            return "unreal"
        if before.mood != "report" and joint == "and":
            return "reason"
    if before.mood == "unreal" and part[0].has("that") and not before.has("to"):
        return "unreal"  # "I couldn't confirm that …"
    return None


def _starts_afresh(joint: Joint, part: list[Token], first: Token) -> bool:
    """In "fixed it so that it holds, and pushed" the comma ends the reason."""
    deed = part[0].text == "," and first.has("act", "touch", "add")
    return first.has("self") or (first.has("past") and (joint == "label" or deed))
