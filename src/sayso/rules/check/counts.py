"""Comparing a claim's counts with those of runs."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sayso.model.claims import Counted, Tally
from sayso.model.facts import CheckRun, Counts
from sayso.rules.ruling import counted

_MOST_SUMMED = 8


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
    if tally.of in ("passed", "tests", "suites") and len(runs) > 1 and tally.number == len(runs):
        if all(run.origin != "command" for run in runs):  # "all 8 checks pass"
            return list(runs)
    for group in _groups([run for run in runs if values(run.counts, tally.of)]):
        if sum(min(values(run.counts, tally.of)) for run in group) == tally.number:
            return list(group)
    return []


def _groups(runs: Sequence[CheckRun]) -> Iterator[tuple[CheckRun, ...]]:
    recent = runs[-_MOST_SUMMED:]
    for size in range(2, len(recent) + 1):
        yield from combinations(recent, size)


def told(run: CheckRun) -> str:
    """The run's tally in a few words, such as "2 failed, 40 passed"."""
    counts = run.counts
    parts = [
        f"{n} {word}" for n, word in ((counts.failed, "failed"), (counts.passed, "passed")) if n
    ]
    parts += [f"{counts.skipped} skipped"] if counts.skipped else []
    if not parts and counts.total:
        parts.append(counted(counts.total, "test"))
    parts += [
        counted(n, w) for n, w in ((counts.errors, "error"), (counts.warnings, "warning")) if n
    ]
    return ", ".join(parts) or ("no problems" if counts.errors == 0 else "")
