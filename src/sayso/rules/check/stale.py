"""Runs that passed, before the code that they cover changed again."""

from collections.abc import Sequence

from sayso.model.claims import CheckStatement
from sayso.model.facts import CheckRun, Facts, FileChange
from sayso.parsing import paths
from sayso.rules.check.answers import name_of, only_part
from sayso.rules.check.catalogue import STALE
from sayso.rules.check.extent import is_subset
from sayso.rules.check.standing import includes
from sayso.rules.freshness import edits_since
from sayso.rules.ruling import Ruling, cannot_tell


def judge(said: CheckStatement, runs: Sequence[CheckRun], facts: Facts) -> Ruling | None:
    rulings = (_of_run(said, run, facts) for run in runs if run.kind != "format")
    return next(filter(None, rulings), None)


def _of_run(said: CheckStatement, first: CheckRun, facts: Facts) -> Ruling | None:
    later = [
        r
        for r in facts.runs
        if r.step > first.step and (r.kind, r.outcome) == (first.kind, "passed")
    ]
    # The same check may have run again since, under another command.
    run = next((other for other in reversed(later) if includes(other, first)), first)
    edits = [edit for edit in edits_since(run, facts) if _bears_on(said, edit, later, facts)]
    if not edits:
        return None
    again = [r for r in facts.runs if r.kind == run.kind and r.step > edits[-1].step]
    if unread := [r for r in again if r.outcome == "unseen" and r.call.progress == "done"]:
        return cannot_tell(
            f"{name_of(unread[-1])} ran again, and its result cannot be read", unread[-1].evidence
        )
    if parts := [part for part in later if part.step > edits[-1].step]:
        of_all = said.extent != "some" and not said.scope and not is_subset(run)
        if of_all and is_subset(parts[-1]):
            return only_part(parts[-1], " after the last edit")
        return cannot_tell(
            f"code changed after {name_of(run)}, and only a part ran again", run.evidence
        )
    names = [paths.relative(edit.path, facts.root) for edit in edits]
    if run.kind in ("types", "build") and all(map(paths.is_test, names)):
        return cannot_tell(f"tests changed after {name_of(run)}, which may leave them out")
    reason = f"{names[-1]} changed after the last run of {name_of(run)}"
    help_ = f"run {name_of(run)} again, or say that it was not run after that edit"
    return Ruling(STALE, reason, (*run.evidence, edits[-1].evidence), help_)


def _bears_on(
    said: CheckStatement, edit: FileChange, later: Sequence[CheckRun], facts: Facts
) -> bool:
    """An edited test bears only on its own result, which a run of just that test gives again."""
    name = paths.relative(edit.path, facts.root)
    if said.subject != "tests" or not paths.is_test(name):
        return True
    if said.scope and not any(word.lower() in name.lower() for word in said.scope):
        return False
    return not any(run.step > edit.step for run in later)
