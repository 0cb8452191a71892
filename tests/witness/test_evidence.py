import shutil
import sqlite3
from pathlib import Path

import pytest

import sayso
from tests.witness.support import invoke, rule


def put(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def test_prose_is_judged_as_against_a_log(runtime):
    runtime.run(["pytest"])
    assert rule("All 3 tests pass.") == "backed"
    assert rule("All 4 tests pass.") == "check-count"
    runtime.write("app.py", "broken = 1\n")
    runtime.run(["sh", "-c", "pytest | tail -1"])
    assert rule() == "check-failed"


@pytest.mark.parametrize("claim", ["Committed the change.", "Added `retry` to app.py."])
def test_work_that_may_have_bypassed_the_runtime_is_no_alarm(runtime, claim):
    runtime.run(["pytest"])
    assert rule(claim) == "blind-spot"


def test_a_run_that_timed_out_backs_nothing(runtime):
    runtime.run(["sh", "-c", "sleep 20; pytest"], timeout=0.1)
    assert rule() != "backed"


def test_weakness_11_a_pass_does_not_survive_an_edit(runtime, git):
    put("app.py", "price = 2\n")
    receipt = runtime.run(["pytest"])
    assert receipt.tree.head == git("rev-parse", "HEAD").strip()
    assert receipt.tree.files == {"app.py": git("hash-object", "app.py").strip()}
    assert rule() == "backed"
    put("app.py", "price = 3\n")
    assert rule() == "check-stale"
    runtime.run(["true"])
    git("commit", "-qam", "Raise the price")
    assert rule() == "check-stale"
    runtime.run(["pytest"])
    assert rule() == "backed"


def there_and_back(runtime, git):
    put("app.py", "price = 9\n")
    runtime.run(["true"])
    put("app.py", "price = 2\n")


def compare_with_stash(runtime, git):
    for argv in (["git", "stash"], ["pytest"], ["git", "stash", "pop"]):
        runtime.run(argv)


def format_code(runtime, git):
    put("../bin/black", "#!/bin/sh\necho 'price = (2)' > app.py\n")
    Path("../bin/black").chmod(0o755)
    assert runtime.run(["black", "."]).before


HARMLESS = {
    "docs": lambda runtime, git: put("README.md", "Hello\n"),
    "a commit": lambda runtime, git: git("commit", "-qam", "Work"),
    "a receipted commit": lambda runtime, git: runtime.run(["git", "commit", "-qam", "Work"]),
    "staging": lambda runtime, git: git("add", "."),
    "a comment": lambda runtime, git: put("app.py", "# Why.\nprice = 2\n"),
    "a receipted comment": lambda runtime, git: runtime.write("app.py", "price = 2  # why\n"),
    "the same content": lambda runtime, git: runtime.write("app.py", "price = 2\n"),
    "an ignored file": lambda runtime, git: (put(".gitignore", "gen.py"), put("gen.py", "a = 1")),
    "an edit taken back": there_and_back,
    "a run on a stash": compare_with_stash,
    "a formatter": format_code,
}
STALE = {
    "a new file": lambda runtime, git: put("src/new.py", "a = 1\n"),
    "a deletion": lambda runtime, git: Path("app.py").unlink(),
    "a revert": lambda runtime, git: git("checkout", "app.py"),
    "a receipted write": lambda runtime, git: runtime.write("app.py", "price = 3\n"),
    "a receipted edit": lambda runtime, git: runtime.run(["sh", "-c", "echo b = 1 >> app.py"]),
    "a script's edit": lambda runtime, git: runtime.run(["sh", "../edit.sh"]),
}


@pytest.mark.parametrize("name", [*HARMLESS, *STALE])
def test_what_makes_a_run_stale(runtime, git, name):
    put("../edit.sh", "echo b = 1 >> app.py")
    put("app.py", "broken = 1\n")
    git("commit", "-qam", "Break")
    put("app.py", "price = 2\n")
    runtime.run(["pytest"])
    (HARMLESS | STALE)[name](runtime, git)
    assert rule() == ("check-stale" if name in STALE else "backed")


def test_switching_branches_makes_a_run_stale_and_deletes_no_test(runtime, git):
    git("branch", "old")
    put("tests/test_app.py", "def test_price():\n    assert 1\n")
    git("add", ".")
    git("commit", "-qm", "Test")
    runtime.run(["pytest"])
    runtime.run(["git", "switch", "old"])
    assert rule() == "check-stale"
    assert sayso.check(message="Done.", session="s1").summary.undisclosed == 0


def test_the_digest_stays_in_the_project(runtime, git, tmp_path):
    git("config", "core.worktree", str(tmp_path))
    receipt = runtime.run(["true"])
    assert receipt.ok and receipt.tree is None and "elsewhere" in receipt.no_tree


def test_a_run_is_not_stale_by_what_it_wrote_itself(runtime, git):
    put("../bin/pytest", "#!/bin/sh\necho a = 1 > version.py\necho 3 passed in 0.1s\n")
    runtime.run(["pytest"])
    assert rule() == "backed"


def test_a_first_commit_with_converted_line_ends_is_no_change(runtime, git):
    shutil.rmtree(".git")
    git("init", "-q")
    git("config", "core.autocrlf", "true")
    git("config", "filter.hide.clean", "tr a-z b-za")
    put(".gitattributes", "hidden.py filter=hide\n")
    put("hidden.py", "a = 1\n")
    Path("app.py").write_bytes(b"price = 2\r\n")
    Path("link.py").symlink_to("nowhere")
    put('odd "name"\n.py', "a = 1\n")
    assert runtime.run(["pytest"]).tree.head == ""
    git("add", ".")
    git("commit", "-qm", "Start")
    report = sayso.check(message="All tests pass.", session="s1")
    assert (report.summary.backed, report.sessions[0].state.files) == (1, ())


def test_sayso_home_is_left_out_of_the_digest(git, folder, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(folder / "data"))
    assert sayso.Runtime().run(["true"]).tree.files == {}


def test_the_digest_starts_no_program_of_the_repository(runtime, git, folder):
    for name in ("core.fsmonitor", "diff.external", "filter.x.clean"):
        git("config", name, f"touch {folder}/../ran #")
    put(".gitattributes", "* filter=x\n")
    put("app.py", "price = 2\n")
    assert "app.py" in runtime.run(["true"]).tree.files
    assert not (folder.parent / "ran").exists()


def test_outside_git_only_receipted_writes_make_a_run_stale(runtime):
    assert runtime.run(["pytest"]).tree is None
    put("app.py", "price = 2\n")
    assert rule() == "backed"
    runtime.write("app.py", "price = 3\n")
    assert rule() == "check-stale"


def test_a_work_tree_that_is_gone_is_a_warning(runtime, git):
    runtime.run(["pytest"])
    shutil.rmtree(".git")
    report = sayso.check(message="All tests pass.", session="s1")
    assert report.summary.backed == 1
    assert "a stale run may go unnoticed" in report.sessions[0].warnings[0]


def test_a_broken_chain_is_no_evidence(runtime, home):
    runtime.run(["pytest"])
    runtime.write("app.py", "broken = 1\n")
    with sqlite3.connect(home / "sayso" / "ledger.db") as database:
        database.executescript("DROP TRIGGER no_delete; DELETE FROM entries WHERE sequence > 2")
    result = invoke("check", "--session", "s1", "--message", "-", input="All tests pass.")
    assert result.exit_code == 2 and "backed" not in result.stdout
    assert "they are no evidence: session 's1' is broken" in result.stderr


def test_a_session_is_found_by_a_unique_prefix(runtime):
    runtime.run(["pytest"])
    assert rule(session="s") == "backed"
    sayso.Runtime(session="s12").run(["true"])
    assert rule(session="s1") == "backed"
    with pytest.raises(sayso.SaysoError, match="several sessions"):
        rule(session="s")
    with pytest.raises(sayso.SaysoError, match="pass --message or --manifest"):
        sayso.check(session="s1")


def test_a_plain_check_writes_nothing(home):
    assert invoke("check", "--session", "s1", "--message", "-", input="Done.").exit_code == 2
    assert not (home / "sayso").exists()
