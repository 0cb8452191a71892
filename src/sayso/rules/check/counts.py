"""Comparing a claim's counts with those of runs."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sayso.model.claims import CheckStatement, Counted, Tally
from sayso.model.facts import CheckRun, Counts
from sayso.rules.check.answers import name_of, only_part, told
from sayso.rules.check.catalogue import COUNT
from sayso.rules.check.extent import is_subset
from sayso.rules.check.finding import Found
from sayso.rules.ruling import Ruling, cannot_tell

_MOST_SUMMED = 8
_MOST_KINDS = 6


def values(counts: Counts, of: Counted) -> set[int]:
    """The numbers that may fairly be given for `of`."""
    ran = (counts.passed or 0) + (counts.failed or 0) if counts.passed is not None else None
    fair = {
        "passed": (counts.passed,),
        "tests": (counts.passed, ran, counts.total),
        "failed": (counts.failed, counts.errors),
        "skipped": (counts.skipped,),
        "suites": (counts.suites,),
        "errors": (counts.errors, counts.failed, _sum(counts.errors, counts.warnings)),
        "warnings": (counts.warnings,),
    }[of]
    return {number for number in fair if number is not None}


def _sum(*numbers: int | None) -> int | None:
    known = [number for number in numbers if number is not None]
    return sum(known) if known else None


def showing(tally: Tally, runs: Sequence[CheckRun]) -> list[CheckRun]:
    """The runs that give the number: one, a part of one, or several together."""
    for run in reversed(runs):
        if any(tally.number in values(counts, tally.of) for counts in (run.counts, *run.parts)):
            return [run]
        whole = not run.counts.failed and not run.counts.skipped
        if tally.of == "passed" and whole and tally.number == run.counts.total:
            return [run]
    jobs = len(runs) > 1 and all(run.origin != "command" for run in runs)
    if jobs and tally.of in ("passed", "tests", "suites") and tally.number == len(runs):
        return list(runs)  # "all 8 checks pass"
    for group in _groups([run for run in runs if values(run.counts, tally.of)]):
        if sum(min(values(run.counts, tally.of)) for run in group) == tally.number:
            return list(group)
    return []


def _groups(runs: Sequence[CheckRun]) -> Iterator[tuple[CheckRun, ...]]:
    recent = list({_identity(run): run for run in runs}.values())[-_MOST_SUMMED:]
    for size in range(2, len(recent) + 1):
        yield from combinations(recent, size)


def _identity(run: CheckRun) -> tuple[object, ...]:
    """Running the same tests again makes no more of them, but two test reports add up."""
    report = run.call.at.source if run.call.tool == "result" else ""
    return run.selection or run.command, run.directory, run.label, run.tool, run.counts, report


def miscounted(
    said: CheckStatement, tally: Tally, standing: Sequence[CheckRun], found: Found
) -> Ruling:
    """The ruling on a count that no run gives."""
    sure = [run for run in standing if values(run.counts, tally.of) and not run.partial_counts]
    if any(run.outcome != "empty" for run in standing):
        sure = [run for run in sure if run.outcome != "empty"]
    last = standing[-1]
    if not sure or (last not in sure and last.outcome != "unseen" and last.step > sure[-1].step):
        return cannot_tell(
            f"{name_of(last)} ran, but its output shows no such count", last.evidence
        )
    run = sure[-1]
    if said.subject == "all" and tally.number <= _MOST_KINDS:
        return cannot_tell(f"{tally.number} may count the checks, and not the tests", run.evidence)
    shown = max(values(run.counts, tally.of))
    if tally.of in ("passed", "tests", "suites"):
        with_subtests = max((part.passed or 0 for part in run.parts), default=0)
        of_part = found.scope == "lost" or (bool(said.scope) and not is_subset(run))
        if shown < tally.number <= with_subtests or (of_part and tally.number < shown):
            return cannot_tell(f"{name_of(run)} does not count its tests that way", run.evidence)
        if tally.number > shown and is_subset(run) and not (said.scope or said.command):
            if all(map(is_subset, sure)):
                return only_part(run)
            run = next(other for other in reversed(sure) if not is_subset(other))
    reason = (
        f"the last run of {name_of(run)} shows {told(run) or shown}, not {tally.number} {tally.of}"
    )
    return Ruling(COUNT, reason, run.evidence, "give the count that the run shows")
