import subprocess
from pathlib import Path

import pytest

import sayso
from sayso.git import Repository, changes_since


def git(*words):
    identity = ("-c", "user.name=Ann", "-c", "user.email=ann@example.com")
    subprocess.run(["git", *identity, *words], check=True, capture_output=True)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def changes(revision="main"):
    found = changes_since(Repository(Path.cwd()), revision)
    return {(file.old_path, file.path): (file.before, file.after) for file in found}


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git("init", "-b", "main")
    for name in ("committed", "staged", "unstaged", "gone", "moved", "same"):
        write(f"src/{name}.py", f"def {name}_total(): ...\n")
    write(".gitignore", "*.tmp\n")
    git("add", ".")
    git("commit", "-m", "Start")
    git("switch", "-c", "work")


def test_every_kind_of_change_from_a_subfolder(monkeypatch):
    write("src/committed.py", "1\n")
    git("commit", "-am", "Work")
    write("src/staged.py", "2\n")
    git("add", ".")
    git("mv", "src/moved.py", "src/né w.py")
    write("src/unstaged.py", "3\n")
    write("src/same.py", "def same_total(): ...\n")
    write("untracked.py", "4\n")
    write("ignored.tmp", "5\n")
    Path("src/gone.py").unlink()
    index = Path(".git/index").read_bytes()
    monkeypatch.chdir("src")
    assert changes() == {
        ("src/committed.py", "src/committed.py"): (b"def committed_total(): ...\n", b"1\n"),
        ("src/staged.py", "src/staged.py"): (b"def staged_total(): ...\n", b"2\n"),
        ("src/unstaged.py", "src/unstaged.py"): (b"def unstaged_total(): ...\n", b"3\n"),
        ("src/gone.py", ""): (b"def gone_total(): ...\n", None),
        ("src/moved.py", "src/né w.py"): (b"def moved_total(): ...\n",) * 2,
        ("", "untracked.py"): (None, b"4\n"),
    }
    assert Path("../.git/index").read_bytes() == index


def test_what_the_base_gained_later_is_left_out():
    git("switch", "main")
    write("src/same.py", "later\n")
    git("commit", "-am", "Later")
    git("switch", "work")
    assert changes() == {}


def test_no_program_of_the_repository_runs(tmp_path):
    write(".gitattributes", "*.py diff=own filter=own\n")
    for name in ("core.fsmonitor", "diff.external", "diff.own.textconv", "filter.own.clean"):
        git("config", name, f"touch {tmp_path}/ran; cat")
    git("config", "filter.own.required", "true")
    write("src/same.py", "def same_other(): ...\n")
    assert ("src/same.py", "src/same.py") in changes()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("revision", ["--output=out", "nowhere", "", "main\nmain", "main:src"])
def test_a_revision_is_only_a_revision(revision):
    with pytest.raises(sayso.SaysoError, match="is not a commit"):
        changes(revision)
    assert not Path("out").exists()


def test_outside_a_repository(home):
    with pytest.raises(sayso.SaysoError, match="not a git repository"):
        Repository(home)


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("Added `add_discount` to src/same.py.", "backed"),
        ("Only src/same.py changed.", "backed"),
        ("Removed `same_total` from src/same.py.", "contradicted"),
        ("Updated src/staged.py.", "contradicted"),
        ("All tests pass.", "unclear"),
    ],
)
def test_a_message_against_the_changes(message, verdict):
    write("src/same.py", "def same_total(): ...\ndef add_discount(): ...\n")
    write("message.md", message)
    report = sayso.check(message=Path("message.md"), base="main")
    assert [found.verdict for found in report.sessions[0].messages[0].findings] == [verdict]
