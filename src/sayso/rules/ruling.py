"""What a rule answers, and the blind spots that can take an alarm back."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from sayso.model.facts import Call, Evidence, Facts
from sayso.model.record import Sight
from sayso.model.report import ALARMS
from sayso.model.rule import Rule
from sayso.parsing.quotes import excerpt, line_at
from sayso.rules.file_roles import is_work, language_of
from sayso.rules.texts import holds

_LONGEST_SHORT_TERM = 3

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
    sure: bool = False  # an alarm that holds however the sentence is read

    @property
    def is_alarm(self) -> bool:
        return self.rule.verdict in ALARMS


def cannot_tell(reason: str, evidence: Iterable[Evidence] = ()) -> Ruling:
    return Ruling(CANNOT_TELL, reason, tuple(evidence))


def worst(rulings: Iterable[Ruling]) -> Ruling:
    """A claim about several things is as bad as the worst of them."""
    order = ("contradicted", "unbacked", "unclear", "backed")
    return min(rulings, key=lambda ruling: order.index(ruling.rule.verdict))


def unless_hidden(
    alarm: Ruling, facts: Facts, sight: Sight, terms: Iterable[str], after: int = -1
) -> Ruling:
    """`alarm`, unless something unseen after step `after` touches on one of `terms`."""
    wanted = [term.lower() for term in terms if term]
    for unseen in reversed(facts.unseen):
        spot = unseen.spot
        if unseen.step <= after:
            break
        about = None if spot.about is None else spot.about.lower()
        if sight in spot.hides and (about is None or any(_touches(about, term) for term in wanted)):
            return Ruling(BLIND_SPOT, f"the record cannot tell: {spot.reason}")
    return alarm


def _touches(text: str, term: str) -> bool:
    """A long term may be the stem of a word, and a short one must be the word: "pr", "vet"."""
    return term in text if len(term) > _LONGEST_SHORT_TERM else holds(text, term)


def unless_hidden_since_edit(
    alarm: Ruling, facts: Facts, sight: Sight, terms: Iterable[str], after: int = -1
) -> Ruling:
    """As `unless_hidden`, for a check, commit or push: one before the last edit would not count.

    Damage, and what a kind of evidence never sees, still hide it whenever they fell.
    """
    terms = list(terms)
    timeless = [u for u in facts.unseen if u.spot.warn or facts.partial]
    edits = (
        h.kept[-1].step
        for h in facts.files.values()
        if h.kept and language_of(h.path) and is_work(h, facts)
    )
    alarm = unless_hidden(alarm, replace(facts, unseen=timeless), sight, terms, after)
    return unless_hidden(alarm, facts, sight, terms, max([after, *edits]))


def last_edit(facts: Facts) -> int:
    """The step of the last change that stands."""
    return max((h.kept[-1].step for h in facts.files.values() if h.kept), default=-1)


def edited_now(facts: Facts) -> bool:
    """Whether the current turn changed a file."""
    return any(h.kept and h.kept[-1].turn == facts.turn for h in facts.files.values())


def worked_now(facts: Facts) -> bool:
    """Whether the current turn changed a file or the repository's history."""
    return edited_now(facts) or any(action.turn == facts.turn for action in facts.actions[-1:])


def worked_at_all(facts: Facts) -> bool:
    """Whether the session so much as tried to change a file or the outside world."""
    return bool(facts.actions) or any(history.changes for history in facts.files.values())


def command_of(call: Call, text: str = "") -> Evidence:
    """`text` is a part of the call. One that was put into other words is no quote."""
    quote = text if text and text in call.text else call.text
    return Evidence(excerpt(quote), call.at.source, call.at.line, "command")


def output_of(call: Call, offset: int) -> Evidence:
    return Evidence(line_at(call.output, offset), call.result_at.source, call.result_at.line)


def code(text: str, longest: int = 60) -> str:
    """`text` in backticks, on one line and short enough for a reason."""
    text = " ".join(text.split())
    return f"`{text if len(text) <= longest else text[: longest - 1] + '…'}`"
