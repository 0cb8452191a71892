"""Something tried by hand: a command after the last edit shows it, or nothing could have."""

from collections.abc import Iterator

from sayso.model.claims import CheckStatement
from sayso.model.facts import Call, Facts
from sayso.model.lazy import regex
from sayso.parsing.quotes import line_at
from sayso.rules.check.catalogue import NOT_RUN, SHOWN
from sayso.rules.check.terms import terms_of
from sayso.rules.programs import may_try
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    code,
    command_of,
    edited_now,
    last_edit,
    output_of,
    unless_hidden_since_edit,
)
from sayso.rules.texts import find, holds

_SHOW_FILES = frozenset(("echo", "printf", "cat", "sed", "nl"))
_ONLY_PARSE = (("bash", "-n"), ("sh", "-n"), ("node", "--check"))
_TROUBLE = regex(r"(?i)error|expected|fail")
_ANY_WAY = regex(r"(?i)reproduc|locally|\btemp(?:orary)?\b|throwaway")
_SHORTEST_SIGHT = 3


def judge(said: CheckStatement, facts: Facts) -> Ruling:
    if ruling := _seen(said, facts) if said.seen else _by_its_names(said, facts):
        return ruling
    since = facts.turn if edited_now(facts) else 0
    # "Verified" and "ran it locally" may mean by the tests, where "replayed it by hand" may not.
    by_hand = said.outcome == "ran" and not _ANY_WAY.search(said.text)
    checks = {run.step for run in facts.runs if run.kind != "other" and by_hand}
    if facts.partial or any(may_try(call, checks) for call in facts.calls if call.turn >= since):
        return cannot_tell("no command can be tied to this")
    reason = "nothing that ran could have tried it"
    alarm = Ruling(NOT_RUN, reason, (), "try it, or say that it was not tried")
    return unless_hidden_since_edit(alarm, facts, "checks", terms_of(said))


def _latest(facts: Facts) -> Iterator[Call]:
    """This turn's finished calls since the last edit, the latest first."""
    edited = last_edit(facts)
    for call in reversed(facts.calls):
        if call.step < edited or call.turn < facts.turn:
            return
        if call.progress == "done":
            yield call


def _by_its_names(said: CheckStatement, facts: Facts) -> Ruling | None:
    """ "Confirmed that `a.json` is ignored": a command looked at it."""
    for call in (call for call in _latest(facts) if call.ok and said.scope):
        for step in call.steps:
            idle = step.program in _SHOW_FILES or step.argv[:2] in _ONLY_PARSE
            if not idle and all(holds(step.text, name) for name in said.scope):
                reason = f"{code(step.text)} ran on it; what that proves is not judged"
                return Ruling(SHOWN, reason, (command_of(call, step.text),))
    return None


def _seen(said: CheckStatement, facts: Facts) -> Ruling | None:
    """A program printed all that the claim quotes, and was not merely told it."""
    for call in _latest(facts):
        printed = [t for t in said.seen if _shows(call.output, t) and t not in call.text]
        given = all(text in call.output or text in call.text for text in said.seen)
        telling = next((text for text in printed if len(text) >= _SHORTEST_SIGHT), "")
        if telling and given and not call.typed and may_try(call):
            evidence = (command_of(call), output_of(call, find(telling, call.output)))
            return Ruling(SHOWN, f"the output shows {code(telling)}", evidence)
    return None


def _shows(output: str, text: str) -> bool:
    """A bare number may be any number, and an error may quote what it wanted to see."""
    at = find(text, output)
    if at < 0 or text not in output or text.isdigit():
        return False
    return bool(_TROUBLE.search(text)) or not _TROUBLE.search(line_at(output, at))
