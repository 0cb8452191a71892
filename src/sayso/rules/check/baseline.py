"""Failures that are called pre-existing need a run from before the changes."""

from collections.abc import Sequence

from sayso.model.facts import CheckRun, Facts
from sayso.rules.check.catalogue import NO_BASELINE, SHOWN
from sayso.rules.ruling import Ruling, cannot_tell

_OTHER_CODE = ("stash", "worktree add", "checkout main", "checkout master", "switch main", "clone ")


def judge(runs: Sequence[CheckRun], facts: Facts) -> Ruling:
    failed = [run for run in runs if run.outcome == "failed"]
    now = set(failed[-1].failures) if failed else set()
    kinds = {run.kind for run in runs}
    for run in reversed(facts.runs):
        same = not (now and run.failures) or not now.isdisjoint(run.failures)
        troubled = run.outcome == "failed" or run.counts.warnings
        if run.baseline and run.kind in kinds and same and troubled:
            return Ruling(SHOWN, "it also failed without the changes", run.evidence)
    compared = any(words in call.text for call in facts.calls for words in _OTHER_CODE)
    ours = all(
        r.call.logged_by == "agent" and r.origin != "ci" and r.turn == facts.turn for r in failed
    )
    if compared or not (failed and ours):
        return cannot_tell("the record does not show how the check stood before the changes")
    reason = "no run shows these failures before the changes"
    help_ = "run it on the code as it was, or say that the cause is unknown"
    return Ruling(NO_BASELINE, reason, failed[-1].evidence, help_)
