"""Chores that leave no fact of their own, and so are known by the command that does them."""

import re

from sayso.model.claims import ActionStatement
from sayso.model.facts import Facts
from sayso.rules.action.catalogue import ABSENT, DONE
from sayso.rules.ruling import Ruling, cannot_tell, code, command_of
from sayso.rules.texts import holds

_MANAGERS = r"(?:npm|pnpm|yarn|bun|pip3?|uv|uv pip|poetry|cargo|bundle|composer|brew|apt(?:-get)?)"
# How a command that does each begins, and the words of those that may do it.
_COMMANDS = {
    "stage": (r"git (add|stage|rm|mv)", r"add|commit|status|diff|reset|apply"),
    "stash": (r"git stash( (push|save|-\S+).*)?$", r"stash"),
    "restart": (
        r"(docker|systemctl|pm2|brew|kubectl)\b.* restart",
        r"p?kill|stop|(re)?start|serve|dev|up|reload",
    ),
    "retrigger": (r"gh (run rerun|workflow run)", r"rerun|dispatch\w*|push|reopen"),
    "ask": (
        r"gh pr (create|edit) .*--(add-)?reviewer",
        r"\w*reviewers?|review|pull request|pr (comment|ready)|pr .* -r|codeowners",
    ),
    "cancel": (r"gh run cancel", r"cancel"),
    "unbranch": (r"git (branch|push) .*(-[dD]|--delete)", r"delete\S*|prune|worktree"),
    "uninstall": (rf"{_MANAGERS} (uninstall|remove|rm)", r"(un)?install|remove|rm|sync|tidy"),
}


def judge(said: ActionStatement, facts: Facts) -> Ruling:
    does, may_do = (re.compile(rf"\b(?:{pattern})(?!\w)") for pattern in _COMMANDS[said.verb])
    calls = [call for call in reversed(facts.calls) if call.tool != "read"]
    for call in (call for call in calls if call.ok and call.turn == facts.turn):
        for step in (step for step in call.steps if step.result in ("ran", "succeeded")):
            remote = "origin/" * ("push" in step.argv)
            names = (name.removeprefix(remote) for name in said.names)
            if does.match(" ".join(step.argv)) and all(holds(step.text, n) for n in names):
                return Ruling(DONE, f"{code(step.text)} ran", (command_of(call, step.text),))
    for call in calls:
        text = call.text if call.steps else call.tool.lower().replace("_", " ")
        if does.search(text) or may_do.search(text):
            return cannot_tell(f"{code(call.text)} may have done it", (command_of(call),))
    return Ruling(ABSENT, "no command did that", (), "do it, or say that it was not done")
