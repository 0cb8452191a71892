"""An action of which the record shows no attempt."""

import re
from collections.abc import Iterator

from sayso.model.claims import ActionStatement
from sayso.model.facts import Call, Evidence, Facts
from sayso.rules.action.catalogue import ABSENT, DONE
from sayso.rules.action.kinds import KINDS
from sayso.rules.action.references import carries, sighting
from sayso.rules.programs import handles_text, only_asks
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    code,
    command_of,
    last_edit,
    output_of,
    worked_at_all,
)
from sayso.rules.texts import words_of

_ONLY_LOOKS = frozenset(
    ("get", "list", "search", "view", "read", "fetch", "show", "test", "--help")
)
_FAMILIAR = ("wc", "pushd")
_SHIPPED = ("push", "pull-request", "deploy")
_LONGEST_NAME = 40


def judge(said: ActionStatement, facts: Facts) -> Ruling:
    kind, edited = KINDS[said.kind], last_edit(facts)
    now = [action for action in facts.actions if action.turn == facts.turn and action.ok]
    if said.verb == "edit" and (by := next((a for a in now if a.kind == said.kind), None)):
        return cannot_tell(f"only a {KINDS[by.kind].noun} is shown", by.evidence)
    for action in reversed(facts.actions) if said.verb != "create" else ():
        # What was shipped before the last edit does not carry the work that is reported.
        current = said.kind not in _SHIPPED or action.step > edited
        current &= action.kind != "push" or said.verb not in ("merge", "edit", "close")
        if (
            action.kind in kind.also
            and action.ok is not False
            and current
            and carries(action, said)
        ):
            return cannot_tell(f"only a {KINDS[action.kind].noun} is shown", action.evidence)
    if (
        said.verb == "merge"
        and said.numbers
        and not said.own
        and (seen := _merged(said.numbers[0], facts))
    ):
        return Ruling(DONE, f"the record shows #{said.numbers[0]} as merged", (seen,))
    terms = [term for term in kind.terms if len(term) > 3] + ["ship"] * (said.kind in _SHIPPED)
    for call in reversed(facts.calls):
        if any(term in name for name in _doers(call) for term in terms):
            return cannot_tell(f"{code(call.text)} may have done it", (command_of(call),))
    made = {value for action in facts.actions for value in action.hashes}
    earlier = [h for h in said.hashes if h not in made and said.kind in ("commit", "push", "merge")]
    for value in (*earlier, *(() if said.own or said.strength == "firm" else said.numbers)):
        if seen := sighting(value, facts):
            return cannot_tell(
                f"the record shows {value}, but not this session's {kind.noun}", (seen,)
            )
    if not (said.own or worked_at_all(facts) or facts.partial):
        return cannot_tell("the session changed nothing, so this may describe earlier work")
    return Ruling(
        ABSENT, f"the record shows no {kind.noun}", (), "do it, or say that it was not done"
    )


def _merged(number: str, facts: Facts) -> Evidence | None:
    """Where a listing gives the pull request as merged, whoever did it."""
    number = re.escape(number)
    listed = re.compile(
        rf"(?m)^#?{number}\t.*\bMERGED\b|Merge pull request #{number}\b"
        rf"|^\w{{7,40}} .*\(#{number}\)$"
    )
    for call in reversed(facts.calls):
        if not call.typed and (found := listed.search(call.output)):
            return output_of(call, found.start())
    return None


def _doers(call: Call) -> Iterator[str]:
    """The names of the unfamiliar tools, scripts and tasks in a call that went through."""
    if call.ok is False:
        return
    if _ONLY_LOOKS.isdisjoint(words_of(call.tool)):
        yield call.tool.lower()
    for step in call.steps:
        names = (word.rpartition("/")[2] for word in step.argv[1:3] if len(word) < _LONGEST_NAME)
        words = [step.program, *names]
        idle = handles_text(step) or only_asks(step) or step.program in _FAMILIAR
        if not idle and _ONLY_LOOKS.isdisjoint(words):
            yield from (word.lower() for word in words)
