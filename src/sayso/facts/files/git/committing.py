"""The commands that lead to a commit: add, rm, mv and commit itself."""

from msgspec.structs import replace

from sayso.facts.files import utilities
from sayso.facts.files.git.tree import WorkTree, error_of
from sayso.facts.files.operands import has_flag, operands
from sayso.facts.files.scene import Scene
from sayso.model.lazy import regex

_COMMIT_VALUED = (
    "-m", "-am", "-qm", "-qam", "-sm", "--message", "-F", "--file", "--author", "--date", "-C",
    "--fixup", "--trailer",
)  # fmt: skip
_COMMITTED = regex(r"(?m)^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] ")


def add(tree: WorkTree, scene: Scene) -> None:
    words = operands(scene.arguments)
    paths = tree.changed(scene, None if scene.step.dynamic else words or None)
    if has_flag(scene.arguments, "u", "--update"):
        tree.kept.stage_tracked(paths)
    elif not has_flag(scene.arguments, "N", "--intent-to-add"):
        tree.kept.stage(paths)


def commit(tree: WorkTree, scene: Scene) -> None:
    # In doubt it succeeded: then a later revert is not blamed for what it may not have undone.
    if scene.step.result == "failed":
        return
    kept, arguments = tree.kept, scene.arguments
    words = operands(arguments, _COMMIT_VALUED)
    paths = tree.changed(scene, words if "--" in arguments else None)
    named = tree.changed(scene, words) if words else []
    everything = has_flag(arguments, "a", "--all")
    kept.stage_tracked(paths if everything else named)
    made = kept.commit(paths)
    if "--amend" in arguments and kept.commits:
        for path, (before, after) in kept.commits.pop().spans.items():
            made.spans[path] = before, made.spans.get(path, (before, after))[1]
    if len(names := _COMMITTED.findall(scene.call.output)) == 1:
        made.name = names[0]
    kept.commits.append(made)


def status(tree: WorkTree, scene: Scene) -> None:
    """A clean tree shows that someone committed, perhaps outside the log."""
    last = scene.index == len(scene.call.steps) - 1
    if last and scene.call.output.rstrip().endswith("working tree clean"):
        paths = tree.surely_here(scene)
        tree.kept.stage(paths)
        tree.kept.commit(paths)


def remove(tree: WorkTree, scene: Scene) -> None:
    if "--cached" in scene.arguments:
        # The files stay on disk, yet "removed" is a fair word for it: the record cannot tell.
        paths = scene.paths(operands(scene.arguments))
        if error_of(scene) is None:
            scene.blind("git", *(path for path in paths if not scene.store.get(path).changes))
        return
    utilities.remove(_failing_aloud(scene))
    add(tree, scene)


def move(tree: WorkTree, scene: Scene) -> None:
    utilities.move(_failing_aloud(scene))
    add(tree, scene)


def _failing_aloud(scene: Scene) -> Scene:
    error = error_of(scene)
    if error and any(word in error for word in operands(scene.arguments)):
        return replace(scene, step=replace(scene.step, result="failed"))
    return scene
