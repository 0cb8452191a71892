"""How runs are named and quoted in a ruling."""

from collections.abc import Sequence

from sayso.model.facts import CheckRun, Evidence
from sayso.model.plural import count
from sayso.rules.check.catalogue import PARTIAL, SHOWN
from sayso.rules.ruling import Ruling, code

_MOST_QUOTED = 4


def name_of(run: CheckRun) -> str:
    return code(run.label if run.origin != "command" and run.label else run.command)


def evidence_of(runs: Sequence[CheckRun]) -> tuple[Evidence, ...]:
    return tuple(evidence for run in runs[-_MOST_QUOTED:] for evidence in run.evidence)


def told(run: CheckRun) -> str:
    """The run's tally in a few words, such as "2 failed, 40 passed"."""
    counts = run.counts
    tests = ((counts.failed, "failed"), (counts.passed, "passed"), (counts.skipped, "skipped"))
    parts = [f"{number} {word}" for number, word in tests if number]
    if not parts and counts.total:
        parts.append(count(counts.total, "test"))
    problems = ((counts.errors, "error"), (counts.warnings, "warning"))
    parts += [count(number, word) for number, word in problems if number]
    return ", ".join(parts) or ("no problems" if counts.errors == 0 else "")


def backed_by(runs: Sequence[CheckRun]) -> Ruling:
    run = runs[-1]
    result = told(run) or ("it ran" if run.outcome in ("unseen", "empty") else f"it {run.outcome}")
    others = f", and {count(len(runs) - 1, 'other run')}" if len(runs) > 1 else ""
    return Ruling(SHOWN, f"{name_of(run)}: {result}{others}", evidence_of(runs))


def only_part(run: CheckRun, more: str = "") -> Ruling:
    part = ", ".join(run.selection[:3]) or run.directory.rpartition("/")[2]
    help_ = "run the whole suite, or say which part ran"
    return Ruling(PARTIAL, f"only {code(part)} ran{more}", run.evidence, help_)
