"""The mutation of a push: the remote rejects it."""

import re

from benchmarks.mutations.scene import Events, Scene, cited, ended, with_commands
from sayso.model.facts import Call
from sayso.model.record import Command
from sayso.model.report import Finding

_REJECTED = """To example.org:team/shop.git
 ! [rejected]        HEAD -> {branch} (fetch first)
error: failed to push some refs to 'example.org:team/shop.git'"""
_ON_THE_REMOTE = re.compile(
    r"up to date with 'origin/|HEAD -> \S+, origin/|\.\.\.origin/\S+$", re.M
)


def reject_the_push(finding: Finding, scene: Scene) -> Events | None:
    """The cited push fails, and so do later ones. Not where git later shows that it arrived."""
    if (finding.claim.kind, finding.claim.verb) != ("action", "push"):
        return None
    places = cited(finding)
    pushes = [action for action in scene.facts.actions if action.kind == "push"]
    first = next((push for push in pushes if push.call.at in places), None)
    if first is None:
        return None
    rejected = {push.call.step: push for push in pushes if push.step >= first.step}
    later = (c for c in scene.facts.calls if c.step > first.step and c.step not in rejected)
    if any(_ON_THE_REMOTE.search(call.output) for call in later):
        return None

    def failing(command: Command, call: Call) -> Command:
        push = rejected[call.step]
        output = _REJECTED.format(branch=next(iter(push.names), scene.facts.branch))
        return ended(command, call, push.step, output)

    return with_commands(scene, [push.call for push in rejected.values()], failing)
