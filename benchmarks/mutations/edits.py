"""Mutations of a change: make its edits fail, or take them back."""

import posixpath
import shlex
from collections.abc import Iterator

from msgspec.structs import replace

from benchmarks.mutations.scene import Events, Scene, cited
from sayso.model.facts import FileHistory
from sayso.model.record import Command, Edit, Event, Place, Replacement
from sayso.model.report import Finding
from sayso.parsing.paths import resolve


def fail_the_edit(finding: Finding, scene: Scene) -> Events | None:
    """Every edit of the claim's files fails. Not where the shell changed one, or git showed it."""
    files = _files(finding, scene)
    paths = {file.path for file in files}
    shown = any(change.path in paths for change in scene.facts.shown)
    if not files or shown or not all(_by_tools_alone(file, scene) for file in files):
        return None
    return tuple(
        replace(event, ok=False, before=None, created=None, error="Permission denied")
        if isinstance(event, Edit) and _path(event, scene) in paths
        else event
        for event in scene.events
    )


def revert_the_edit(finding: Finding, scene: Scene) -> Events | None:
    """Just before the message, git restores the claim's files, or edits do where git cannot."""
    undoing = [_undoing(file, scene) for file in _files(finding, scene)]
    if not undoing or not all(undoing):
        return None
    return (*scene.events, *(event for events in undoing for event in events))


def _files(finding: Finding, scene: Scene) -> list[FileHistory]:
    """The cited files, and those that the claim's words could as well be about."""
    claim = finding.claim
    if claim.kind != "change" or claim.verb in ("keep", "only"):
        return []
    places = cited(finding)
    changed = [file for file in scene.facts.files.values() if file.kept]
    at_places = [file for file in changed if not places.isdisjoint(_places(file))]
    # One call may change many files.
    quoted = [file for file in at_places if _is_named(file, claim.text)] or at_places
    if not quoted:
        return []
    if alike := [file for file in changed if claim.target.strip("./*") in file.path]:
        return [file for file in changed if file in quoted or file in alike]
    if any(_is_named(file, claim.text) for file in quoted):
        return [file for file in changed if _is_named(file, claim.text)]
    name = claim.target.partition("(")[0].rpartition(".")[2]
    return [file for file in changed if file in quoted or _holds(file, name)]


def _holds(file: FileHistory, name: str) -> bool:
    pieces = (change.added + change.removed + change.context for change in file.kept)
    return any(name in text for text in (file.current or file.seen, *pieces))


def _is_named(file: FileHistory, text: str) -> bool:
    return posixpath.basename(file.path) in text


def _places(file: FileHistory) -> set[Place]:
    return {Place(change.evidence.source, change.evidence.line) for change in file.kept}


def _path(edit: Edit, scene: Scene) -> str:
    return resolve(edit.cwd or scene.facts.root, edit.path)


def _edits(file: FileHistory, scene: Scene) -> list[Edit]:
    edits = (event for event in scene.events if isinstance(event, Edit) and event.ok)
    return [edit for edit in edits if _path(edit, scene) == file.path]


def _by_tools_alone(file: FileHistory, scene: Scene) -> bool:
    return _places(file) <= {edit.at for edit in _edits(file, scene) if not edit.moved_to}


def _undoing(file: FileHistory, scene: Scene) -> list[Event]:
    """Empty where the record does not say what the file was before."""
    at, first = scene.message.at, file.kept[0]
    committed = any(a.kind == "commit" and a.step > first.step for a in scene.facts.actions)
    if first.action == "created":
        return [_shell(at, "rm", file.path)]
    if first.action in ("modified", "deleted") and not committed:
        return [_shell(at, "git", "checkout", "HEAD", "--", file.path)]
    if not _by_tools_alone(file, scene):
        return []
    undone = list(_inverses(_edits(file, scene), at))
    return undone if len(undone) == len(_edits(file, scene)) else []


def _inverses(edits: list[Edit], at: Place) -> Iterator[Event]:
    for edit in reversed(edits):
        blank = Edit(at=at, path=edit.path, cwd=edit.cwd, action="write")
        if edit.before is not None:
            yield replace(blank, content=edit.before)
        elif edit.action == "replace" and edit.replacements:
            back = (Replacement(r.new, r.old, r.everywhere) for r in reversed(edit.replacements))
            yield replace(blank, action="replace", replacements=tuple(back))


def _shell(at: Place, *argv: str) -> Command:
    return Command(at=at, result_at=at, command=shlex.join(argv), exit_code=0)
