"""`git stash`, which takes changes out of the work tree and may bring them back."""

import re

from sayso.facts.files.git.tree import WorkTree, error_of, forget_unchanged
from sayso.facts.files.operands import has_flag, operands
from sayso.facts.files.repository import Stashed
from sayso.facts.files.scene import Scene


def stash(tree: WorkTree, scene: Scene) -> None:
    words = operands(scene.arguments, ("-m", "--message", "-qm", "-um"))
    verb = words.pop(0) if words and "--" not in scene.arguments[:1] else "push"
    if verb not in ("push", "save", "pop", "apply", "drop", "clear", "branch"):
        if "--" not in scene.arguments:
            return
        verb, words = "push", [verb, *words]
    stashes = tree.kept.stashes
    number = re.search(r"\d{1,3}", "".join(words))
    at = len(stashes) - 1 - int(number[0] if number else 0)
    if verb in ("push", "save"):
        _stash_away(tree, scene, words if verb == "push" else [])
    elif verb == "clear":
        stashes.clear()
    elif verb == "drop":
        del stashes[max(at, 0) : max(at + 1, 0)]
    elif at < 0 and not stashes:
        tree.moved(scene)
    else:
        # In doubt the changes are back, though their content is then unknown.
        output = scene.call.output
        clean = scene.sure and scene.step.result != "failed" and "CONFLICT" not in output
        at = at if at >= 0 else -1
        for stashed in stashes[at]:
            tree.kept.bring_back(stashed, scene.cause.step, clean=clean)
        if verb == "pop" and (clean or "Dropped" in output):
            del stashes[at]


def _stash_away(tree: WorkTree, scene: Scene, words: list[str]) -> None:
    kept, arguments = tree.kept, scene.arguments
    if error_of(scene) is not None:
        return
    if not scene.sure or has_flag(arguments, "pS", "--patch", "--staged"):
        scene.blind("git", tree.top(scene))
        return
    empty = "No local changes to save" in scene.call.output
    untracked_too = has_flag(arguments, "ua", "--include-untracked", "--all")
    keep_index = has_flag(arguments, "k", "--keep-index")
    entry = []
    for path in tree.changed(scene, words or None):
        version, tracked = kept.now(path), kept.is_tracked(path)
        undone: tuple[int, ...] = ()
        if empty:
            pass
        elif tracked or untracked_too:
            kept.unstage([] if keep_index else [path])
            undone = kept.restore(path, kept.staged(path), scene.cause)
        elif tracked is None:
            scene.store.forget([path])
        if not keep_index:
            # New files stay behind, but a run without the other changes is still a baseline.
            tree.pristine.mark(path, scene.cause.step, changed=empty and tracked is False)
        entry.append(Stashed(path, version, undone, len(scene.store.get(path).changes)))
    if not empty:
        forget_unchanged(scene, [tree.top(scene)])
        kept.stashes.append(entry)
