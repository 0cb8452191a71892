"""A commit, pull request or ticket that is only named."""

import re
from collections.abc import Sequence

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action, Facts
from sayso.rules.action.catalogue import ABSENT, DONE, MISMATCH
from sayso.rules.action.kinds import done_by
from sayso.rules.action.references import is_cited, is_known, mismatch, sighting
from sayso.rules.ruling import Ruling, cannot_tell, code, edited_now

_LISTED = 30


def judge(said: ActionStatement, commits: Sequence[Action], facts: Facts) -> Ruling:
    if said.kind == "branch":
        return _branch(said, facts)
    if said.numbers:
        now = (action for action in facts.actions if action.ok and action.turn == facts.turn)
        action = next((action for action in now if said.numbers[0] in action.numbers), None)
        if action:
            return done_by(action, said)
        return _invented(said, facts) or cannot_tell("it is only mentioned")
    value, made = said.hashes[0], [action for action in commits if action.ok]
    if action := next((a for a in made if any(h.startswith(value) for h in a.hashes)), None):
        return mismatch(said, [action], facts) or done_by(action, said)
    if seen := sighting(value, facts):
        listed = any(word.startswith(value) for word in seen.quote.strip("[*| ").split()[:2])
        if listed:
            return Ruling(DONE, f"the record shows commit {value}", (seen,))
        return cannot_tell(f"the record shows {value}, but not as a commit made", (seen,))
    if (
        not made
        and said.verb == "cite"
        and _edited_or_ran_git(facts)
        and not is_known(value, facts)
    ):
        reason = f"the record shows no commit, and {value} appears nowhere in it"
        return Ruling(ABSENT, reason, (), "commit, or say that nothing is committed")
    return (mismatch(said, made, facts) if made else None) or cannot_tell(
        f"no tool printed {value}"
    )


def _invented(said: ActionStatement, facts: Facts) -> Ruling | None:
    """The agent knows a pull request or an issue only from what it opened, saw or was told."""
    handled = [action for action in facts.actions if action.ok and action.numbers]
    number = said.numbers[0]
    # A bare "#333" may be a colour.
    if said.verb == "name" or not number.isdigit() or not handled:
        return None
    if _is_accounted_for(said, handled, facts):
        return None
    reason = f"the record shows {handled[-1].numbers[0]}, and nowhere #{number}"
    return Ruling(MISMATCH, reason, handled[-1].evidence, "give what the tool printed", sure=True)


def _is_accounted_for(said: ActionStatement, handled: Sequence[Action], facts: Facts) -> bool:
    number = said.numbers[0]
    # "Issue #3" may be an item of the agent's own list, unless its address is beside one opened.
    address = re.search(rf"(/[\w.-]+/issues/){number}\b", said.text)
    beside = address and any(address[1] in action.call.output for action in handled)
    listed = int(number) < _LISTED and "issue" in said.text.lower() and not beside
    return listed or is_cited(number, facts)


def _edited_or_ran_git(facts: Facts) -> bool:
    now = (call for call in facts.calls[-20:] if call.turn == facts.turn)
    return edited_now(facts) or any("git " in call.text for call in now)


def _branch(said: ActionStatement, facts: Facts) -> Ruling:
    name = said.names[0].removeprefix("origin/")
    now = (action for action in reversed(facts.actions) if action.ok and action.turn == facts.turn)
    if action := next((action for action in now if name in action.names), None):
        return done_by(action, said)
    if name == facts.branch or is_known(name, facts) or not _edited_or_ran_git(facts):
        return cannot_tell("it is only mentioned")
    reason = f"the branch {code(name)} appears nowhere in the record"
    return Ruling(ABSENT, reason, (), "give the branch that git shows", sure=True)
