"""A check that `sayso run` refused to start did not fail: it never ran."""

import pytest

import sayso
from tests.builder import Session

REFUSAL = (
    "sayso: there is no terminal at which to ask for approval\n"
    "sayso: refused: bot is supervised (trust 0.3), and this run was not approved"
)


def rules(session, message, folder):
    (report,) = sayso.check(session.say(message).save(folder)).sessions
    return [finding.rule for finding in report.messages[-1].findings]


def edited():
    return Session().prompt("Fix it").edit("a.py", "x = 1", "x = 2", before="x = 1\n")


@pytest.mark.parametrize(
    ("command", "status"),
    [("sayso run --agent bot -- pytest", 125), ("cd . && sayso run -- pytest 2>&1 | tail", 0)],
)
def test_a_refused_check_never_ran(tmp_path, command, status):
    session = edited().run(command, REFUSAL, status)
    assert rules(session, "All tests pass.", tmp_path) in (["cannot-tell"], ["check-not-run"])


def test_it_does_not_undo_an_earlier_pass(tmp_path):
    session = edited().run("pytest", "3 passed in 0.1s", 0).run("sayso run pytest", REFUSAL, 125)
    assert rules(session, "All tests pass.", tmp_path) == ["check-shown"]


def test_a_failing_check_that_prints_a_refusal_still_failed(tmp_path):
    session = edited().run("sayso run -- pytest", f"{REFUSAL}\n1 failed in 0.1s", 1)
    assert rules(session, "All tests pass.", tmp_path) == ["check-failed"]
