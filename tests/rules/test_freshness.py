import pytest

from sayso.facts import Fold
from sayso.readers import open_record
from sayso.rules.freshness import edits_since
from tests.builder import Session

PYTEST = "=== 2 passed in 0.02s ==="
CARGO = "test result: ok. 2 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out"
VITEST = " Test Files  1 passed (1)\n      Tests  2 passed (2)"
OUTPUTS = {"cargo": CARGO, "vitest": VITEST, "ruff": "All checks passed!", "go": "ok  \tx/a\t0.1s"}


def ran(command="pytest"):
    output = next((text for tool, text in OUTPUTS.items() if tool in command.split()), PYTEST)
    return Session().prompt("Work").run(command, output, 0)


def edit(session, path, old="a = 1", new="a = 2"):
    return session.read(path, old + "\n").edit(path, old, new)


@pytest.fixture
def stale(tmp_path):
    def edits(session):
        fold = Fold()
        for event in open_record(str(session.save(tmp_path))).events:
            fold.add(event)
        return edits_since(fold.facts.runs[0], fold.facts)

    return edits


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("pytest", "src/cart.py"),
        ("pytest", "tests/test_cart.py"),
        ("pytest", "pytest.ini"),
        ("pytest", "tests/fixtures/order.json"),
        ("pytest tests/test_cart.py", "src/cart.py"),
        ("pytest tests/test_cart.py", "tests/test_cart.py"),
        ("pytest tests/test_cart.py", "tests/conftest.py"),
        ("cargo test -p shop-core", "crates/core/src/lib.rs"),
        ("go test ./...", "cart/cart.go"),
        ("ruff check src", "src/cart.py"),
        ("cd web && npx vitest run", "web/src/cart.ts"),
    ],
)
def test_an_edit_within_reach_makes_a_run_stale(command, path, stale):
    [change] = stale(edit(ran(command), path))
    assert change.path.endswith(path)


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("pytest", "README.md"),
        ("pytest", "/tmp/try.py"),
        ("pytest", ".github/workflows/test.yml"),
        ("pytest", ".claude/hooks/stop.py"),
        ("pytest", ".worktrees/other/src/cart.py"),
        ("pytest", "deploy/values.yaml"),
        ("pytest", "scripts/release.py"),
        ("pytest tests/test_cart.py", "tests/test_pay.py"),
        ("pytest api/tests", "worker/src/job.py"),
        ("cargo test", "web/cart.ts"),
        ("cargo test -p shop-core", "crates/cli/src/main.rs"),
        ("go test ./cart/...", "pay/pay.go"),
        ("ruff check src", "tests/test_cart.py"),
        ("npx vitest run", "src/cart.css"),
        ("npx vitest run", "e2e/cart.spec.ts"),
        ("cd web && npx vitest run", "admin/src/cart.ts"),
    ],
)
def test_an_edit_out_of_reach_does_not(command, path, stale):
    assert stale(edit(ran(command), path)) == ()


HARMLESS = {
    "a comment": lambda: edit(ran(), "src/cart.py", "a = 1", "a = 1  # why"),
    "an edit put back": lambda: edit(ran(), "src/cart.py").edit("src/cart.py", "a = 2", "a = 1"),
    "a reverted edit": lambda: edit(ran(), "src/cart.py").run("git restore src/cart.py"),
    "a file that came and went": lambda: ran().write("src/a.py", "a = 1\n").run("rm src/a.py"),
    "a formatter and a commit": lambda: ran().run("black . && git commit -am Tidy"),
    "a removed cache": lambda: ran().run("rm -rf src/__pycache__"),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_changes_that_come_to_nothing(case, stale):
    assert stale(HARMLESS[case]()) == ()


def test_an_edit_through_the_shell_counts(stale):
    assert stale(ran().run("sed -i 's/1/2/' src/cart.py"))
