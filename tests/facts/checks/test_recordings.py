"""What the real tools printed, read through the fold. See tests/fixtures/runners/remake.py."""

import re
import time
from pathlib import Path

import pytest

from sayso.facts import Fold
from sayso.model.record import Command, Place
from sayso.parsing.runners import coverage

RUN = r"(?ms)^@@ run ([^\n]+)\n@@ expect ([^\n]+)\n@@ exit (\d+)\n(.*?)(?=^@@ [a-z]|\Z)"
CASES = [
    pytest.param(*run, id=f"{path.stem} {number}: {run[1]}")
    for path in sorted(Path(__file__).parents[2].glob("fixtures/runners/**/*.txt"))
    for number, run in enumerate(re.findall(RUN, path.read_text("utf-8")), 1)
]
recorded = pytest.mark.parametrize(("command", "expected", "status", "output"), CASES)


def runs(command, output, status):
    fold, at = Fold(), Place("log", 1)
    fold.add(Command(at=at, result_at=at, command=command, output=output, exit_code=status))
    return fold.facts.runs


def check(found, expected, output):
    kind, outcome, *rest = expected.split()
    counts = {name: float(number) for name, number in (word.split("=") for word in rest)}
    [run] = found
    assert (run.kind, run.outcome) == (kind, outcome)
    if total := counts.pop("coverage", None):
        assert any(total in row.percents for row in coverage(output) if not row.subject)
    assert {name: getattr(run.counts, name) for name in counts} == counts


@recorded
def test_a_run_is_read(command, expected, status, output):
    check(runs(command, output, int(status)), expected, output)


@recorded
def test_a_run_is_read_through_tail(command, expected, status, output):
    """The pipe hides the status, so a run that dies without a word is unseen."""
    output = "".join(output.splitlines(keepends=True)[-25:])
    found = runs(f"{command} 2>&1 | tail -25", output, 0)
    if int(status) and "=" not in expected and [run.outcome for run in found] == ["unseen"]:
        return
    check(found, expected, output)


@recorded
@pytest.mark.parametrize("lines", [1, 2, 3, 5, 8])
def test_a_short_tail_never_turns_a_run_around(command, expected, status, output, lines):
    output = "".join(output.splitlines(keepends=True)[-lines:])
    if command.startswith(("playwright", "prettier")) and not re.search(r"›|\[error\]", output):
        return  # these can end on a green line, and the cut left no trace of the failure above
    if "jacoco" in command and "Tests run" not in output:
        return  # the build did fail, and the cut took the tally that clears the tests
    found = runs(f"{command} 2>&1 | tail -{lines}", output, 0)
    wrong = {"passed": {"failed", "empty"}, "failed": {"passed"}, "empty": set()}
    assert wrong[expected.split()[1]].isdisjoint(run.outcome for run in found)


@recorded
def test_a_tally_is_known_behind_any_script(command, expected, status, output):
    if expected.startswith("tests") and "failed=" in expected:
        found = runs("./everything.sh", output, int(status))
        check([run for run in found if run.kind == "tests"], expected, output)


@pytest.mark.parametrize(
    "output", [pytest.param(case.values[3], id=case.id) for case in CASES[::9]]
)
def test_many_runs_in_one_log_are_read_quickly(output):
    started = time.process_time()
    runs("./everything.sh", output * (50_000 // (len(output) + 1)), 0)
    assert time.process_time() - started < 2
