"""The commands that take changes out of the work tree."""

import re

from msgspec.structs import replace

from sayso.facts.files.git.tree import WorkTree, error_of, forget_unchanged
from sayso.facts.files.lines import Lines
from sayso.facts.files.operands import has_flag, is_glob, is_unknown, operands, reach_of, value_of
from sayso.facts.files.repository import Version
from sayso.facts.files.scene import Scene
from sayso.model.lazy import regex
from sayso.parsing.paths import within

_REVISION = regex(r"HEAD.*|@.*|[0-9a-f]{7,40}|(?:origin|upstream)/.*|main|master|stash@.*")


def switch(tree: WorkTree, scene: Scene) -> None:
    arguments = scene.arguments
    creates = not {"-b", "-B", "-c", "-C", "-qb", "--create"}.isdisjoint(arguments)
    if scene.step.result != "failed" and not (creates and len(operands(arguments)) == 1):
        tree.moved(scene)


def checkout(tree: WorkTree, scene: Scene) -> None:
    arguments = scene.arguments
    words = operands(arguments)
    if "--" in arguments:
        source = "".join(operands(arguments[: arguments.index("--")]))
    elif not words or has_flag(arguments, "bB", "--detach", "--track"):
        source, words = "", []
    elif _is_path(scene, words[0]):
        source = ""
    else:
        source = words[0]
    if has_flag(arguments, "", "--ours", "--theirs"):
        source = "theirs"
    elif source:
        words = words[1:]
    if words:
        _take_back(tree, scene, words, source)
    else:
        switch(tree, scene)


def _is_path(scene: Scene, word: str) -> bool:
    path = scene.path(word)
    if path in scene.store.files or word == "." or is_glob(word) or word.endswith("/"):
        return True
    if _REVISION.fullmatch(word) or "Switched to" in scene.call.output:
        return False
    return bool(re.search(r"\.[a-z]{1,5}$", word)) or " from the index" in scene.call.output


def restore(tree: WorkTree, scene: Scene) -> None:
    arguments = scene.arguments
    words = operands(arguments, ("-s", "--source"))
    staged = has_flag(arguments, "S", "--staged")
    if staged and not has_flag(arguments, "W", "--worktree"):
        tree.kept.unstage(tree.changed(scene, words))
    else:
        _take_back(tree, scene, words, value_of(arguments, "-s", "--source") or "HEAD" * staged)


def _take_back(tree: WorkTree, scene: Scene, words: list[str], source: str) -> None:
    """Check files out of `source`, or out of the index where that is empty."""
    kept, store = tree.kept, scene.store
    literal = [w for w in words if not is_glob(w) and not is_unknown(scene.step, w)]
    named = [path for path in scene.paths(literal) if path != scene.cwd and not store.below(path)]
    if (error := error_of(scene)) is not None:
        for path in named:
            store.fail(path, scene.refusal(error), "reverted", Lines())
        return
    places = [reach_of(scene.step, word, scene.cwd) for word in words]
    partial = has_flag(scene.arguments, "p", "--patch")
    if source not in ("", "HEAD", "@") or not scene.sure or scene.step.dynamic or partial:
        for path in named:
            store.blur(path, scene.cause, Lines())
        scene.blind("git", *places or [tree.top(scene)])
        return
    changed = tree.changed(scene, words)
    if source:
        kept.unstage(path for path in changed if kept.committed(path).exists is not False)
    for path in dict.fromkeys([*changed, *named]):
        version = kept.staged(path)
        # git refuses a name that it does not track, so one that was named is tracked.
        if version.exists or (path in named and version.exists is None):
            _put_back(tree, scene, path, replace(version, exists=True), named=path in named)
        elif version.exists is None:
            scene.blind("git", path)
    forget_unchanged(scene, places)


def _put_back(
    tree: WorkTree, scene: Scene, path: str, version: Version, *, named: bool = False
) -> None:
    later = scene.store.get(path).changes[version.changes :]
    if named or any(c.ok and not c.undone and c.action != "reverted" for c in later):
        tree.kept.restore(path, version, scene.cause)


def reset(tree: WorkTree, scene: Scene) -> None:
    kept, arguments = tree.kept, scene.arguments
    if error_of(scene) is not None:
        return
    words = operands(arguments)
    target = words.pop(0) if words and _REVISION.fullmatch(words[0]) else "HEAD"
    hard = "--hard" in arguments
    if not scene.sure:
        if hard:
            tree.moved(scene)
        return
    back = kept.commits_since(words[0] if hard and words else target)
    for _ in range(back or 0):
        kept.uncommit()
    if not hard:
        if "--soft" not in arguments:
            kept.unstage(tree.changed(scene, words or None))
        return
    for path in tree.surely_here(scene):
        tracked = kept.is_tracked(path)
        kept.unstage([path])
        if tracked:
            _put_back(tree, scene, path, kept.committed(path))
        elif tracked is None:
            scene.blind("git", path)
    forget_unchanged(scene, [tree.top(scene)])
    if back is None:
        tree.moved(scene)


def revert(tree: WorkTree, scene: Scene) -> None:
    kept, words = tree.kept, operands(scene.arguments, ("-m",))
    worked = scene.sure and scene.step.result != "failed" and "CONFLICT" not in scene.call.output
    if len(words) != 1 or not worked or not kept.is_own(words[0]):
        tree.moved(scene)
        return
    spans = kept.commits[-1 - (kept.commits_since(words[0]) or 0)].spans
    if any(
        change.action == "reverted"
        for path, (before, after) in spans.items()
        for change in scene.store.get(path).changes[before.changes : after.changes]
    ):
        # It brings back what an earlier revert undid.
        for path in spans:
            scene.store.blur(path, scene.cause, Lines(), exists=None)
        return
    for path, (before, after) in spans.items():
        kept.restore(path, before, scene.cause, until=after)
    kept.stage(spans)
    if not has_flag(scene.arguments, "n", "--no-commit"):
        kept.commits.append(kept.commit(spans))


def clean(tree: WorkTree, scene: Scene) -> None:
    arguments = scene.arguments
    if has_flag(arguments, "nX") or scene.step.result == "failed":
        return
    words = operands(arguments, ("-e", "--exclude")) or ["."]
    unsure = not scene.sure or scene.step.dynamic or has_flag(arguments, "e", "--exclude")
    said = [scene.path(name) for name in re.findall(r"(?m)^Removing (.+)", scene.call.output)]
    # Ignored files stay, so git's own list decides where there is one.
    quiet = has_flag(arguments, "q") or not scene.step.shown or bool(scene.step.piped_to)
    for path in tree.changed(scene, words):
        if any(within(path, each) for each in said):
            tree.kept.restore(path, Version(0, False), scene.cause)
        elif quiet and not tree.kept.is_tracked(path):
            if unsure or tree.kept.is_tracked(path) is None or not has_flag(arguments, "d"):
                scene.blind("git", path)
            else:
                _put_back(tree, scene, path, tree.kept.committed(path))
    for path in said:
        if path not in scene.store.files or not scene.store.get(path).changes:
            scene.store.delete(path, scene.cause)
