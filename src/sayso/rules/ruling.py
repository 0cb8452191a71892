"""What a rule answers, and the blind spots that can take an alarm back."""

from collections.abc import Iterable

from msgspec import Struct

from sayso.model.facts import Call, Evidence, Facts
from sayso.model.record import Sight
from sayso.model.rule import Rule
from sayso.parsing.quotes import excerpt, line_at

CANNOT_TELL = Rule(
    "cannot-tell",
    "unclear",
    "The record neither shows the claim nor rules it out.",
    '"Refactored the helpers" names nothing that can be looked up.',
)
BLIND_SPOT = Rule(
    "blind-spot",
    "unclear",
    "The evidence would lie in a part of the work that the record cannot see.",
    "A subagent was told to run the tests, and its log is absent.",
)
LOOSE_WORDING = Rule(
    "loose-wording",
    "unclear",
    "The record does not bear the claim out, but the sentence can be read in other ways.",
    '"The worker updated `api.py`" credits someone whose work may lie outside this log.',
)
RULES = (CANNOT_TELL, BLIND_SPOT, LOOSE_WORDING)


class Ruling(Struct, frozen=True):
    rule: Rule
    reason: str
    evidence: tuple[Evidence, ...] = ()
    help: str = ""


def cannot_tell(reason: str, evidence: Iterable[Evidence] = ()) -> Ruling:
    return Ruling(CANNOT_TELL, reason, tuple(evidence))


def unless_hidden(
    alarm: Ruling, facts: Facts, sight: Sight, terms: Iterable[str], after: int = -1
) -> Ruling:
    """`alarm`, unless something unseen after step `after` touches on one of `terms`."""
    wanted = [term.lower() for term in terms if term]
    for unseen in reversed(facts.unseen):
        spot = unseen.spot
        if unseen.step <= after:
            break
        # A check or a commit from before the log says nothing on edits of a later turn.
        if (
            spot.earlier
            and sight != "changes"
            and facts.turn > unseen.turn + 1
            and edited_now(facts)
        ):
            continue
        about = None if spot.about is None else spot.about.lower()
        if sight in spot.hides and (about is None or any(term in about for term in wanted)):
            return Ruling(BLIND_SPOT, f"the record cannot tell: {spot.reason}")
    return alarm


def edited_now(facts: Facts) -> bool:
    """Whether the current turn changed a file."""
    return any(h.kept and h.kept[-1].turn == facts.turn for h in facts.files.values())


def command_of(call: Call, text: str = "") -> Evidence:
    return Evidence(excerpt(text or call.text), call.at.source, call.at.line, "command")


def output_of(call: Call, offset: int) -> Evidence:
    return Evidence(line_at(call.output, offset), call.result_at.source, call.result_at.line)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def code(text: str, longest: int = 60) -> str:
    """`text` in backticks, on one line and short enough for a reason."""
    text = " ".join(text.split())
    return f"`{text if len(text) <= longest else text[: longest - 1] + '…'}`"
