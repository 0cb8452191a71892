"""What git's commands do to the work tree."""

from collections.abc import Callable

from sayso.facts.files import utilities
from sayso.facts.files.git import committing, stash, undoing
from sayso.facts.files.git.tree import WorkTree
from sayso.facts.files.scene import Scene

__all__ = ["WorkTree", "run_git"]

_HANDLERS: dict[str, Callable[[WorkTree, Scene], None]] = {
    "add": committing.add,
    "apply": lambda _, scene: utilities.patch(scene),
    "checkout": undoing.checkout,
    "clean": undoing.clean,
    "clone": WorkTree.clone,
    "commit": committing.commit,
    "mv": committing.move,
    "reset": undoing.reset,
    "restore": undoing.restore,
    "revert": undoing.revert,
    "rm": committing.remove,
    "stash": stash.stash,
    "status": committing.status,
    "switch": undoing.switch,
    "worktree": WorkTree.add_worktree,
    **dict.fromkeys(("pull", "merge", "rebase", "cherry-pick", "am", "bisect"), WorkTree.moved),
}


def run_git(tree: WorkTree, scene: Scene, verb: str) -> None:
    """`scene` has the subcommand's own arguments, and git's directory."""
    if scene.step.result == "succeeded":
        tree.places.add(scene.cwd)
    if verb in _HANDLERS and {"--help", "--dry-run"}.isdisjoint(scene.arguments):
        _HANDLERS[verb](tree, scene)
