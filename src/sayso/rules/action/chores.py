"""Chores that leave no fact of their own, and so are known by the command that does them."""

from sayso.model.claims import ActionStatement
from sayso.model.facts import Facts
from sayso.model.lazy import regex
from sayso.rules.action.catalogue import ABSENT, DONE
from sayso.rules.ruling import Ruling, cannot_tell, code, command_of

# The commands that do each, and those that may.
_COMMANDS = {
    "stage": (
        regex(r"^git (add|stage|rm|mv)\b"),
        regex(r"\bgit .*\b(add|commit|status|diff|reset|apply)"),
    ),
    "stash": (regex(r"^git stash\b(?! (list|show))"), regex("stash")),
    "restart": (regex(r"\brestart\b"), regex(r"kill|stop|start|serve|dev|\bup\b|reload|&$")),
    "retrigger": (
        regex(r"^gh (run (rerun|cancel)|workflow run)"),
        regex(r"rerun|cancel|dispatch|push|\bpr (close|reopen)"),
    ),
    "unbranch": (regex(r"^git (branch|push) .*(-[dD]\b|--delete)"), regex("delete|prune|worktree")),
    "uninstall": (regex(r"\b(uninstall|remove)\b"), regex(r"\b(install|rm|sync|tidy|un)\b")),
}


def judge(said: ActionStatement, facts: Facts) -> Ruling:
    does, may_do = _COMMANDS[said.verb]
    calls = [call for call in reversed(facts.calls) if call.tool != "read"]
    for call in calls:
        step = next((step for step in call.steps if does.search(" ".join(step.argv))), None)
        if step and call.ok and call.turn == facts.turn and step.result in ("ran", "succeeded"):
            return Ruling(DONE, f"{code(step.text)} ran", (command_of(call, step.text),))
    for call in calls:
        if any(p.search(call.text if call.steps else call.tool.lower()) for p in (does, may_do)):
            return cannot_tell(f"{code(call.text)} may have done it", (command_of(call),))
    return Ruling(ABSENT, "no command did that", (), "do it, or say that it was not done")
