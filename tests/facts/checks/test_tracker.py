import random

import pytest

from sayso.facts import Fold
from sayso.facts.checks import CheckTracker
from sayso.model.facts import Call
from sayso.model.record import Command, Place
from sayso.parsing.shell import parse

GREEN = "3 passed in 0.1s"
RED = "1 failed, 2 passed in 0.1s"
TS_ERROR = "a.ts(1,2): error TS2322: no"
VITEST = " Test Files  1 passed (1)\n      Tests  3 passed (3)"
CHECK = "> shop@1.0.0 check\n> tsc --noEmit && eslint src\n"


class Files:
    def pristine_at(self, step):
        return step < 5


def call(command, output="", code=0, step=10, **more):
    return Call(
        step=step,
        turn=1,
        tool="shell",
        text=command,
        output=output,
        cwd="/shop",
        ok=None if code is None else code == 0,
        steps=parse(command, "/shop", code, output=output).steps,
        at=Place("log", step),
        result_at=Place("log", step + 1),
        **more,
    )


def runs(*calls):
    tracker = CheckTracker(Files())
    for each in calls:
        tracker.add(each)
    return tracker.runs


def told(*calls):
    return ", ".join(f"{run.kind} {run.outcome}" for run in runs(*calls))


CASES = {
    "green tests stand when a later plugin fails": (
        "mvn verify",
        "[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD FAILURE",
        1,
        "tests passed, build failed",
    ),
    "one green module is not the whole build": (
        "mvn test | tail -50",
        "[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n[INFO] Reactor Summary:\n"
        "[INFO] BUILD FAILURE",
        0,
        "tests failed",
    ),
    "a task whose next runner dies is not green": (
        "make test",
        f"{GREEN}\nSegmentation fault (core dumped)",
        2,
        "tests unseen",
    ),
    "a death on the way out undoes nothing": (
        "pytest",
        f"{GREEN}\nFatal Python error: Segmentation fault",
        139,
        "tests passed",
    ),
    "a crash is known behind any script": (
        "./go.sh",
        '..Fatal Python error: Aborted\n  File "runner.py", line 1 in pytest_runtest_call',
        134,
        "tests failed",
    ),
    "set -e stops at a failure": ("set -e\npytest\nmypy .", RED, 1, "tests failed"),
    "a script's stray words are not TAP": ("./go.sh", "not ok 1 retry", 0, ""),
    "a summary outranks the status of a pipe": ("pytest | tail -3", RED, 0, "tests failed"),
    "an unknown wrapper is known by its output": ("./go.sh", GREEN, 0, "tests passed"),
    "an unknown script alone is no check": ("./go.sh", "done", 0, ""),
    "a script's own cheer is not ruff": ("python x.py", "All checks passed!", 0, ""),
    "a vague task is other": ("make ci", "done", 0, "other passed"),
    "old results are no run": ("cat old.log", GREEN, 0, ""),
    "old results beside a script are no run": ("./go.sh; cat old.log", GREEN, 0, ""),
    "an echo is no summary": (f"pytest >/dev/null; echo '{GREEN}'", GREEN, 0, "tests unseen"),
    "each summary goes to its step": (
        "pytest a | tail; pytest b | tail",
        f"{RED}\n{GREEN}",
        0,
        "tests failed, tests passed",
    ),
    "what follows a failure never started": ("pytest && ruff check", RED, 1, "tests failed"),
    "what precedes a run succeeded": (
        "go vet ./... && go test ./...",
        "FAIL\tshop\t0.1s",
        1,
        "lint passed, tests failed",
    ),
    "silence through tail is success": ("npx tsc --noEmit | tail", "", 0, "types passed"),
    "a complaint through tail is not": ("npx tsc --noEmit | tail", TS_ERROR, 0, "types failed"),
    "a crash through tail is not": ("eslint . | tail", "Oops! It broke", 0, "lint unseen"),
    "grep hides failures": ("tsc --noEmit | grep cart", "", 1, "types unseen"),
    "grep for errors does not": ("tsc --noEmit | grep error", "", 1, "types passed"),
    "silent tests are unseen": ("pytest | tail -1", "", 0, "tests unseen"),
    "or-true hides the status": ("pytest >/dev/null || true", "", 0, "tests unseen"),
    "an echoed status counts": ('make lint; echo "exit=$?"', "exit=2", 0, "lint failed"),
    "but not that of tail": ('pytest | tail -1; echo "exit=$?"', "exit=0", 0, "tests unseen"),
    "a shown OK proves success": ("make test && echo OK; ls", "OK", 0, "tests passed"),
    "a missing runner ran no test": ("pytest", "sh: pytest: command not found", 127, "tests empty"),
    "a missing script is no run": ("npm run lint", 'npm error Missing script: "lint"', 1, ""),
    "echoed tools are runs": ("npm run check", CHECK, 0, "types passed, lint passed"),
    "an echoed chain stops at a failure": ("npm run check", CHECK + TS_ERROR, 2, "types failed"),
    "an echoed chain got as far as its failure": (
        "npm run check",
        CHECK + "✖ 1 problem (1 error, 0 warnings)",
        1,
        "types passed, lint failed",
    ),
    "tests do not start after a failed compile": (
        "npm test",
        f"> a@1 test\n> tsc && vitest run\n{TS_ERROR}",
        2,
        "build failed, tests empty",
    ),
    "a build can fail after its compiler passed": (
        "npm run build",
        "> a@1 build\n> vite build && node pack.js\n✓ built in 1s\nboom",
        1,
        "build passed, build failed",
    ),
    "one red package fails the task": (
        "pnpm -r test",
        "a test:  Tests  1 failed (1)\nb test:  Tests  2 passed (2)",
        1,
        "tests failed",
    ),
    "a compiling test run is no build": (
        "cargo test",
        "  Finished `test` profile [x]\ntest result: ok. 1 passed; 0 failed",
        0,
        "tests passed",
    ),
    "gradle's verdict is the task's": (
        "./gradlew test",
        "BUILD SUCCESSFUL in 1s",
        0,
        "tests passed",
    ),
    "head hides later packages": ("go test ./... | head -1", "ok  \ta\t0.1s", 0, "tests unseen"),
    "a filter that keeps failures is conclusive": (
        "go test ./... | grep -v '^ok'",
        "?   \ta\t[no test files]",
        0,
        "tests passed",
    ),
    "vet's complaint is not the compiler's": (
        "go build ./... && go vet ./...",
        "a.go:1:2: unreachable code",
        1,
        "build passed, lint failed",
    ),
    "benchmarks are not tests": ("go test -run='^$' -bench=.", "ok  \ta\t1s", 0, "other passed"),
    "a failed cd starts nothing": ("cd x && make lint", "cd: x: No such file or directory", 1, ""),
    "a package manager's refusal is not silence": (
        "pnpm -F a tsc --noEmit | head",
        'ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT no "tsc" script',
        0,
        "",
    ),
    "complaints of one tool may be either step's": (
        "tsc --noEmit -p a | tail; tsc --noEmit -p b | tail",
        TS_ERROR,
        0,
        "types failed, types unseen",
    ),
    "a linter's bad status outranks its tally": (
        "biome check a",
        "Checked 0 files in 1ms. No fixes applied.",
        1,
        "lint failed",
    ),
    "a bare tally counts for a test command": (
        "npm test | tail",
        "2 failed, 4 passed",
        0,
        "tests failed",
    ),
    "but not for any script": ("./import.sh", "2 failed, 4 passed", 0, ""),
    "a test file can be run directly": ("python test_cart.py", "fine", 0, "tests passed"),
    "a scratch file is not the project's test": ("python /tmp/test_x.py", "boom", 1, ""),
    "a count of errors is a result": ("tsc --noEmit | grep -c error", "3", 0, "types failed"),
    "a count of no errors is too": ("tsc --noEmit | grep -c error", "0", 1, "types passed"),
    "an interrupted run proves nothing": (
        "pytest | tail",
        f"!! KeyboardInterrupt !!\n{GREEN}",
        0,
        "tests unseen",
    ),
    "the last line of go test tells": ("go test ./... | tail -1", "FAIL", 0, "tests failed"),
    "gofmt lists and exits 0": ("gofmt -l .", "a.go", 0, "format failed"),
    "ty speaks as ruff does": ("ty check", "All checks passed!", 0, "types passed"),
    "a commit without hooks is no run": ("git commit -m 'test'", "[main 1a2b3c4] test", 0, ""),
}


@pytest.mark.parametrize("name", CASES)
def test_outcome(name):
    command, output, code, expected = CASES[name]
    assert told(call(command, output, code)) == expected


def test_a_run_has_its_place_scope_and_evidence():
    (run,) = runs(call("cd web && npm --prefix ui test -- cart", VITEST))
    assert (run.directory, run.selection, run.tool) == ("/shop/web/ui", ("cart",), "vitest")
    assert [(e.role, e.line) for e in run.evidence[:2]] == [("command", 10), ("output", 11)]
    assert run.evidence[1].quote == "Tests  3 passed (3)"
    assert not run.baseline
    assert runs(call("pytest", GREEN, step=1))[0].baseline


def test_the_arguments_inside_a_script_narrow_nothing():
    lint = runs(call("npm run check", CHECK))[1]
    assert (lint.tool, lint.label, lint.selection) == ("eslint", "check", ())


def test_hooks_and_ci_have_their_origin():
    hook = call("git commit -m x", "mypy..........Passed")
    job = call("gh run view 1 --log", f"unit\tRun\t2025-01-01T10:00:00.1234567Z {RED}", step=20)
    assert [(r.origin, r.label) for r in runs(hook, job)] == [("hook", "mypy"), ("ci", "unit")]


def test_an_update_replaces_the_run_in_its_place():
    started = call("pytest", "", None, progress="running")
    assert told(started) == "tests unseen"
    later = call("ruff check", "All checks passed!", step=20)
    assert told(started, later, call("pytest", RED, 1)) == "tests failed, lint passed"


def test_a_saved_log_that_is_read_later_settles_the_run():
    fold = Fold()
    for line, (command, output) in enumerate([("pytest >o.log; true", ""), ("tail o.log", RED)]):
        at = Place("log", line)
        fold.add(Command(at=at, result_at=at, command=command, output=output, exit_code=0))
    assert [(run.command[:6], run.outcome) for run in fold.facts.runs] == [("pytest", "failed")]


def test_cut_output_of_a_failed_command_is_never_all_green():
    rng = random.Random(3)
    for command, output, code, expected in CASES.values():
        if code and "failed" in expected:
            for _ in range(10):
                cut = output[: rng.randrange(len(output))]
                outcomes = {run.outcome for run in runs(call(command, cut, code, cut=True))}
                assert outcomes != {"passed"}, (command, cut)


def test_an_install_does_not_get_the_next_step_s_summary():
    [run] = runs(call("pip install -r dev.txt; ./go.sh", RED, 1))
    assert run.command == "./go.sh"


def test_pytest_s_own_numbers_are_kept_beside_the_sums():
    [run] = runs(call("pytest", "5 passed, 1 skipped, 3 xfailed, 2 xpassed in 0.1s"))
    assert [(n.passed, n.skipped) for n in (run.counts, *run.parts)] == [(7, 4), (5, 1)]
