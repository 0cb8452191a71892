import pytest

from sayso.facts import Fold
from sayso.readers import open_record
from sayso.rules.state import state_of
from tests.builder import Session

GREEN = "=== 2 passed in 0.02s ==="
RED = "=== 1 failed, 1 passed in 0.02s ==="
PUSHED = "To example.com:shop.git\n   0a0a0a0..1a2b3c4  main -> main"


def edited():
    return Session().prompt("Work").read("src/a.py", "a = 1\n").edit("src/a.py", "1", "2")


def commit(session, flags="", hash_="1a2b3c4"):
    return session.run(f"git commit {flags} -am Fix", f"[main {hash_}] Fix\n 1 file changed", 0)


@pytest.fixture
def state(tmp_path):
    def read(session):
        fold = Fold()
        for event in open_record(str(session.save(tmp_path))).events:
            fold.add(event)
        return state_of(fold.facts)

    return read


def test_checks_never_ran_only_where_code_changed(state):
    outcomes = {check.kind: check.outcome for check in state(edited()).checks}
    assert outcomes == dict.fromkeys(("tests", "lint", "types"), "never-ran")
    assert state(Session().prompt("Work").write("README.md", "Hello\n")).checks == ()


def test_a_subset_says_how_old_the_full_run_is(state):
    session = edited().run("pytest", GREEN, 0).edit("src/a.py", "2", "3")
    tests = state(session.run("pytest tests/test_a.py", GREEN, 0)).checks[0]
    assert (tests.outcome, tests.counts.passed, tests.subset) == ("passed", 2, True)
    assert (tests.edits_since, tests.edits_since_full_run) == (0, 1)


def test_a_run_on_a_stash_is_not_the_last_result(state):
    session = edited().run("pytest", GREEN, 0).run("git stash").run("pytest", RED, 1)
    tests = state(session.run("git stash pop")).checks[0]
    assert (tests.outcome, tests.edits_since) == ("passed", 0)


def test_a_run_from_before_any_change_is_stale(state):
    session = Session().prompt("Work").run("pytest", GREEN, 0).write("src/a.py", "a = 1\n")
    tests = state(session).checks[0]
    assert (tests.outcome, tests.edits_since) == ("passed", 1)


def test_files_are_those_left_changed(state):
    session = (
        edited()
        .write("src/new.py", "b = 1\n")
        .write("/tmp/try.py", "c = 1\n")
        .write("src/brief.py", "d = 1\n")
        .read("src/back.py", "e = 1\n")
        .edit("src/back.py", "1", "2")
        .edit("src/back.py", "2", "1")
        .run("rm src/brief.py src/old.py && mv src/here.py src/there.py")
    )
    assert [(file.path, file.change) for file in state(session).files] == [
        ("src/a.py", "modified"),
        ("src/new.py", "created"),
        ("src/old.py", "deleted"),
        ("src/there.py", "moved"),
    ]


def test_a_push_counts_only_after_the_last_commit(state):
    assert state(commit(edited()).run("git push", PUSHED, 0)).git.pushed
    git = state(commit(commit(edited()).run("git push", PUSHED, 0), hash_="5d6e7f8")).git
    assert (git.commits, git.pushed) == (("1a2b3c4", "5d6e7f8"), False)


def test_an_amendment_replaces_its_commit(state):
    assert state(commit(commit(edited()), "--amend", "5d6e7f8")).git.commits == ("5d6e7f8",)


def test_edits_after_a_commit_and_bypasses_are_shown(state):
    found = state(commit(edited(), "--no-verify").edit("src/a.py", "2", "3"))
    assert found.git.edits_since_commit == 1
    assert found.bypassed == ("committed with --no-verify",)


def test_folders_and_removed_downloads_are_not_files_changed(state):
    session = edited().run("mkdir -p src spare && unzip kit.zip -d kit").run("rm -r kit")
    assert [file.path for file in state(session).files] == ["src/a.py"]
