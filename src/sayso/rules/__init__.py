"""Verdicts, as pure functions of a statement and the facts."""

from collections.abc import Mapping
from typing import assert_never

from sayso.model.claims import (
    ActionStatement,
    ChangeStatement,
    CheckStatement,
    FigureStatement,
    Statement,
)
from sayso.model.facts import Facts
from sayso.model.report import ALARMS, Claim, ClaimKind, Finding
from sayso.model.rule import Rule
from sayso.rules import action, change, check, figure, manifest, ruling, undisclosed
from sayso.rules.ruling import LOOSE_WORDING, Ruling

RULES: Mapping[str, Rule] = {
    rule.id: rule
    for module in (check, change, action, figure, ruling, undisclosed, manifest)
    for rule in module.RULES
}


def judge(statement: Statement, facts: Facts) -> Finding | None:
    """The finding on a statement, or None where it turns out to be no claim."""
    kind, verb, target, answer = _rule_on(statement, facts)
    strength = "firm" if answer.sure and answer.is_alarm else statement.strength
    if answer.rule.verdict != "backed" and strength == "faint":
        return None
    if answer.rule is ruling.CANNOT_TELL and _is_in_passing(statement):
        return None
    if answer.rule.verdict in ALARMS and strength == "loose":
        answer = Ruling(LOOSE_WORDING, f"as worded it may mean something else, but {answer.reason}")
    verdict = answer.rule.verdict
    assert verdict != "undisclosed"
    return Finding(
        claim=Claim(kind=kind, verb=verb, target=target, text=statement.text, span=statement.span),
        verdict=verdict,
        standing=verdict in ALARMS,
        rule=answer.rule.id,
        reason=answer.reason,
        help=answer.help,
        evidence=tuple(dict.fromkeys(answer.evidence)),
    )


def _is_in_passing(said: Statement) -> bool:
    """A bare hash or count is a claim only where the record bears it out or rules it out."""
    if isinstance(said, FigureStatement):
        return not said.measured
    return isinstance(said, ActionStatement) and said.verb == "name"


def _rule_on(said: Statement, facts: Facts) -> tuple[ClaimKind, str, str, Ruling]:
    match said:
        case ChangeStatement():
            target = next(
                iter((*said.objects, *filter(None, [said.path]), *said.names)), said.group
            )
            return "change", said.verb, target, change.judge(said, facts)
        case CheckStatement():
            target = said.command or said.tool or said.subject
            return "check", said.outcome, target, check.judge(said, facts)
        case ActionStatement():
            target = next(iter((*said.hashes, *said.numbers, *said.names)), "")
            return "action", said.kind, target, action.judge(said, facts)
        case FigureStatement():
            return "figure", "measure", said.written, figure.judge(said, facts)
        case _:
            assert_never(said)
