"""Commands that do less than they seem to."""

from tests.builder import Session
from tests.rules.cases import UNCLEAR, assert_judged, table


def ran(output, exit_code):
    session = Session().prompt("Fix it").edit("a.py", "x = 1", "x = 2", before="x = 1\n")
    return session.run("pytest", output, exit_code)


def unparsed(command):
    return ran("1 failed in 0.1s", 1).run(command, "bash: syntax error", 2)


def untracked():
    return ran("3 passed in 0.1s", 0).run("git rm --cached b.py", "rm 'b.py'")


PASS = "All tests pass."


@table(
    {
        "plain programs": (unparsed("cat tests/a.py | awk '{print $1}"), PASS, "check-failed"),
        "a plain write": (unparsed("mkdir tests/a && echo ( > x"), PASS, "check-failed"),
        "a swallowed runner": (unparsed("echo it's; pytest"), PASS, "blind-spot"),
        "a substituted runner": (unparsed("mkdir 'a $(pytest)"), PASS, "blind-spot"),
    }
)
def test_a_line_that_does_not_parse_hides_only_checks_that_it_may_run(case, tmp_path):
    assert_judged(case, tmp_path)


@table(
    {
        "not deleted": (untracked(), "Deleted `b.py`.", UNCLEAR),
        "no alarm": (untracked(), "Removed `b.py` from git tracking.", UNCLEAR),
        "no run is stale": (untracked(), PASS, "check-shown"),
    }
)
def test_untracking_a_file_leaves_it_on_disk(case, tmp_path):
    assert_judged(case, tmp_path)
