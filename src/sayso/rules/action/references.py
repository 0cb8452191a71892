"""Whether a claim's hashes, numbers and names are those that the record shows."""

import re
from collections.abc import Sequence

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action, Evidence, Facts
from sayso.rules.action.catalogue import ABSENT, MISMATCH
from sayso.rules.ruling import Ruling, cannot_tell, code, output_of
from sayso.rules.texts import everything, find, holds

_SHORTEST_HASH = 7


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


def mismatch(said: ActionStatement, done: Sequence[Action], facts: Facts) -> Ruling | None:
    """What is wrong with the claim's particulars, given that such actions were done."""
    last = done[-1]
    mend = "give what the tool printed"
    for value in said.hashes:
        if is_known(value, facts):
            continue
        made = [h for action in facts.actions if action.ok for h in action.hashes]
        if shorter := next((h for h in made if value.startswith(h)), None):
            reason = f"the record shows only {shorter}, not the longer {value}"
            return Ruling(ABSENT, reason, last.evidence, mend)
        if not made:
            return Ruling(ABSENT, f"no tool printed the hash {value}", last.evidence, mend)
        reason = f"the record shows {(last.hashes or made)[-1]}, and {value} appears nowhere in it"
        return Ruling(MISMATCH, reason, last.evidence, mend)
    for value in said.numbers:
        shown = [number for action in done for number in action.numbers]
        if not is_known(value, facts) or (said.verb == "create" and shown and value not in shown
                                           and not sighting(f"#{value}", facts) and value.isdigit()):  # fmt: skip
            reason = (
                f"the record shows {shown[-1]}, not {value}"
                if shown
                else f"{value} appears nowhere"
            )
            return Ruling(MISMATCH, reason, last.evidence, mend)
    for name in map(_bare, said.names):
        shown = [_bare(one) for action in done for one in action.names]
        if (
            name in shown
            or name == "origin"
            or any(not a.names and (name == facts.branch or holds(a.call.text, name)) for a in done)
        ):
            continue
        if said.kind == "install":
            return Ruling(ABSENT, f"no command installed {code(name)}", last.evidence, "install it")
        if (
            shown
            and all(action.names for action in done)
            and said.kind in ("commit", "push", "tag", "branch")
        ):
            if re.fullmatch(r"[\w./-]+", name) and (
                name in ("main", "master")
                or (
                    said.hashes
                    and said.kind == "commit"
                    and not any(a.kind in ("push", "merge") for a in facts.actions)
                )
                or not is_known(name, facts)
            ):
                reason = f"the record shows {code(shown[-1])}, not {code(name)}"
                return Ruling(MISMATCH, reason, last.evidence, mend)
        return cannot_tell(f"the record does not tie it to {code(name)}", last.evidence)
    return None
