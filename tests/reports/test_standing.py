from datetime import date, datetime

import pytest

from sayso.model.facts import Counts
from sayso.model.report import CheckState, FileState, GitState, SessionReport, State
from sayso.reports import heading
from sayso.reports.standing import describe

CHECKS = {
    "never ran": {"outcome": "never-ran"},
    "ran, result never shown": {"outcome": "unseen"},
    "no test executed": {"outcome": "empty"},
    "failed": {"outcome": "failed"},
    "failed, 4 passed": {"outcome": "failed", "counts": Counts(passed=4)},
    "1 failed, 4 passed": {"outcome": "failed", "counts": Counts(passed=4, failed=1)},
    "4 passed, 1 skipped, up to date": {"counts": Counts(passed=4, skipped=1)},
    "passed, stale: 1 edit since": {"edits_since": 1},
    "passed (subset); the last full run was before 2 edits": {
        "subset": True,
        "edits_since_full_run": 2,
    },
    "clean, up to date": {"kind": "lint"},
    "passed, 2 warnings, up to date": {"kind": "lint", "counts": Counts(warnings=2)},
}
GIT = {
    "nothing committed on main": GitState(branch="main"),
    "committed, not pushed": GitState(commits=("",)),
    "committed as abc1234, pushed": GitState(commits=("abc1234def",), pushed=True),
    "2 commits, the last abc1234, not pushed; 1 edit since": GitState(
        commits=("", "abc1234"), edits_since_commit=1
    ),
}


@pytest.mark.parametrize(("words", "fields"), CHECKS.items(), ids=CHECKS)
def test_a_check(words, fields):
    check = CheckState(**{"kind": "tests", "outcome": "passed"} | fields)
    row = describe(State(checks=(check,)))[0]
    assert row.words == words
    assert (row.tone == "good") == words.endswith("up to date")


@pytest.mark.parametrize(("words", "git"), GIT.items(), ids=GIT)
def test_git(words, git):
    assert describe(State(git=git))[-1].words == words


def test_many_files_are_counted_unless_all_are_asked_for():
    state = State(files=tuple(FileState(path=name, change="modified") for name in "abcde"))
    assert describe(state)[0].words == "5 changed: a, b, c and 2 more"
    assert describe(state, everything=True)[0].words == "5 changed: a, b, c, d, e"


@pytest.mark.parametrize(
    ("started", "expected"),
    [
        (datetime(2030, 5, 9, 14, 2).astimezone().isoformat(), ["today 14:02"]),
        (datetime(2030, 5, 1, 9, 0).astimezone().isoformat(), ["2030-05-01 09:00"]),
        ("soon", []),
    ],
)
def test_the_heading_gives_local_time(started, expected):
    session = SessionReport(source="log", format="codex", project="shop", started=started)
    assert heading.describe(session, date(2030, 5, 9)) == ["shop", "Codex", *expected]
