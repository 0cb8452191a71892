"""Whether a check's result still describes the code. When in doubt, it does."""

from sayso.model.facts import CheckRun, Facts, FileChange, FileHistory
from sayso.parsing.syntax import only_cosmetic
from sayso.rules.check_reach import depends_on
from sayso.rules.file_roles import cancel_out, is_gone, is_own, is_work, language_of
from sayso.settings.patterns import matches


def edits_since(run: CheckRun, facts: Facts) -> tuple[FileChange, ...]:
    """The kept changes after `run` that make it stale, oldest first."""
    found: list[FileChange] = []
    for history in facts.files.values():
        if history.changes and history.changes[-1].step > run.step:
            found += _stale_making(history, run, facts)
    return tuple(sorted(found, key=lambda change: change.step))


def ran_on_stash(run: CheckRun, facts: Facts) -> bool:
    """Whether the work was set aside for the run. A baseline from before any work was not."""
    return run.baseline and any(
        0 < history.changes[0].step < run.step
        and language_of(history.path)
        and is_work(history, facts)
        for history in facts.files.values()
        if history.changes
    )


def _stale_making(history: FileHistory, run: CheckRun, facts: Facts) -> list[FileChange]:
    later = tuple(change for change in history.kept if change.step > run.step)
    if not later or not is_work(history, facts) or not depends_on(run, later[-1], facts.root):
        return []
    if matches(facts.settings.never_stale, history.path, facts.root):
        return []
    if (is_own(history) and is_gone(history)) or cancel_out(later):
        return []
    return [change for change in later if not _is_cosmetic(change)]


def _is_cosmetic(change: FileChange) -> bool:
    if not change.exact or change.action in ("deleted", "moved"):
        return False
    return only_cosmetic(change.path, change.removed, change.added)
