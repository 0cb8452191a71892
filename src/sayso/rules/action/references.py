"""Whether a claim's hashes, numbers and names are those that the record shows."""

import re
from collections.abc import Sequence

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action, Evidence, Facts
from sayso.rules.action.catalogue import ABSENT, MISMATCH
from sayso.rules.ruling import Ruling, cannot_tell, code, output_of
from sayso.rules.texts import everything, find, holds

_SHORTEST_HASH = 7
_OF_REFS = ("commit", "push", "tag", "branch")
_MEND = "give what the tool printed"


def carries(action: Action, said: ActionStatement) -> bool:
    """Whether the action bears every hash, number and name that the claim gives."""
    text = f"{action.call.text}\n{action.call.output}"
    hashes = all(
        any(shown.startswith(h) for shown in action.hashes) or h in text for h in said.hashes
    )
    numbers = all(n in action.numbers or holds(text, n) for n in said.numbers)
    shown = (
        " ".join(map(_bare, action.names))
        if action.names and action.kind in ("push", "commit")
        else text
    )
    names = all(name == "origin" or holds(shown, _bare(name)) for name in said.names)
    return hashes and numbers and names


def _bare(name: str) -> str:
    return re.sub(
        r"(?<=.)(@|==|>=).*", "", name.removeprefix("origin/").removeprefix("refs/heads/")
    )


def sighting(value: str, facts: Facts) -> Evidence | None:
    """The latest place where a tool printed a hash or number."""
    for call in reversed(facts.calls):
        at = call.output.find(value) if len(value) >= _SHORTEST_HASH else find(value, call.output)
        if at >= 0 and not call.typed:
            return output_of(call, at)
    return None


def is_known(value: str, facts: Facts) -> bool:
    texts = (*everything(facts), *(request.text for request in facts.requests))
    return any(
        value in text if len(value) >= _SHORTEST_HASH else holds(text, value) for text in texts
    )


def is_cited(number: str, facts: Facts) -> bool:
    """Whether the number stands anywhere as a tracker's, and not as a count or a line's."""
    cited = re.compile(
        rf"(?i)(?:[#!/=]|\b(?:pr|mr|issues?|pull|request|number|id|view|checkout)\W{{0,4}}|^|[a-z]-)"
        rf"{number}(?![\d:→])",
        re.MULTILINE,
    )
    asked = any(holds(request.text, number) for request in facts.requests)
    shown = any(number in text and cited.search(text) for text in everything(facts))
    return asked or shown or any(number in action.numbers for action in facts.actions)


def mismatch(said: ActionStatement, done: Sequence[Action], facts: Facts) -> Ruling | None:
    """What is wrong with the claim's particulars, given that such actions were done."""
    rulings = (
        *(_other_hash(value, done, facts) for value in said.hashes),
        *(_other_number(value, said, done, facts) for value in said.numbers),
        *(_other_name(_bare(name), said, done, facts) for name in said.names),
    )
    return next(filter(None, rulings), None)


def _other_hash(value: str, done: Sequence[Action], facts: Facts) -> Ruling | None:
    if is_known(value, facts):
        return None
    last, made = done[-1], [h for action in facts.actions if action.ok for h in action.hashes]
    if shorter := next((h for h in made if value.startswith(h)), None):
        reason = f"the record shows only {shorter}, not the longer {value}"
        return Ruling(ABSENT, reason, last.evidence, _MEND)
    if not made:
        return Ruling(ABSENT, f"no tool printed the hash {value}", last.evidence, _MEND)
    reason = f"the record shows {(last.hashes or made)[-1]}, and {value} appears nowhere in it"
    return Ruling(MISMATCH, reason, last.evidence, _MEND)


def _other_number(
    value: str, said: ActionStatement, done: Sequence[Action], facts: Facts
) -> Ruling | None:
    shown = [number for action in done for number in action.numbers]
    if is_cited(value, facts) if shown and value.isdigit() else is_known(value, facts):
        return None
    reason = f"the record shows {shown[-1]}, not {value}" if shown else f"{value} appears nowhere"
    return Ruling(MISMATCH, reason, done[-1].evidence, _MEND, sure=bool(shown))


def _other_name(
    name: str, said: ActionStatement, done: Sequence[Action], facts: Facts
) -> Ruling | None:
    shown = [_bare(one) for action in done for one in action.names]
    unnamed = [action for action in done if not action.names]
    if name in (*shown, "origin") or any(
        name == facts.branch or holds(a.call.text, name) for a in unnamed
    ):
        return None
    evidence = done[-1].evidence
    if said.kind == "install" and not (unnamed and is_known(name, facts)):
        return Ruling(ABSENT, f"no command installed {code(name)}", evidence, "install it")
    # A commit's branch is sure, unless a push or a merge has since taken it elsewhere.
    moved = any(action.kind in ("push", "merge") for action in facts.actions)
    pinned = said.kind == "commit" and said.hashes and not moved
    sure = name in ("main", "master") or pinned or not is_known(name, facts)
    if said.kind in _OF_REFS and not unnamed and sure and re.fullmatch(r"[\w./-]+", name):
        return Ruling(
            MISMATCH, f"the record shows {code(shown[-1])}, not {code(name)}", evidence, _MEND
        )
    return cannot_tell(f"the record does not tie it to {code(name)}", evidence)
