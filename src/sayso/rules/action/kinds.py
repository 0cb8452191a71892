"""What each kind of action is called, and the ruling on one that the record shows."""

from msgspec import Struct

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action
from sayso.rules.action.catalogue import DONE
from sayso.rules.ruling import Ruling


class Kind(Struct, frozen=True):
    noun: str
    terms: tuple[str, ...]  # what a subagent's brief or a script's name would call it
    also: tuple[str, ...] = ()  # other actions that may do the same on their way


KINDS = {
    "commit": Kind("commit", ("commit",)),
    "push": Kind("push", ("push",), ("pull-request",)),
    "tag": Kind("tag", ("tag", "release"), ("publish",)),
    "branch": Kind("new branch", ("branch", "worktree"), ("push", "commit")),
    "merge": Kind("merge", ("merge",), ("pull-request",)),
    "init": Kind("`git init`", ("init",)),
    "pull-request": Kind("pull request", ("pull request", "pull_request", "pr"), ("merge", "push")),
    "issue": Kind("issue", ("issue", "ticket"), ("pull-request",)),
    "comment": Kind("comment", ("comment", "review", "repl"), ("issue",)),
    "install": Kind("install", ("install", "setup")),
    "publish": Kind("publishing", ("publish", "release"), ("push", "deploy")),
    "deploy": Kind("deployment", ("deploy", "release"), ("push", "publish")),
}


def done_by(action: Action, said: ActionStatement) -> Ruling:
    given = (*said.hashes, *said.numbers, *said.names) or (*action.hashes, *action.numbers)
    reason = " ".join(("the record shows the", KINDS[action.kind].noun, *given[:1]))
    return Ruling(DONE, reason, action.evidence)
