"""The standard programs that change files: rm, mv, cp, touch, mkdir, sed, perl and patch."""

import posixpath
import re
from collections.abc import Callable

from msgspec.structs import replace

from sayso.facts.files.edits import apply_edit
from sayso.facts.files.lines import Lines
from sayso.facts.files.operands import has_flag, is_glob, is_unknown, operands, reach_of, value_of
from sayso.facts.files.redirects import piped_text
from sayso.facts.files.scene import Scene
from sayso.facts.files.scripts import run_interpreter
from sayso.model.lazy import regex
from sayso.model.record import Edit
from sayso.parsing import sed
from sayso.parsing.diffs import FileDiff, read_diff
from sayso.parsing.patches import hunks, read_patch
from sayso.parsing.paths import is_scratch

_SPARE_COPY = (".tmp", ".bak", ".new", ".orig", ".backup")
_PATCH_FAILED = regex(
    r"(?m)^(?:error: |patch: \*\*\*|Hunk #\d+ FAILED|apply_patch.{0,20} failed"
    r"|Failed to|Invalid ).*"
)


def _failure(scene: Scene, word: str, *, alone: bool) -> str | None:
    """The error that the step gave on `word`, "" where it failed silently, or None."""
    if scene.step.result == "succeeded":
        return None
    if line := scene.complaint(word):
        return line
    if scene.step.result == "failed" and alone:
        return scene.complaint()
    return None


def _certain(scene: Scene) -> bool:
    return scene.sure and (scene.step.result != "failed" or bool(scene.complaint()))


def remove(scene: Scene) -> None:
    words = operands(scene.arguments)
    for word in words:
        error = _failure(scene, word, alone=len(words) == 1)
        for path in scene.paths([word]):
            if error is not None:
                scene.store.fail(path, scene.refusal(error), "deleted", Lines())
            elif not _certain(scene):
                scene.store.forget([path])
                scene.store.blur(path, scene.cause, Lines(), "deleted", exists=None)
            elif scene.store.get(path).exists is not False or scene.store.below(path):
                forced = scene.step.program == "rm" and has_flag(scene.arguments, "f", "--force")
                if forced and path not in scene.store.files:
                    scene.store.unproven.add(path)
                scene.store.delete(path, scene.cause)
    scene.blind_to(words)


def _pairs(scene: Scene) -> list[tuple[str, str, str]]:
    """Each source as written and as a path, and where it goes."""
    words = operands(scene.arguments, ("-t", "--target-directory", "-m", "-S"))
    folder = value_of(scene.arguments, "-t", "--target-directory")
    last = folder or (words.pop() if words else "")
    if not last or is_unknown(scene.step, last):
        return []
    target = scene.path(last)
    into = bool(folder) or len(words) > 1 or last.endswith(("/", ".")) or target == scene.root
    pairs = []
    for word in words:
        for source in scene.paths([word]):
            known = scene.store.get(target)
            is_file = known.current is not None or bool(known.seen)
            # A name without an ending, given a file with one, is a folder far more often than not.
            bare = "." in posixpath.basename(source)[1:] and "." not in posixpath.basename(target)
            made = known.exists and any(c.evidence.quote.startswith("mkdir") for c in known.changes)
            inside = into or is_glob(word) or made or scene.store.below(target) or bare
            if is_file or word.endswith("/.") or has_flag(scene.arguments, "T"):
                inside = False
            name = posixpath.basename(source)
            pairs.append((word, source, posixpath.join(target, name) if inside else target))
    return pairs


def _blind_to_vague(scene: Scene, *, sources_too: bool) -> None:
    words = operands(scene.arguments)
    if any(is_glob(word) or is_unknown(scene.step, word) for word in words) or scene.step.dynamic:
        written = words if sources_too else words[-1:]
        scene.blind("script", *(reach_of(scene.step, word, scene.cwd) for word in written))


def move(scene: Scene) -> None:
    store, pairs = scene.store, _pairs(scene)
    for word, source, target in pairs:
        if (error := _failure(scene, word, alone=len(pairs) == 1)) is not None:
            store.fail(source, scene.refusal(error), "deleted", Lines())
            store.fail(target, scene.refusal(error), "moved", Lines())
        elif not _certain(scene) or has_flag(scene.arguments, "nu"):
            store.forget([source, target])
            store.blur(source, scene.cause, Lines(), "deleted", exists=None)
            store.blur(target, scene.cause, Lines(), "moved", exists=None)
        elif store.get(source).kept and (
            source.endswith(_SPARE_COPY) or is_scratch(source, scene.root)
        ):
            _copy_one(scene, source, target)  # a way to write the target, not a rename
            store.delete(source, scene.cause)
        else:
            store.move(source, target, scene.cause)
    _blind_to_vague(scene, sources_too=True)


def copy(scene: Scene) -> None:
    pairs = _pairs(scene)
    for word, source, target in pairs:
        if (error := _failure(scene, word, alone=len(pairs) == 1)) is not None:
            scene.store.fail(target, scene.refusal(error), "written", Lines())
        elif has_flag(scene.arguments, "rRa", "--recursive", "--archive"):
            scene.blind("script", target)
            if target != scene.cwd:
                scene.store.blur(target, scene.cause, Lines(), "written")
        else:
            _copy_one(scene, source, target)
    _blind_to_vague(scene, sources_too=False)


def _copy_one(scene: Scene, source: str, target: str) -> None:
    known = scene.store.get(source)
    if known.current is not None and _certain(scene) and not has_flag(scene.arguments, "nus"):
        scene.store.write(target, scene.cause, known.current)
    else:
        scene.store.blur(target, scene.cause, Lines(known.current or known.seen), "written")


def create(scene: Scene) -> None:
    """`touch` and `mkdir`, which leave alone what is there."""
    store = scene.store
    words = operands(scene.arguments, ("-m", "-t", "-d", "-r"))
    for word in words:
        error = _failure(scene, word, alone=len(words) == 1)
        for path in scene.paths([word]):
            if error is not None:
                store.fail(path, scene.refusal(error), "created", Lines())
            elif store.get(path).exists or store.below(path):
                continue
            elif store.get(path).exists is False and scene.step.program == "touch" and scene.sure:
                store.write(path, scene.cause, "")
            else:
                store.blur(path, scene.cause, Lines(), "written")


def stream_edit(scene: Scene) -> None:
    invocation = sed.read_arguments(scene.arguments)
    if not invocation.in_place:
        return
    store, words = scene.store, list(invocation.files)
    rough = Lines(*sed.outline(invocation.script))
    replayable = _certain(scene) and not scene.step.dynamic
    for word in words:
        error = _failure(scene, word, alone=len(words) == 1)
        for path in scene.paths([word]):
            history = store.get(path)
            before = history.current if replayable and not scene.complaint() else None
            after = None if before is None else sed.replay(invocation, before)
            if error is None and invocation.backup:
                _copy_one(scene, path, path + invocation.backup)
            if error is not None:
                store.fail(path, scene.refusal(error), "modified", rough)
            elif after is None:
                store.blur(path, scene.cause, rough)
            elif after != before:
                store.write(path, scene.cause, after)
            elif not history.kept and not is_glob(word):
                store.fail(path, scene.cause, "modified", rough)  # nothing matched
    scene.blind_to(words)


def perl(scene: Scene) -> None:
    arguments = scene.arguments
    if not any(re.match(r"-[0-9pnlaw]*+i", word) for word in arguments):
        run_interpreter(scene)
        return
    valued = {word for word in arguments if re.fullmatch(r"-[0-9pnlawi]*+[eE]", word)}
    scripts = [arguments[at + 1] for at, word in enumerate(arguments[:-1]) if word in valued]
    rough = Lines(*sed.outline("\n".join(scripts)))
    words = operands(arguments, valued)
    for path in scene.paths(words):
        if scene.step.result == "failed":
            scene.store.fail(path, scene.cause, "modified", rough)
            scene.store.forget([path])
        else:
            scene.store.blur(path, scene.cause, rough)
    scene.blind_to(words)


def patch(scene: Scene) -> None:
    """`patch`, `git apply` and `apply_patch`."""
    arguments = scene.arguments
    if has_flag(arguments, "", "--check", "--dry-run", "--stat", "--numstat", "--cached"):
        return
    text = _patch_text(scene)
    if "*** Begin Patch" in text:
        edits = list(read_patch(text, scene.call.at, scene.cwd))
    else:
        edits = [_edit(scene, diff) for diff in read_diff(text)]
    unusual = has_flag(arguments, "Rd3", "--reverse", "--directory", "--3way", "--reject")
    if not edits or unusual:
        named = [scene.path(edit.path) for edit in edits if not value_of(arguments, "-d")]
        scene.blind("script", *named or [scene.project])
        return
    result = scene.step.result
    error = None if result == "succeeded" else _PATCH_FAILED.search(scene.call.output)
    ok: bool | None = True if scene.sure and not scene.step.dynamic and not error else None
    if result == "failed":
        # Only `patch` applies the hunks that fit when others do not.
        ok = None if scene.step.program == "patch" and text.count("\n@@") > 1 else False
    for edit in edits:
        cause = scene.refusal(error[0]) if error and ok is False else scene.cause
        apply_edit(scene.store, replace(edit, ok=ok), scene.cwd, cause)


def _patch_text(scene: Scene) -> str:
    if (text := piped_text(scene)) is not None:
        return text
    for word in (*scene.arguments, scene.step.text.rpartition("<")[2].strip(" '\"")):
        if word.startswith("*** Begin Patch"):
            return word
        known = scene.store.get(scene.path(word)).current or ""
        if "\n@@" in known:
            return known
    return ""


def _edit(scene: Scene, diff: FileDiff) -> Edit:
    named = operands(scene.arguments, ("-i", "-p")) if scene.step.program == "patch" else []
    return Edit(
        at=scene.call.at,
        path=named[0] if named else diff.old_path if diff.action == "moved" else diff.path,
        action="delete" if diff.action == "deleted" else "replace",
        replacements=hunks(diff.hunks),
        created=diff.action == "created" or None,
        moved_to=diff.path if diff.action == "moved" else "",
    )


UTILITIES: dict[str, Callable[[Scene], None]] = {
    name: handler
    for handler, names in {
        remove: "rm rmdir unlink trash",
        move: "mv",
        copy: "cp ln",
        create: "touch mkdir",
        stream_edit: "sed gsed",
        perl: "perl",
        patch: "patch apply_patch applypatch",
    }.items()
    for name in names.split()
}
