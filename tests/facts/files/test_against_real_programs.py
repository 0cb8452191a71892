"""Each command runs in a temporary repository, and the replay must match the disk."""

import random
from pathlib import Path

import pytest

EDIT = "echo 'X = 1' >> a.py"
COMMIT = "git commit -qam two"
PATCH = "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n def old():\n-    return 1\n+    return 2\n"


def wrong(session):
    """The paths of which the tracker believes something false."""
    return [
        path
        for path, history in session.tracker.files.items()
        if history.exists not in (None, Path(path).exists())
        or (history.current is not None and history.current != Path(path).read_text())
    ]


def unknown(session):
    on_disk = [str(path) for path in Path(session.root).rglob("*.py")]
    files = session.tracker.files
    return [path for path in on_disk if path not in files or files[path].current is None]


@pytest.mark.parametrize(
    "command",
    [
        "cat > c.py <<'EOF'\nx = '$HOME'\nEOF",
        "cat <<EOF >> a.py\nx = 1\nEOF\nfalse",
        r"printf '%s\n' one two > c.py; echo -n three >> c.py",
        "echo one | tee c.py d.py | tee -a a.py > /dev/null",
        "{ echo one; echo two; } > c.py; : > a.py",
        "cat a.py src/b.py > c.py",
        "sed -i.bak 's/old/new/' a.py 'my notes.py'",
        "for f in a.py src/b.py; do sed -i.bak 's/1/2/' $f; done",
        "mv a.py c.py && cp c.py src && false",
        "mkdir lib && git mv 'my notes.py' a.py lib",
        "mv src lib",
        "cp a.py a.bak; echo x > a.py; mv a.bak a.py",
        "rm -r src; git rm -q a.py",
        "rm missing.py a.py",
        "false && rm a.py",
        "echo x > missing/c.py; true",
        f"git apply <<'EOF'\n{PATCH}EOF",
        f"cat > fix.diff <<'EOF'\n{PATCH}EOF\ngit apply fix.diff",
        f"git apply <<'EOF'\n{PATCH.replace('old', 'other')}EOF",
    ],
)
def test_shell_edits(real, command):
    real.run(command)
    assert (wrong(real), unknown(real)) == ([], [])


@pytest.mark.parametrize(
    ("commands", "kept"),
    [
        (["git checkout a.py"], 0),
        (["git checkout -- ."], 0),
        (["git restore src"], 1),
        (["git add a.py", EDIT, "git restore a.py"], 1),
        (["git add a.py", "git checkout HEAD -- a.py"], 0),
        (["git add a.py", "git restore --staged a.py"], 1),
        (["git stash"], 0),
        (["git stash", "git stash pop"], 1),
        (["git stash push -m wip -- src/b.py"], 1),
        (["git stash -q && false; git stash apply -q"], 1),
        (["git reset --hard"], 0),
        ([COMMIT, EDIT, "git reset --hard"], 1),
        ([COMMIT, "git stash"], 1),
        ([COMMIT, "git reset --hard HEAD~1"], 0),
        ([COMMIT, "git reset --soft HEAD~1"], 1),
        ([COMMIT, "git revert --no-edit HEAD"], 0),
        (["git checkout -b topic"], 1),
        (["git checkout -- a.py missing.py"], 1),
    ],
)
def test_reverts(real, commands, kept):
    for command in (EDIT, *commands):
        real.run(command)
    assert wrong(real) == []
    assert real["a.py"].current is not None
    assert len(real["a.py"].kept) == kept
    assert real.tracker.pristine_at(real.step + 1) is (kept == 0)


@pytest.mark.parametrize(
    ("command", "stays"),
    [
        ("git reset --hard", True),
        ("git stash", True),
        ("git stash -u", False),
        ("git clean -fd", False),
    ],
)
def test_only_some_reverts_take_new_files(real, command, stays):
    Path(real.root, "c.py").write_text("C = 1\n")
    real.edit("c.py", content="C = 1\n", created=True)
    real.run(command)
    assert wrong(real) == []
    assert bool(real["c.py"].kept) is stays


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_commands_leads_to_a_false_belief(real, seed):
    commands = [
        EDIT, EDIT, COMMIT, "echo y >> src/b.py", "echo z > c.py", "git add -A", "git stash",
        "git stash -u", "git stash pop", "git checkout -- .", "git restore a.py",
        "git reset --hard", "git reset", "git clean -fd", "mv a.py d.py", "rm -f c.py",
        "cp src/b.py a.py", "sed -i.bak 's/1/11/' a.py",
    ]  # fmt: skip
    done = random.Random(seed).choices(commands, k=10)
    for count, command in enumerate(done, 1):
        real.run(command)
        assert wrong(real) == [], "; ".join(done[:count])


@pytest.mark.parametrize(
    "command",
    [
        "git status",
        "git status --short",
        "cd src && git status -s",
        "git diff HEAD",
        "git diff --cached --name-status",
        "git commit -qm two && git show",
    ],
)
def test_git_shows_changes(real, command):
    real.run(f"{EDIT}; echo new > c.py; git rm -q 'my notes.py'; git add -A")
    real.run(command)
    shown = {
        (Path(each.path).relative_to(real.root).name, each.action) for each in real.tracker.shown
    }
    assert shown == {("a.py", "modified"), ("c.py", "created"), ("my notes.py", "deleted")}


def test_a_diff_gives_lines_and_an_old_commit_nothing(real):
    real.run("git show; git log -p")
    assert real.tracker.shown == []
    real.run(f"{EDIT}; git diff; git diff --stat")
    assert {(Path(c.path).name, c.added) for c in real.tracker.shown} <= {
        ("a.py", "X = 1\n"),
        ("a.py", ""),
    }
    assert len(real.tracker.shown) == 2
