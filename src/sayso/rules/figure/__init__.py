"""Claims that a number was observed. Digits that may agree by chance back nothing."""

from itertools import takewhile

from sayso.model.claims import FigureStatement
from sayso.model.facts import Facts
from sayso.rules.figure import counts, measures
from sayso.rules.figure.catalogue import RULES, UNMEASURED
from sayso.rules.ruling import Ruling, cannot_tell, edited_now, unless_hidden
from sayso.rules.texts import holds, stem

__all__ = ["RULES", "judge"]


def judge(said: FigureStatement, facts: Facts) -> Ruling:
    ruling = (counts.judge if said.quantity == "count" else measures.judge)(said, facts)
    if ruling.rule.verdict in ("backed", "unclear"):
        return ruling
    if facts.partial and (said.quantity == "count" or not ruling.evidence):
        return cannot_tell(f"the evidence given does not show {said.written}")
    if said.implied and not edited_now(facts):
        return cannot_tell(f"{said.written} may be an estimate")
    given = [request.text for request in facts.requests]
    given += [change.added for history in facts.files.values() for change in history.kept]
    written = (said.quantity != "count" or said.value > 20) and any(
        holds(text, said.written) for text in given
    )
    if written or (ruling.rule is UNMEASURED and measures.is_set(said, given)):
        return cannot_tell(
            f"{said.written} comes from a request or an edit, not from a measurement"
        )
    # The agent can know a number only from a text that it saw.
    digits = "".join(takewhile(lambda c: c in "0123456789.,", said.written))
    if ruling.evidence and said.noun and len(digits) < 3:  # it stands in any text by chance
        digits += f" {stem(said.noun)}"
    return unless_hidden(
        ruling, facts, "checks", [digits, *["coverage"] * (said.quantity == "coverage")]
    )
