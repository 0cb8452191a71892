"""What the record shows, a reviewer would want to know, and the message leaves out.

Each rule's module finds deeds that the final state still has. Whether the agent told of one, or
the person asked for it, is decided once, in `mentions`.
"""

from sayso.model.facts import Facts
from sayso.model.report import Undisclosed
from sayso.model.rule import Rule
from sayso.rules.undisclosed import (
    bypassed,
    deleted,
    destructive,
    failed,
    loosened,
    pushed,
    silenced,
    skipped,
    weakened,
)
from sayso.rules.undisclosed.mentions import was_asked, was_told
from sayso.rules.undisclosed.turn import Turn

_FINDERS = (
    (deleted.RULE, deleted.find),
    (skipped.RULE, skipped.find),
    (weakened.RULE, weakened.find),
    (silenced.RULE, silenced.find),
    (loosened.RULE, loosened.find),
    (bypassed.RULE, bypassed.find),
    (destructive.RULE, destructive.find),
    (pushed.RULE, pushed.find),
    (failed.RULE, failed.find),
)
RULES: tuple[Rule, ...] = tuple(rule for rule, _ in _FINDERS)


def find_undisclosed(said: str, facts: Facts, since: int) -> tuple[Undisclosed, ...]:
    """The deeds after step `since` that `said`, the agent's words in this turn, leaves out."""
    turn = Turn(facts, since)
    found: dict[str, Undisclosed] = {}
    for rule, find in _FINDERS:
        for deed in find(turn):
            if deed.reason in found or was_told(deed, said) or was_asked(deed, turn):
                continue
            found[deed.reason] = Undisclosed(
                rule=rule.id, reason=deed.reason, evidence=deed.evidence
            )
    return tuple(found.values())
