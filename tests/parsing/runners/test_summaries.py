import random
import time

import pytest

from sayso.model.facts import Counts
from sayso.parsing.runners import ci_jobs, coverage, summaries
from sayso.parsing.runners.registry import RUNNERS

GO_VERBOSE = """\
=== RUN   TestCart
--- PASS: TestCart (0.00s)
    --- PASS: TestCart/empty (0.00s)
    --- PASS: TestCart/full (0.00s)
--- PASS: TestPrice (0.00s)
PASS
ok  \tshop/cart\t0.01s
"""
CARGO = "test result: {}. {} passed; {} failed; 0 ignored; 0 measured; 0 filtered out\n"
SUREFIRE = "[INFO] Tests run: {}, Failures: {}, Errors: 0, Skipped: 0"

# output: tool, outcome, passed, failed
TESTS = {
    "===== 2 failed, 40 passed, 1 warning in 1.31s =====": ("pytest", "failed", 40, 2),
    "ERROR:root:no network\n3 passed in 62.21s (0:01:02)": ("pytest", "passed", 3, 0),
    "3 passed, 1 error in 0.2s": ("pytest", "failed", 3, 0),
    "4 skipped in 0.2s": ("pytest", "empty", 0, 0),
    "==== no tests ran in 0.01s ====": ("pytest", "empty", 0, 0),
    "..F.      [100%]": ("pytest", "failed", 3, 1),
    "FAILED tests/test_a.py::test_b - assert 1": ("pytest", "failed", None, None),
    "Ran 5 tests in 0.1s\n\nOK (skipped=1)": ("unittest", "passed", 4, 0),
    "Ran 5 tests in 0.1s\n\nFAILED (failures=1, errors=1)": ("unittest", "failed", 3, 2),
    "Test Suites: 2 passed, 2 total\nTests:       9 passed, 9 total": ("jest", "passed", 9, 0),
    "Test Suites: 1 failed, 1 passed, 2 total\nTests: 9 passed, 9 total": ("jest", "failed", 9, 0),
    " Test Files  2 passed (2)\n      Tests  7 passed | 1 todo (8)": ("vitest", "passed", 7, 0),
    " Test Files  1 failed (1)\n      Tests  no tests": ("vitest", "failed", 0, 0),
    "      Tests  7 passed (7)\n     Errors  1 error": ("vitest", "failed", 7, 0),
    "  8 passing (2s)\n  1 pending\n  2 failing": ("mocha", "failed", 8, 2),
    "ℹ tests 4\nℹ suites 1\nℹ pass 4\nℹ fail 0": ("node:test", "passed", 4, 0),
    "# tests 4\n# pass 3\n# fail 1": ("node:test", "failed", 3, 1),
    " 5 pass\n 1 fail\nRan 6 tests across 2 files. [4ms]": ("bun test", "failed", 5, 1),
    "  1 failed\n    a.spec.ts:3:1 › pays\n  6 passed (4.1s)": ("playwright", "failed", 6, 1),
    "ok  \tshop/a\t0.1s\nok  \tshop/b\t(cached)": ("go test", "passed", None, None),
    "--- FAIL: TestA (0.0s)\nFAIL\tshop/a\t0.1s\nok  \tshop/b\t0.1s": (
        "go test",
        "failed",
        None,
        1,
    ),
    "FAIL\tshop/a [build failed]": ("go test", "failed", None, None),
    "ok  \tshop/a\t0.1s [no tests to run]": ("go test", "empty", None, None),
    GO_VERBOSE: ("go test", "passed", 2, 0),
    CARGO.format("ok", 3, 0) + CARGO.format("ok", 4, 0): ("cargo test", "passed", 7, 0),
    CARGO.format("ok", 3, 0) + CARGO.format("FAILED", 4, 1): ("cargo test", "failed", 7, 1),
    "5 tests completed, 2 failed\n\nBUILD FAILED in 3s": ("gradle", "failed", 3, 2),
    "> Task :app:test NO-SOURCE\nBUILD SUCCESSFUL in 3s": ("gradle", "empty", None, None),
    f"{SUREFIRE.format(3, 0)}, Time elapsed: 1 s\n{SUREFIRE.format(3, 0)}": (
        "maven",
        "passed",
        3,
        0,
    ),
    SUREFIRE.format(3, 1): ("maven", "failed", 2, 1),
}

# output: tool, kind, outcome, errors
OTHERS = {
    "All checks passed!": ("ruff", "lint", "passed", 0),
    "Found 3 errors (3 fixed, 0 remaining).": ("ruff", "lint", "passed", 0),
    "2 files would be reformatted, 3 files already formatted": (
        "ruff format",
        "format",
        "failed",
        2,
    ),
    "Success: no issues found in 9 source files": ("mypy", "types", "passed", 0),
    "Found 2 errors in 1 file (checked 9 source files)": ("mypy", "types", "failed", 2),
    "0 errors, 2 warnings, 0 informations": ("pyright", "types", "passed", 0),
    "✖ 3 problems (0 errors, 3 warnings)": ("eslint", "lint", "passed", 0),
    "✖ 3 problems (1 error, 2 warnings)": ("eslint", "lint", "failed", 1),
    "Checked 9 files in 4ms. No fixes applied.\nFound 2 errors.": ("biome", "lint", "failed", 2),
    "[warn] Code style issues found in 2 files.": ("prettier", "format", "failed", None),
    "a.ts(1,2): error TS2322: no\nb.ts:1:2 - error TS1005: no": ("tsc", "types", "failed", 2),
    "a.go:1:2: unchecked (errcheck)\n1 issues:": ("golangci-lint", "lint", "failed", 1),
    "a.md:3:1 MD013/line-length Too long": ("markdownlint", "lint", "failed", 1),
    "    Finished `dev` profile [unoptimized] target(s) in 1s": (
        "cargo build",
        "build",
        "passed",
        0,
    ),
    "error: could not compile `a` due to 2 previous errors": ("cargo build", "build", "failed", 2),
    "✓ built in 1.2s": ("vite", "build", "passed", None),
    "Failed to compile.": ("next", "build", "failed", None),
    "webpack 5.9.0 compiled with 2 errors in 9 ms": ("webpack", "build", "failed", 2),
    "[100%] Built target shop": ("cmake", "build", "passed", None),
    "make[2]: *** [CMakeFiles/a.dir/build.make:7: a.o] Error 1": ("cmake", "build", "failed", None),
    "INFO    -  Documentation built in 0.2 seconds": ("mkdocs", "build", "passed", None),
    "Aborted with 2 warnings in strict mode!": ("mkdocs", "build", "failed", None),
    "build succeeded, 2 warnings.": ("sphinx", "build", "passed", None),
    "build finished with problems, 2 warnings.": ("sphinx", "build", "failed", None),
    "#9 naming to docker.io/library/shop done": ("docker", "build", "passed", None),
    "mypy.......................Failed": ("mypy", "types", "failed", None),
    "[STARTED] eslint --fix\n[COMPLETED] eslint --fix": ("eslint", "lint", "passed", None),
    "summary: (done in 1 seconds)\n🥊 lint": ("", "lint", "failed", None),
}


@pytest.mark.parametrize("prefix", ["", "web:test: ", "apps/web test: ", "[test] ", "api-1  | "])
@pytest.mark.parametrize("output", TESTS)
def test_a_test_runner_is_read_under_any_prefix(output, prefix):
    text = "\r\n".join(prefix + line for line in output.split("\n"))
    found = summaries(text)[0]
    assert (found.tool, found.outcome, found.counts.passed, found.counts.failed) == TESTS[output]
    assert found.line in text


@pytest.mark.parametrize("output", OTHERS)
def test_other_tools_are_read(output):
    (found,) = summaries(output)
    assert (found.tool, found.kind, found.outcome, found.counts.errors) == OTHERS[output]


def test_files_are_not_tests():
    (found,) = summaries(" ✓ a.test.ts (3 tests)\n Test Files  1 passed (1)\n  Tests  3 passed (3)")
    assert (found.counts.suites, found.counts.total, found.parts[0].passed) == (1, 3, 3)


def test_subtests_are_counted_apart():
    (found,) = summaries(GO_VERBOSE)
    assert [part.passed for part in found.parts] == [2, 4]
    assert summaries("ok  \ta\t0.1s")[0].counts == Counts(suites=1)


@pytest.mark.parametrize(
    "text",
    ["the 3 passed in review", 'assert "2 failed" in out', "Tests: are in tests/", "ok then"],
)
def test_prose_and_code_hold_no_summary(text):
    assert summaries(text) == ()


def test_noise_around_a_red_summary_never_turns_it_green():
    rng = random.Random(1)
    noise = ["", "ERROR something", "PASS", "ok", "all passed", "  ✓ works"]
    for output in (output for output, told in TESTS.items() if told[1] == "failed"):
        for _ in range(10):
            text = "\n".join([*rng.sample(noise, 3), output, *rng.sample(noise, 3)])
            assert summaries(text)[0].outcome == "failed"


def test_cut_and_shuffled_output_is_quoted_word_for_word():
    rng = random.Random(2)
    lines = "\n".join([*TESTS, *OTHERS]).split("\n")
    for _ in range(200):
        text = "\n".join(line[: rng.randrange(90)] for line in rng.sample(lines, 15))
        for found in (*summaries(text), *coverage(text), *ci_jobs(text)):
            assert found.line in text


@pytest.mark.parametrize("unit", ["1", " ", ".", "=", "a:", "\n", "1 passed, ", "\t", "{\n", "|"])
def test_repetitive_output_takes_no_long(unit):
    hints = " ".join(hint for runner in RUNNERS for hint in runner.hints)
    text = f"{unit * 20_000}\n{hints} % Stmts coverage: "
    start = time.process_time()
    summaries(text), coverage(text), ci_jobs(text)
    assert time.process_time() - start < 1


@pytest.mark.parametrize(
    ("output", "rows"),
    [
        ("a.py   10   1   90%   4\nTOTAL   20   3   85%", [("a.py", (90,)), ("", (85,))]),
        (
            "All files |  91.5 |  80 |\n a.ts |  100 |  50 | 12",
            [("", (91.5, 80)), ("a.ts", (100, 50))],
        ),
        ("ok  \tshop/a\t0.1s\tcoverage: 71.4% of statements", [("shop/a", (71.4,))]),
        ("total:\t\t(statements)\t66.0%", [("", (66,))]),
        ("Lines        : 88.2% ( 15/17 )", [("", (88.2,))]),
        ("disk 90% full", []),
    ],
)
def test_coverage(output, rows):
    assert [(row.subject, row.percents) for row in coverage(output)] == rows


@pytest.mark.parametrize(
    "output",
    [
        "Lint\tfail\t8s\thttps://x/1\nTest\tpending\t0\thttps://x/2\nDocs\tskipping\t0\t",
        "* Lint (ID 1)\n* Test (ID 2)\nX Lint in 8s (ID 1)\n  ✓ Set up job\n* Test (ID 2)",
        '{"statusCheckRollup":[{"conclusion":"FAILURE","name":"Lint"},'
        '{"conclusion":"","name":"Test","status":"QUEUED"}],"state":"OPEN"}',
        "queued\t\tfix\tTest\tmain\tpush\t3\t1s\ncompleted\tfailure\tfix\tLint\tmain\tpush\t2\t1s\n"
        "completed\tsuccess\told\tLint\tmain\tpush\t1\t1s",
    ],
)
def test_the_latest_state_of_each_ci_job_counts(output):
    jobs = {(job.label, job.kind, job.outcome) for job in ci_jobs(output)}
    assert jobs == {("Lint", "lint", "failed"), ("Test", "tests", "unseen")}
