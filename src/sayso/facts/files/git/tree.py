"""What git's commands share: where they run, and which changed files they take in."""

import re
from collections.abc import Sequence

from sayso.facts.files.operands import operands, reach_of
from sayso.facts.files.pristine import Pristine
from sayso.facts.files.repository import Repository
from sayso.facts.files.scene import Scene
from sayso.model.lazy import regex
from sayso.parsing.paths import is_scratch, reaches, within

_WORKTREE = regex(r".*/\.?worktrees/[^/]+")
_ERROR = regex(r"(?m)^(?:fatal|error): (?:pathspec|Unable to create|not a git|bad source|Your l).*")


class WorkTree:
    def __init__(self, repository: Repository, pristine: Pristine) -> None:
        self.kept = repository
        self.pristine = pristine
        self._worktrees: set[str] = set()
        self.places: set[str] = set()  # where git has run

    def top(self, scene: Scene) -> str:
        """The top of the work tree that the step runs in, as far as can be told."""
        return self._worktree_of(scene.cwd) or scene.project

    def _worktree_of(self, path: str) -> str:
        nested = _WORKTREE.match(path)
        found = [each for each in self._worktrees if within(path, each)]
        return max([*found, nested[0] if nested else ""], key=len)

    def changed(self, scene: Scene, words: Sequence[str] | None = None) -> list[str]:
        """The files with uncommitted changes that pathspecs take in; without any, all of them."""
        top = self.top(scene)
        words = None if words is None or ":/" in words else words
        wanted = [w for w in words or () if not w.startswith((":!", ":^", ":(exclude)"))]
        places = [reach_of(scene.step, word, scene.cwd) for word in wanted] or [top]
        spared = [
            scene.path(re.sub(r":[!^]|:\(exclude\)", "", w)) for w in words or () if w not in wanted
        ]
        tree = self._worktree_of(scene.cwd)
        return [
            path
            for path in self.kept.dirty
            if any(reaches(place, path) for place in places)
            and not any(reaches(place, path) for place in spared)
            and self._worktree_of(path) == tree
            and (top or not is_scratch(path, scene.root))
        ]

    def surely_here(self, scene: Scene) -> list[str]:
        """As `changed`, but a project's folder may hold several repositories."""
        above = [place for place in self.places if within(scene.cwd, place)]
        top = min([scene.cwd, *above], key=len)
        return [path for path in self.changed(scene) if within(path, top)]

    def moved(self, scene: Scene) -> None:
        if "lready up to date" not in scene.call.output:
            self.kept.moved()
            scene.blind("git", self.top(scene))

    def add_worktree(self, scene: Scene) -> None:
        words = operands(scene.arguments, ("-b", "-B"))
        if words[:1] == ["add"] and words[1:]:
            self._worktrees.add(scene.path(words[1]))

    def clone(self, scene: Scene) -> None:
        if words := operands(scene.arguments, ("-b", "--branch", "--depth")):
            name = words[1] if words[1:] else words[0].rpartition("/")[2].removesuffix(".git")
            self._worktrees.add(scene.path(name))
            scene.blind("git", reach_of(scene.step, name, scene.cwd))


def error_of(scene: Scene) -> str | None:
    """The step's error, "" where it failed without a known one, or None if it did not."""
    if scene.step.result == "succeeded":
        return None
    match = _ERROR.search(scene.call.output)
    return match[0] if match else "" if scene.step.result == "failed" else None


def forget_unchanged(scene: Scene, places: Sequence[str]) -> None:
    """Files that were only read may have held someone else's uncommitted changes."""
    scene.store.forget(places, spare_changed=True)
