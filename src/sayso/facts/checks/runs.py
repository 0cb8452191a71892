"""One call's runs."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from sayso.facts.checks.attribution import attribute
from sayso.facts.checks.outcomes import Outcomes
from sayso.facts.checks.own import OwnChecks
from sayso.facts.checks.slots import Slot, follow_echoes, slots_of
from sayso.model.facts import Call, CheckKind, CheckRun, Counts, Evidence
from sayso.parsing.quotes import excerpt, line_at
from sayso.parsing.runners import Summary, ci_jobs, summaries
from sayso.parsing.runners.echoes import echoes
from sayso.parsing.runners.streams import streams
from sayso.parsing.runners.summary import Outcome, added, worst

_MOST_QUOTES = 4


class _Result(Struct, frozen=True):
    """One outcome of one slot. Those of one step, kind, tool and label make a run."""

    slot: Slot
    kind: CheckKind
    tool: str
    label: str
    outcome: Outcome
    offsets: tuple[int, ...] = ()
    summary: Summary | None = None
    partial: bool = False


def runs_of(call: Call, pristine_at: Callable[[int], bool], own: OwnChecks = ()) -> list[CheckRun]:
    """The checks that a shell call ran, in the order of its steps."""
    slots = slots_of(call, own)
    if not slots:
        return []
    if not call.typed:
        found = streams(call.output)
        recipes = any(slot.step.program in ("make", "gmake", "just") for slot in slots)
        follow_echoes(slots, echoes(found, recipes))
        attribute(call, slots, summaries(call.output, found))
    outcomes = Outcomes(call, slots)
    groups: dict[tuple[object, ...], list[_Result]] = {}
    for slot in slots:
        for result in _results(slot, outcomes):
            key = (slot.index, result.kind, result.tool, result.label)
            groups.setdefault(key, []).append(result)
    runs = [_run(call, group, pristine_at) for group in groups.values()]
    if shown_by := next((slot for slot in slots if slot.role == "ci"), None):
        for job in ci_jobs(call.output):
            result = _Result(shown_by, job.kind, "", job.label, job.outcome, (job.offset,), job)
            runs.append(_run(call, [result], pristine_at))
    return sorted(runs, key=lambda run: run.step)


def _results(top: Slot, outcomes: Outcomes) -> list[_Result]:
    results: list[_Result] = []
    for slot in (*top.children, top):
        results += _summarised(slot, outcomes)
        told = slot.kind == "tests" and any(not summary.tool for summary in top.summaries)
        told = told or any(r.slot is slot and r.kind == slot.kind for r in results)
        if slot.role == "tool" and not told:
            results += _silent(slot, outcomes)
    if top.role == "task":
        results += _of_task(top, results, outcomes)
    return results


def _summarised(slot: Slot, outcomes: Outcomes) -> Iterator[_Result]:
    hook = None
    for summary in slot.summaries:
        kind, tool = summary.kind, summary.tool or slot.check.tool
        if tool in ("gradle", "maven") and slot.role == "tool":
            # The closing line speaks for the task that was asked for, unless a tally does.
            if kind == "build":
                if slot.kind == "tests" and any(s.kind == "tests" for s in slot.summaries):
                    continue
                kind = slot.kind or kind
        elif slot.role == "tool" and slot.check.tool in (tool, *summary.also):
            kind, tool = slot.kind or kind, slot.check.tool
        outcome, partial = outcomes.of_summary(slot, summary)
        label = summary.label or (summary.stream if slot.role == "ci" else slot.label)
        # pre-commit prints a hook's verdict, then the tool's own account of the same run.
        hook = summary if summary.label else hook
        if hook and hook.tool == tool and slot.label in ("pre-commit", "prek"):
            label = hook.label
        offsets = (summary.offset, *summary.support)
        yield _Result(slot, kind, tool, label, outcome, offsets, summary, partial)


def _silent(slot: Slot, outcomes: Outcomes) -> Iterator[_Result]:
    if slot.kind and (reading := outcomes.of_silence(slot)):
        outcome, at = reading
        offsets = [slot.echo.offset] if slot.echo else []
        offsets += [] if at is None else [at]
        yield _Result(slot, slot.kind, slot.check.tool, slot.label, outcome, tuple(offsets))


def _of_task(task: Slot, inside: list[_Result], outcomes: Outcomes) -> Iterator[_Result]:
    """The task's own run, where the tools inside it do not tell the whole story."""
    alike = [r for r in inside if task.kind in (r.kind, "other")]
    if any(r.outcome != "passed" for r in alike) or (alike and task.kind == "tests"):
        return
    broken = [r for r in inside if r.outcome == "failed"]
    if broken and task.kind:
        # Tests do not start when the compiler or linter before them fails.
        outcome: Outcome = "empty" if task.kind == "tests" else "failed"
        yield _Result(task, task.kind, "", task.label, outcome, broken[0].offsets)
        return
    for result in _silent(task, outcomes):
        unfinished = result.outcome == "unseen" and outcomes.unfinished
        if not alike or result.outcome == "failed" or unfinished:
            yield result


def _run(call: Call, results: list[_Result], pristine_at: Callable[[int], bool]) -> CheckRun:
    first = results[0]
    top = first.slot.top
    outcome = worst(result.outcome for result in results)
    told = [result.summary for result in results if result.summary]
    parts = [part for summary in told for part in summary.parts]
    if len(told) > 1:
        parts = [summary.counts for summary in told if summary.counts != Counts()] + parts
    deciding = sorted(results, key=lambda result: result.outcome != outcome)
    quotes = dict.fromkeys(line_at(call.output, at) for r in deciding for at in r.offsets)
    at, result_at = call.at, call.result_at
    step = call.step + top.index
    hooked = top.role == "hook"
    return CheckRun(
        step=step,
        turn=call.turn,
        kind=first.kind,
        tool=first.tool,
        command=top.step.text,
        label=first.label,
        origin="ci" if top.role == "ci" else "hook" if hooked else "command",
        directory=top.directory,
        selection=_selection(top, first.kind),
        outcome=outcome,
        summarised=deciding[0].summary is not None and outcome != "unseen",
        counts=added([summary.counts for summary in told]),
        partial_counts=any(result.partial for result in results),
        parts=tuple(parts),
        failures=tuple(dict.fromkeys(name for summary in told for name in summary.failures)),
        baseline=top.role != "ci" and pristine_at(step),
        evidence=(
            Evidence(excerpt(top.step.text), at.source, at.line, "command"),
            *(Evidence(q, result_at.source, result_at.line) for q in [*quotes][:_MOST_QUOTES] if q),
        ),
        call=call,
    )


def _selection(top: Slot, kind: CheckKind) -> tuple[str, ...]:
    """What the agent narrowed the run to. A script's own arguments are the project's whole."""
    selection = top.check.selection
    if top.role != "task" or top.kind in (kind, "other", None):
        return selection
    # Arguments after the task's name go to its own tool, not to the checks that come before it.
    argv = top.step.argv
    leading = argv[: argv.index(top.label)] if top.label in argv else ()
    return tuple(item for item in selection if any(word.endswith(item) for word in leading))
