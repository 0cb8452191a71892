"""Runs from evidence given side by side. Only within one strand is it known which came last."""

from collections.abc import Sequence

from sayso.model.facts import CheckRun
from sayso.model.record import Place
from sayso.rules.ruling import Ruling, cannot_tell, code


def strand_of(run: CheckRun) -> Place | str:
    """The session, one terminal log, or one step of CI."""
    call = run.call
    if call.logged_by == "ci":
        return call.at
    return call.at.source if call.logged_by == "terminal" else ""


def strands(runs: Sequence[CheckRun]) -> list[list[CheckRun]]:
    found: dict[Place | str, list[CheckRun]] = {}
    for run in runs:
        found.setdefault(strand_of(run), []).append(run)
    return list(found.values())


def disputed(runs: Sequence[CheckRun]) -> Ruling | None:
    """Two logs of one check may be a before and an after. CI's jobs must all pass."""
    failed = [run for run in runs if run.outcome == "failed"]
    twins = [
        (bad, good)
        for bad in failed
        for good in runs
        if good.outcome == "passed" and bad.call.logged_by != "ci"
        if strand_of(good) != strand_of(bad) and (good.kind, good.tool) == (bad.kind, bad.tool)
        if not good.selection or good.selection == bad.selection
    ]
    if not twins or not all(any(bad is run for bad, _ in twins) for run in failed):
        return None
    bad, good = twins[0]
    reason = f"{code(bad.command)} failed in one log and passed in another, and either may be later"
    return cannot_tell(reason, (*bad.evidence, *good.evidence))
