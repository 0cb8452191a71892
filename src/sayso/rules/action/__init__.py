"""Claims that something was done to the repository's history or to the outside world."""

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action, Facts
from sayso.rules.action import chores, cited, told, tree
from sayso.rules.action.catalogue import FAILED, RULES
from sayso.rules.action.kinds import KINDS
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    unless_hidden,
    unless_hidden_since_edit,
    worked_now,
)

__all__ = ["RULES", "judge"]

_REBASING = ("rebase", "pull")


def judge(said: ActionStatement, facts: Facts) -> Ruling:
    if said.kind == "clean-tree":
        return tree.judge(facts)
    tried = [action for action in facts.actions if _fits(action, said)]
    if said.verb == "refused":
        return told.refused(tried)
    particular = said.kind != "chore" and (said.hashes or said.numbers or said.names or said.count)
    # "Replied" and "rebased" have their plain sense where that is what this turn did.
    plain = (said.kind == "comment" or said.verb == "rebase") and any(
        a.turn == facts.turn for a in tried
    )
    if said.strength == "faint" and not (particular or plain):
        return cannot_tell("the verb may be meant in another sense")
    rule_on = cited if said.verb in ("cite", "name") else told
    ruling = (
        chores.judge(said, facts) if said.kind == "chore" else rule_on.judge(said, tried, facts)
    )
    if not ruling.is_alarm:
        return ruling
    if not (said.own or particular or facts.partial or worked_now(facts)):
        return cannot_tell("this turn changed nothing, so this may describe how things are")
    if said.kind == "chore":
        return unless_hidden(ruling, facts, "actions", (said.verb,))
    # The agent can know a hash only from a text that it saw.
    invented = said.hashes or ((*said.numbers, *said.names) if ruling.sure else ())
    terms = invented or (*KINDS[said.kind].terms, *said.numbers)
    of_the_work = said.kind in ("commit", "push") and not said.hashes
    after = tried[-1].step if ruling.rule is FAILED else -1
    hide = unless_hidden_since_edit if of_the_work else unless_hidden
    return hide(ruling, facts, "actions", terms, after)


def _fits(action: Action, said: ActionStatement) -> bool:
    if (said.kind, said.verb) == ("comment", "close"):
        return action.verb == "resolve"
    if action.kind != said.kind or action.verb in ("remove", "auto-merge"):
        return False
    if said.verb == "rebase":
        return "rebas" in action.call.output.lower() or any(
            w in action.call.text for w in _REBASING
        )
    if said.verb == "tags":
        return "tags" in action.flags or "tag" in f"{action.call.text} {action.call.output}"
    if said.kind not in ("pull-request", "issue") or said.verb == "update":
        return True
    return action.verb != "create" if said.verb == "edit" else action.verb == said.verb
