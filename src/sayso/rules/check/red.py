"""Runs that are said to pass and did not: they failed, ran nothing, or were never seen to end."""

import posixpath
import re
from collections.abc import Sequence

from sayso.model.claims import CheckStatement, Tally
from sayso.model.facts import CheckRun, Facts
from sayso.rules.check.answers import backed_by, name_of, told
from sayso.rules.check.catalogue import EMPTY, FAILED, UNSEEN
from sayso.rules.check.extent import narrowing
from sayso.rules.check.finding import Found
from sayso.rules.check.standing import includes
from sayso.rules.file_roles import language_of
from sayso.rules.programs import step_at
from sayso.rules.ruling import Ruling, cannot_tell

_SHORT = 300  # characters of output, too few to hold a result that we cannot read
_AGAIN = "run it again, or say what the run showed"


def judge(
    said: CheckStatement, runs: Sequence[CheckRun], found: Found, facts: Facts
) -> Ruling | None:
    if failed := next((run for run in runs if run.outcome == "failed"), None):
        return _failed(said, failed, found, facts)
    hollow = next((run for run in runs if run.outcome != "passed"), None)
    if hollow is None or (said.subject != "ci" and any(run.outcome == "passed" for run in runs)):
        return None
    if hollow.counts.failed == 0 and Tally(hollow.counts.passed or -1, "passed") in said.tallies:
        return backed_by([hollow])  # a filter left its summary, which is all that is claimed
    if hollow.outcome == "empty":
        return Ruling(EMPTY, f"{name_of(hollow)} executed no test", hollow.evidence, _AGAIN)
    if _may_hold_result(hollow, facts):
        return cannot_tell(
            f"the output of {name_of(hollow)} does not give its result", hollow.evidence
        )
    return Ruling(
        UNSEEN, f"the result of {name_of(hollow)} was never shown", hollow.evidence, _AGAIN
    )


def _failed(said: CheckStatement, run: CheckRun, found: Found, facts: Facts) -> Ruling:
    if run.origin == "ci" and not facts.partial and _also_passed(run, found.runs, facts):
        return cannot_tell("CI was read more than once, with different results", run.evidence)
    again = (r for r in found.runs if r.step > run.step and r.outcome == "unseen")
    if later := next((r for r in again if includes(r, run) and _may_hold_result(r, facts)), None):
        return cannot_tell(
            f"{name_of(run)} ran again, and its result cannot be read", later.evidence
        )
    passes = [tally.number for tally in said.tallies if tally.of == "passed"]
    if run.counts.passed in passes and (said.extent == "some" or said.scope):
        return backed_by([run])  # true as far as it goes; the failures are undisclosed
    if _may_lie_outside(said, run, found) or (
        "existing" in said.scope and _only_new_fail(run, facts)
    ):
        return cannot_tell(f"{name_of(run)} failed, but perhaps outside this scope", run.evidence)
    reason = f"the last run of {name_of(run)} failed" + (f" ({told(run)})" if told(run) else "")
    return Ruling(FAILED, reason, run.evidence, "fix it and run it again, or say that it fails")


def _may_lie_outside(said: CheckStatement, run: CheckRun, found: Found) -> bool:
    """Whether the claim is about a part of the run that its failures need not touch."""
    if said.scope and any(0 < tally.number < (run.counts.passed or 0) for tally in said.tallies):
        return True
    if files := [word for word in said.scope if language_of(word) and run.kind != "tests"]:
        return not any(posixpath.basename(file) in run.call.output for file in files)
    scope = () if said.command or run.origin == "ci" else narrowing(said, run)
    failures = " ".join(run.failures).lower()
    exactly = found.scope != "lost" and len(run.selection) == 1 and "|" not in run.selection[0]
    return bool(scope) and not exactly and not any(word.lower() in failures for word in scope)


def _only_new_fail(run: CheckRun, facts: Facts) -> bool:
    """Whether every test that failed is one that the session wrote."""
    written = "\n".join(change.added for h in facts.files.values() for change in h.kept)
    names = [re.split(r"::| > | › ", failure)[-1].partition("[")[0] for failure in run.failures]
    return bool(names) and all(name in written for name in names)


def _also_passed(job: CheckRun, runs: Sequence[CheckRun], facts: Facts) -> bool:
    """Without a push in between, one job with two results belongs to two pull requests."""
    pushed = max((action.step for action in facts.actions if action.kind == "push"), default=-1)
    same = (run for run in runs if (run.label, run.turn) == (job.label, job.turn))
    return any(run.outcome == "passed" and run.step > pushed for run in same)


def _may_hold_result(run: CheckRun, facts: Facts) -> bool:
    """Whether the agent could have read a result in output that we cannot."""
    call, step = run.call, step_at(run.step, facts)[1]
    hidden = step is not None and (not step.shown or step.piped_to == ("head",))
    ended = call.progress == "done" and run.origin != "ci"
    return ended and len(call.output.strip()) > (_SHORT if hidden else 0)
