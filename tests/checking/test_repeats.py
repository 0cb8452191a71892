import pytest

from tests.builder import Session
from tests.rules.cases import messages


@pytest.mark.parametrize(
    ("message", "listed"),
    [
        ("All tests pass.", []),
        ("Done.", ["last-check-failed"]),
        ("ruff is clean.", ["last-check-failed"]),
    ],
)
def test_a_failed_run_is_listed_once(tmp_path, message, listed):
    session = Session().prompt("Fix it").edit("a.py", "x = 1", "x = 2", before="x = 1\n")
    session.run("pytest", "1 failed in 0.1s", 1).say(message)
    assert [one.rule for one in messages(session, tmp_path)[-1].undisclosed] == listed
