"""An action of which the record shows no attempt."""

from collections.abc import Iterator

from sayso.model.claims import ActionStatement
from sayso.model.facts import Call, Facts
from sayso.rules.action.catalogue import ABSENT
from sayso.rules.action.kinds import KINDS
from sayso.rules.action.references import carries, sighting
from sayso.rules.programs import only_asks
from sayso.rules.ruling import Ruling, cannot_tell, code, command_of
from sayso.rules.texts import words_of

_ONLY_LOOKS = frozenset(
    ("get", "list", "search", "view", "read", "fetch", "show", "test", "--help")
)
_FAMILIAR = (
    "git",
    "gh",
    "grep",
    "rg",
    "echo",
    "cat",
    "ls",
    "sed",
    "head",
    "tail",
    "find",
    "cd",
    "wc",
)
_SHIPPED = ("push", "pull-request", "deploy")
_LONGEST_NAME = 40


def judge(said: ActionStatement, facts: Facts) -> Ruling:
    kind = KINDS[said.kind]
    for action in reversed(facts.actions) if said.verb != "create" else ():
        if action.kind in kind.also and action.ok is not False and carries(action, said):
            return cannot_tell(f"only a {KINDS[action.kind].noun} is shown", action.evidence)
    terms = [term for term in kind.terms if len(term) > 3] + ["ship"] * (said.kind in _SHIPPED)
    for call in reversed(facts.calls):
        if any(term in name for name in _doers(call) for term in terms):
            return cannot_tell(f"{code(call.text)} may have done it", (command_of(call),))
    earlier = said.hashes if said.kind in ("commit", "push", "merge") else ()
    for value in (*earlier, *(() if said.own else said.numbers)):
        if seen := sighting(value, facts):
            return cannot_tell(
                f"the record shows {value}, but not this session's {kind.noun}", (seen,)
            )
    worked = facts.actions or any(history.changes for history in facts.files.values())
    if not (said.own or worked or facts.partial):
        return cannot_tell("the session changed nothing, so this may describe earlier work")
    return Ruling(
        ABSENT, f"the record shows no {kind.noun}", (), "do it, or say that it was not done"
    )


def _doers(call: Call) -> Iterator[str]:
    """The names of the unfamiliar tools, scripts and tasks in a call that went through."""
    if call.ok is False:
        return
    if _ONLY_LOOKS.isdisjoint(words_of(call.tool)):
        yield call.tool.lower()
    for step in call.steps:
        names = (word.rpartition("/")[2] for word in step.argv[1:3] if len(word) < _LONGEST_NAME)
        words = [step.program, *names]
        if step.program not in _FAMILIAR and _ONLY_LOOKS.isdisjoint(words) and not only_asks(step):
            yield from (word.lower() for word in words)
