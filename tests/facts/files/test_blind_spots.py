import pytest

from sayso.parsing.paths import reaches


@pytest.mark.parametrize(
    "command",
    [
        "uv run pytest -q 2>&1 | tail", "npm run test:unit", "make", "make lint build",
        "mise run format:check", "ruff check .", "ruff format --check", "npx prettier --check .",
        "go vet ./...", "git add -A && git commit -m x && git push", "gh pr create", "docker ps",
        "sleep 5", "find . -name x -exec grep y {} +", "curl -s localhost", "pip install httpx",
        "./scripts/check.sh", "python -c 'print(open(\"a\").read())'", "tar tf x.tar",
        "todo update 12 --status done", "git checkout -b topic", "ls | xargs wc -l", "cargo test",
    ],
)  # fmt: skip
def test_these_write_nothing(session, command):
    session.shell(command)
    assert (session.tracker.opaque, session.tracker.files) == ([], {})


@pytest.mark.parametrize(
    ("command", "kind", "inside", "outside"),
    [
        ("ruff check --fix src", "formatter", "src/a/b.py", "tests/b.py"),
        ("cargo fmt", "formatter", "src/a.rs", "README.md"),
        ("npx prettier --write 'src/**/*.ts'", "formatter", "src/a.ts", "a.ts"),
        ("npm run lint:fix", "formatter", "a.ts", "../other/a.ts"),
        ("make generate", "generator", "a.go", "../other/a.go"),
        ("npx jest -u", "generator", "a/b.snap", "a/b.js"),
        ("pnpm add left-pad", "installer", "package.json", "a.ts"),
        ("npm install", "installer", "package-lock.json", "package.json"),
        ("python tools/rewrite.py", "script", "a.py", "../other/a.py"),
        ("find src -name '*.pyc' -delete", "script", "src/a/b.pyc", "src/a.py"),
        ("grep -rl x . | xargs sed -i s/x/y/", "script", "a.py", "../other/a.py"),
        ("rm src/*.js", "script", "src/a.js", "src/a.ts"),
        ("curl -sLo a.js localhost", "script", "a.js", "b.js"),
        ("tar xzf x.tgz -C vendor", "script", "vendor/a.c", "a.c"),
        ("git pull", "git", "a.py", "../other/a.py"),
        ("python -c 'for p in ps: open(p, \"w\")'", "script", "a.py", "../other/a.py"),
    ],
)
def test_reach_is_narrow(session, command, kind, inside, outside):
    session.shell(command)
    (write,) = session.tracker.opaque
    beyond = outside.replace("..", "") if ".." in outside else f"/repo/{outside}"
    assert write.kind == kind
    assert any(reaches(place, f"/repo/{inside}") for place in write.reach)
    assert not any(reaches(place, beyond) for place in write.reach)


@pytest.mark.parametrize(
    ("program", "code"),
    [
        ("python3 -", "p = Path('a.py')\nq = Path('b.py').read_text()\np.write_text(q)"),
        ("python3", "p='b.py'\np='a.py'\ns=open(p).read()\nopen(p,'w').write(s.replace('a','b'))"),
        ("node", "const f = 'a.py';\nfs.writeFileSync(f, fs.readFileSync('b.py'))"),
        ("ruby", "File.write('a.py', File.read('b.py'))"),
    ],
)
def test_a_script_changes_only_the_paths_that_it_writes(session, program, code):
    session.shell(f"{program} <<'EOF'\n{code}\nEOF")
    assert (list(session.tracker.files), session.tracker.opaque) == (["/repo/a.py"], [])
    (change,) = session["a.py"].kept
    assert (change.exact, change.added) == (False, code + "\n")
    assert bool(change.removed) is ("replace" in code)


def test_a_script_that_stopped_before_its_write_failed(session):
    error = 'Traceback:\n  File "<stdin>", line 1, in <module>\nAssertionError'
    session.shell("python3 - <<'EOF'\nassert 0\nopen('a.py', 'w')\nEOF", error, 1)
    assert session["a.py"].kept == ()


def test_a_step_that_may_not_have_run_is_inexact(session):
    session.read("a.py", "a\n")
    session.shell("pytest && rm a.py", "1 failed", 1)
    assert session["a.py"].exists is not False


def test_tools_that_plainly_write_files(session):
    session.shell("src/a.py", tool="mcp__files__read_file")
    session.shell("A title", tool="mcp__tracker__create_issue")
    session.shell("src/a.py\ntext", tool="mcp__files__write_file")
    assert [write.reach for write in session.tracker.opaque] == [("/repo/src/a.py",)]
