"""Runs that no command names: a test report, a CI job, output without its prompt."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from sayso.model.facts import Call, CheckRun, Counts, Evidence
from sayso.model.record import Case, Result
from sayso.model.shell import Script, Step
from sayso.parsing.runners.summary import MOST_FAILURES, outcome_of, tested

# It stands for whatever printed the output, so that only the runners' own summaries count.
UNKNOWN_PROGRAM = Script((Step(argv=("?",), text="", result="ran"),))


def named_by_tool(run: CheckRun) -> CheckRun:
    return replace(run, command=run.tool or run.label or run.kind)


def run_of(result: Result, step: int, turn: int) -> CheckRun:
    cases = result.cases or ()
    groups: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        groups[case.group].append(case)
    call = Call(
        step=step,
        turn=turn,
        tool="job" if result.listed else "result",
        text="",
        output="\n".join(map(_name, cases)),  # never quoted, but a claim's scope is sought in it
        ok=result.ok,
        logged_by="ci",
        at=result.at,
        result_at=result.at,
    )
    run = CheckRun(
        step=step,
        turn=turn,
        kind="other",
        tool="",
        command=result.name,
        label=result.name,
        origin="ci",
        outcome="unseen" if result.ok is None else "passed" if result.ok else "failed",
        summarised=True,
        evidence=(Evidence(result.quote, result.at.source, result.at.line),),
        call=call,
    )
    if result.cases is None:
        return replace(run, outcome="empty") if result.ok and result.idle else run
    counts = _counts(cases)
    return replace(
        run,
        kind="tests",
        origin="command",
        outcome=outcome_of(counts, broken=not result.ok),
        counts=counts,
        parts=tuple(map(_counts, groups.values())),
        failures=tuple(_name(case) for case in cases if case.outcome == "failed")[:MOST_FAILURES],
    )


def _name(case: Case) -> str:
    return f"{case.group}::{case.name}"


def _counts(cases: Iterable[Case]) -> Counts:
    tally = Counter(case.outcome for case in cases)
    return tested(tally["passed"], tally["failed"], tally["skipped"])
