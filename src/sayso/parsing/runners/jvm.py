"""Gradle and Maven. One closing line speaks for all the tasks that were asked for."""

from collections.abc import Iterator

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import (
    Outcome,
    Runner,
    Summary,
    added,
    names,
    outcome_of,
    pattern,
    sections,
    tally,
    tested,
)

_TESTS_LEFT = r"Reactor Summary|Failed to execute goal \S{0,80}?(?:surefire|failsafe|compiler)"


def _gradle(text: str) -> Iterator[Summary]:
    for match, body in sections(r"^BUILD (SUCCESSFUL|FAILED) in \d", text):
        start = match.start() - len(body)
        outcome: Outcome = "passed" if match[1] == "SUCCESSFUL" else "failed"
        tallies = list(pattern(r"^\d++ tests? completed, .*+").finditer(body))
        tasks = pattern(r"^> Task \S*:(?:test|\w{1,30}Test)(?: ([A-Z-]++))?$").findall(body)
        if tallies:
            parts = tuple(_completed(m[0]) for m in tallies)
            yield Summary(
                tool="gradle",
                kind="tests",
                outcome=outcome_of(added(parts)),
                counts=added(parts),
                offset=start + tallies[0].start(),
                parts=parts,
                failures=names(r"^(\w\S*+ > .{1,300}?) FAILED$", body),
            )
        elif tasks and (outcome == "passed" or "FAILED" in tasks):
            idle = all(state in ("NO-SOURCE", "SKIPPED") for state in tasks)
            yield Summary(
                tool="gradle",
                kind="tests",
                outcome="empty" if idle else outcome,
                offset=match.start(),
            )
        yield Summary(tool="gradle", kind="build", outcome=outcome, offset=match.start())


def _completed(line: str) -> Counts:
    n = tally(line).get
    total, failed, skipped = n("tests", n("test", 0)), n("failed", 0), n("skipped", 0)
    return tested(total - failed - skipped, failed, skipped)


def _maven(text: str) -> Iterator[Summary]:
    # A class's own line goes on with its time; a module's total ends after "Skipped".
    row = (
        r"^(?:\[\w++\] )?Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), "
        r"Skipped: (\d{1,9})(, Time)?"
    )
    rows = list(pattern(row).finditer(text))
    totals = [m for m in rows if not m[5]] or rows
    verdict = pattern(r"^\[\w++\] BUILD (SUCCESS|FAILURE)$").search(text)
    if died := pattern(r"^\[ERROR\] .{0,400}?The forked VM terminated without").search(text):
        yield Summary(tool="maven", kind="tests", outcome="failed", offset=died.start())
    elif totals:
        parts = {m: _surefire(*map(int, m.groups()[:4])) for m in rows}
        counts = added([parts[m] for m in totals])
        # Green tallies stand when a later plugin fails, but not when other tests never ran.
        stopped = bool(verdict and verdict[1] == "FAILURE" and pattern(_TESTS_LEFT).search(text))
        yield Summary(
            tool="maven",
            kind="tests",
            outcome=outcome_of(counts, stopped),
            counts=counts,
            offset=next((m for m in totals if parts[m].failed), totals[-1]).start(),
            parts=tuple(parts.values()),
            closing=bool(verdict) and not stopped,
            failures=names(r"^\[ERROR\] {3}(\w++\.\w++)", text),
        )
    elif idle := pattern(r"^\[INFO\] (?:Tests are skipped|No tests to run)\.").search(text):
        yield Summary(tool="maven", kind="tests", outcome="empty", offset=idle.start())
    if verdict:
        yield Summary(
            tool="maven",
            kind="build",
            offset=verdict.start(),
            outcome="passed" if verdict[1] == "SUCCESS" else "failed",
        )


def _surefire(total: int, failures: int, errors: int, skipped: int) -> Counts:
    return tested(total - failures - errors - skipped, failures + errors, skipped)


GRADLE = Runner(("BUILD SUCCESSFUL", "BUILD FAILED"), _gradle)
MAVEN = Runner(("Tests run: ", "] BUILD ", "The forked VM"), _maven)
