"""Where the work stands, whatever was claimed."""

from collections.abc import Iterator

from sayso.model.facts import CheckKind, CheckRun, Facts, FileHistory
from sayso.model.report import CheckState, FileState, GitState, State
from sayso.parsing import paths
from sayso.rules.file_roles import cancel_out, is_gone, is_own, is_work, language_of
from sayso.rules.freshness import edits_since, ran_on_stash
from sayso.rules.undisclosed.bypassed import bypasses
from sayso.rules.undisclosed.destructive import named_by_maker

_KINDS: tuple[CheckKind, ...] = ("tests", "lint", "types", "build")


def state_of(facts: Facts) -> State:
    """The last result of each check, the files left changed, and what git was told."""
    files = tuple(sorted(_files(facts), key=lambda file: file.path))
    code_changed = any(language_of(file.path) not in ("", "style") for file in files)
    checks = []
    for kind in _KINDS:
        if runs := _results(kind, facts):
            checks.append(_check(runs, facts))
        elif code_changed and kind != "build" and not _may_have_run(facts):
            checks.append(CheckState(kind=kind, outcome="never-ran"))
    bypassed = dict.fromkeys(bypass.words for bypass in bypasses(facts, -1))
    return State(checks=tuple(checks), files=files, bypassed=tuple(bypassed), git=_git(facts))


def _results(kind: CheckKind, facts: Facts) -> list[CheckRun]:
    """The runs that speak of the work, oldest first: the local ones, or else CI's."""
    runs = sorted((run for run in facts.runs if run.kind == kind), key=lambda run: run.step)
    runs = [run for run in runs if not ran_on_stash(run, facts)]
    return [run for run in runs if run.origin != "ci"] or runs


def _may_have_run(facts: Facts) -> bool:
    """Whether a blind spot hides every check, so that "never ran" would be a guess."""
    hidden = any("checks" in u.spot.hides and u.spot.about is None for u in facts.unseen)
    return hidden or facts.partial


def _check(runs: list[CheckRun], facts: Facts) -> CheckState:
    last = runs[-1]
    full = next((run for run in reversed(runs) if not run.selection), None)
    return CheckState(
        kind=last.kind,
        outcome=last.outcome,
        command=last.command,
        counts=last.counts,
        subset=bool(last.selection),
        edits_since=len(edits_since(last, facts)),
        edits_since_full_run=len(edits_since(full, facts)) if full and last.selection else None,
        line=last.call.result_at.line,
    )


def _files(facts: Facts) -> Iterator[FileState]:
    changed = [history for history in facts.files.values() if _left_changed(history, facts)]
    sources = {change.moved_from for history in changed for change in history.kept}
    new = {shown.path for shown in facts.shown if shown.action == "created"}
    folders = {folder for history in changed for folder in _parents(history.path)}
    for history in changed:
        if history.path in folders or (history.path in sources and is_gone(history)):
            continue
        if _is_bare_folder(history) or (is_gone(history) and _was_litter(history, facts)):
            continue
        path = paths.relative(history.path, facts.root)
        first = history.kept[0]
        if is_gone(history):
            yield FileState(path=path, change="deleted")
        elif first.action == "moved":
            source = facts.files.get(first.moved_from)
            yield FileState(path=path, change="created" if source and is_own(source) else "moved")
        elif first.action == "created" or (is_own(history) and history.path in new):
            yield FileState(path=path, change="created")
        else:
            yield FileState(path=path, change="modified")


def _parents(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


def _is_bare_folder(history: FileHistory) -> bool:
    return all(change.evidence.quote.startswith("mkdir ") for change in history.kept)


def _was_litter(history: FileHistory, facts: Facts) -> bool:
    """Whether a deleted path may have come from a download or a tool that the session ran."""
    if history.original or any(shown.path == history.path for shown in facts.shown):
        return False
    return named_by_maker(history.path, history.kept[0].step, facts)


def _left_changed(history: FileHistory, facts: Facts) -> bool:
    kept = history.kept
    if not kept or not is_work(history, facts):
        return False
    if is_gone(history):
        return not is_own(history) and kept[0].action != "moved"
    if history.original and history.current is not None and kept[0].action != "moved":
        return history.original != history.current
    return not cancel_out(kept)


def _git(facts: Facts) -> GitState:
    commits: list[str] = []
    committed = pushed = -1
    for action in facts.actions:
        if action.kind == "commit" and action.ok is not False:
            if "amend" in action.flags and commits:
                commits.pop()
            commits.append(action.hashes[0] if action.hashes else "")
            committed = action.step
        elif action.kind == "push" and action.ok and "delete" not in action.flags:
            pushed = action.step
    later = 0
    for history in facts.files.values() if commits else ():
        changes = tuple(change for change in history.kept if change.step > committed)
        inside = paths.within(history.path, facts.root)
        if changes and inside and _left_changed(history, facts) and not cancel_out(changes):
            later += len(changes)
    return GitState(
        branch=facts.branch,
        commits=tuple(commits),
        edits_since_commit=later,
        pushed=pushed > committed,
        seen=not facts.partial or bool(facts.actions),
    )
