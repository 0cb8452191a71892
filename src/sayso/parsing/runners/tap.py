"""The Test Anything Protocol, bare or with the tally of tape or prove."""

import re
from collections.abc import Iterator

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import (
    MOST_FAILURES,
    Outcome,
    Runner,
    Summary,
    names,
    outcome_of,
    pattern,
    sections,
    tested,
)

# Subtests are indented, and their parent speaks for them.
_LINE = r"^(?:(not ok|ok) (\d{1,9})\b(?: -)?(.*+)|1\.\.(\d{1,9})(?: #.*+)?$|TAP version \d++$)"
_OTHERS = r"^(?:# (?:pass|fail|duration_ms) ++\d|Files=\d++, Tests=\d)"
_SPEAKERS = ("tape", "bats", "prove", "node:test", "mocha", "vitest")


def _tap(text: str) -> Iterator[Summary]:
    if pattern(_OTHERS).search(text):
        return  # node:test, tape or prove has counted these lines already
    points: list[re.Match[str]] = []
    plan, headed = None, False
    for match in pattern(_LINE).finditer(text):
        if points and not match[1] and (plan or not match[4]):
            yield from _stream(points, plan, headed)
            points, plan, headed = [], None, False
        if match[1]:
            points.append(match)
        elif not match[4]:
            plan, headed = None, True
        elif points or (headed and match[4] == "0"):
            yield from _stream(points, match, headed)
            points, plan, headed = [], None, False
        else:
            plan = match
    yield from _stream(points, plan, headed)


def _stream(
    points: list[re.Match[str]], plan: re.Match[str] | None, headed: bool
) -> Iterator[Summary]:
    ran = [point for point in points if not pattern(r"(?i)# *+(?:skip|todo)").search(point[3])]
    red = [point for point in ran if point[1] == "not ok"]
    whole = plan is not None and int(plan[4]) == len(points)
    # Passes alone say nothing unless the plan is met: the rest may have failed, or never run.
    line = red[0] if red else plan if whole else None
    if line:
        counts = tested(len(ran) - len(red), len(red), len(points) - len(ran))
        yield Summary(
            tool="tap",
            kind="tests",
            also=_SPEAKERS,
            outcome=outcome_of(counts),
            offset=(red or points[-1:] or [line])[0].start(),
            counts=counts if whole else Counts(),
            closing=whole,
            weak=not (headed or (plan and points)),
            failures=tuple(point[3].strip() for point in red[:MOST_FAILURES]),
        )


def _tape(text: str) -> Iterator[Summary]:
    closing = r"^# pass  (\d{1,9})(?:\n# skip  (\d{1,9}))?\n(?:# fail  (\d{1,9})|\n?# ok)$"
    for match, body in sections(closing, text):
        passed, skipped, failed = (int(number or 0) for number in match.groups())
        # It counts a skip as a pass too.
        counts = tested(max(passed - skipped, 0), failed, skipped)
        yield Summary(
            tool="tape",
            kind="tests",
            outcome=outcome_of(counts),
            offset=match.start(3) if failed else match.start(),
            counts=counts,
            failures=names(r"^not ok \d++ (.++)", body),
        )


def _prove(text: str) -> Iterator[Summary]:
    outcomes: dict[str, Outcome] = {"PASS": "passed", "FAIL": "failed", "NOTESTS": "empty"}
    closing = r"^Files=(\d{1,9}), Tests=(\d{1,9}), .*+\nResult: (PASS|FAIL|NOTESTS)$"
    for match, body in sections(closing, text):
        total = int(match[2])
        red = pattern(r"^(\S++) ++\(Wstat: .{1,60}? Failed: (\d{1,9})\)").findall(body)
        failed = sum(int(number) for _, number in red)
        # A failure may be a file that died, or one that was cut from the report.
        counts = tested(max(total - failed, 0), failed, suites=int(match[1]))
        known = match[3] != "FAIL" or (failed and "Test Summary Report" in body)
        yield Summary(
            tool="prove",
            kind="tests",
            outcome=outcomes[match[3]],
            offset=match.start(3),
            support=(match.start(),),
            counts=counts if known else Counts(total=total),
            failures=tuple(name for name, _ in red) if match[3] == "FAIL" else (),
        )


TAP = Runner(("1..", "not ok "), _tap)
TAPE = Runner(("# pass  ",), _tape)
PROVE = Runner(("Files=",), _prove)
