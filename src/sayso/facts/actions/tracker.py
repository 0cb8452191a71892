"""Keeps the session's actions in order, and the branch that is checked out."""

from bisect import bisect_left, insort
from operator import attrgetter

from sayso.facts.actions import hashes
from sayso.facts.actions.apis import api_actions, tool_actions
from sayso.facts.actions.commits import commits, merges
from sayso.facts.actions.forges import forge_actions
from sayso.facts.actions.installs import installs
from sayso.facts.actions.pushes import pushes
from sayso.facts.actions.refs import branch_after, refs
from sayso.facts.actions.scene import Scene
from sayso.facts.actions.shipping import shipments
from sayso.facts.actions.tickets import tickets
from sayso.model.facts import Action, Call
from sayso.parsing.paths import is_scratch

_RECOGNISERS = (
    refs, commits, merges, pushes, forge_actions, api_actions, tickets, installs, shipments,
)  # fmt: skip
# Most lines hold only these, and can be passed over at once.
_PASSIVE = frozenset({
    "cd", "ls", "cat", "head", "tail", "sed", "awk", "grep", "rg", "find", "echo", "printf", "wc",
    "nl", "sort", "pwd", "mkdir", "rm", "cp", "mv", "sleep", "true", "pytest", "ruff", "mypy",
})  # fmt: skip
_MOVES_HEAD = ("checkout", "switch", "reset", "pull", "merge", "rebase", "cherry-pick", "am")
_LOOK_BACK = 30  # how many of the latest actions a `git log` can complete
_step = attrgetter("step")


class ActionTracker:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.branch = ""
        self.root = ""
        self._newest = -1
        self._head_moved = -1  # the last step that may have left the latest commit behind
        self._directories: dict[int, str] = {}  # of each commit, by its step

    def add(self, call: Call) -> None:
        """Take in a call. One that comes again, with the same step, replaces what it gave."""
        is_new = call.step > self._newest
        self._newest = max(self._newest, call.step)
        if call.tool == "read" or (call.steps and all(s.program in _PASSIVE for s in call.steps)):
            return
        start = bisect_left(self.actions, call.step, key=_step)
        end = bisect_left(self.actions, call.step + max(1, len(call.steps)), key=_step)
        del self.actions[start:end]
        scene = Scene(call, self.branch)
        if is_new:
            self._follow_branch(scene)
        for recognise in _RECOGNISERS if call.tool == "shell" else (tool_actions,):
            for action in recognise(scene):
                insort(self.actions, action, key=_step)
                if action.kind == "commit":
                    self._note_commit(action, scene)
        self._complete_commits(scene)

    def _follow_branch(self, scene: Scene) -> None:
        """Note for each step the branch that it ran on."""
        branch = self.branch
        for site in scene.sites:
            scene.branches[site.position] = branch
            if site.tool != "git":
                continue
            if site.verb in _MOVES_HEAD and not site.has("-b", "-c", "--"):
                self._head_moved = scene.call.step + site.position
            if (after := branch_after(scene, site)) is not None:
                branch = after
                if not is_scratch(site.directory + "/", self.root):
                    self.branch = branch

    def _note_commit(self, commit: Action, scene: Scene) -> None:
        position = commit.step - scene.call.step
        directory = next((s.directory for s in scene.sites if s.position == position), "")
        self._directories[commit.step] = directory
        current = commit.step > self._head_moved and scene.call.step == self._newest
        if (
            commit.hashes
            and commit.names
            and current
            and not is_scratch(directory + "/", self.root)
        ):
            self.branch = commit.names[0]

    def _complete_commits(self, scene: Scene) -> None:
        looks = scene.git(*hashes.LOOKS)
        if not looks:
            return
        latest = True
        for index in range(len(self.actions) - 1, max(-1, len(self.actions) - _LOOK_BACK), -1):
            action = self.actions[index]
            if action.kind == "commit" and action.ok is not False:
                here = self._directories.get(action.step) == looks[0].directory
                is_head = latest and here and action.step >= self._head_moved
                self.actions[index] = hashes.completed(action, scene, is_head=is_head)
                latest = False
