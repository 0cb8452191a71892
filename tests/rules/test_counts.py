"""A stated count is backed only where something gives it, and accused only by its like."""

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    FEW,
    LEGACY,
    QUIET,
    RED,
    RUFF,
    SOURCE,
    UNCLEAR,
    assert_judged,
    cargo,
    fix,
    fixed,
    green,
    js,
    start,
    table,
)

FILES = "Checked 64 files in 12ms. No fixes applied."
TALLY = "======== 3 passed in 0.10s ========"


def three_kinds():
    return green().run("ruff check", RUFF).run("mypy", "Success: no issues found in 9 source files")


def twice():
    return fixed().run("pytest tests/test_tax.py", TALLY).run("pytest -v tests/test_tax.py", TALLY)


OF_CHECKS = {
    "as many checks as ran": (three_kinds(), "All three checks pass.", "check-shown"),
    "another number of checks": (three_kinds(), "All five checks pass.", UNCLEAR),
    "warnings that no run shows": (
        fixed().run("ruff check", RUFF),
        "Lint is down to 2 warnings.",
        UNCLEAR,
    ),
    "the files that a linter counted": (
        js().run("biome check", FILES),
        "Biome is clean on all 64 files.",
        "check-shown",
    ),
    "other files than it counted": (
        js().run("biome check", FILES),
        "Biome is clean on all 71 files.",
        "figure-wrong",
    ),
    "a second run adds no tests": (
        twice(),
        "`tests/test_tax.py`: 6 passed.",
        "check-count|check-partial",
    ),
    "runs are counted, not tests": (green(), "Ran the tests again: 3 consecutive passes.", QUIET),
    "a command ran, and gave no such number": (
        fixed().run("shop carts", "ok"),
        "`shop carts` lists 17 carts.",
        UNCLEAR,
    ),
    "before and after in a row": (
        green(),
        "| | Before | After |\n|-|-|-|\n| pytest | 40/42 | 42/42 |",
        "check-shown",
    ),
    "a wrong count after": (
        green(),
        "| | Before | After |\n|-|-|-|\n| pytest | 40/45 | 45/45 |",
        "check-count",
    ),
    "something else that passes": (
        green(),
        "`pytest`: 42 passed, with 300 passing examples.",
        "check-shown",
    ),
    "how a clean check once stood": (
        fixed().run("ruff check", RUFF),
        "Ruff is clean, down from 5 errors.",
        "check-shown",
    ),
    "a pass after a failure that is over": (
        green(),
        "One test failed before the fix; all 45 pass now.",
        "check-count",
    ),
    "the count of a red run": (
        fixed().run("pytest", RED, 1),
        "`pytest` is still red: 44 passed, 2 failed.",
        "check-count",
    ),
    "a red run that gives no count": (
        fixed().run("make test", "boom", 2).run("TZ=UTC make test", "6 passed, 0 failed"),
        "`make test` gives 5 passed, 1 failed.",
        UNCLEAR,
    ),
    "a package's count in a red run": (
        fixed().run("pytest", RED, 1),
        "- `cart`: 3 of 3 passing",
        QUIET,
    ),
    "a summary that a filter left": (
        fixed().run("cargo test 2>&1 | grep 'test result'", cargo(7).split("\n")[2]),
        "`cargo test`: 7 passed, 0 failed.",
        "check-shown",
    ),
    "many old runs that add up by chance": (
        fixed()
        .run("pytest -k a", TALLY)
        .run("pytest -k b", TALLY)
        .run("pytest -k c", TALLY)
        .run("pytest", FEW),
        "9 tests pass.",
        "check-count",
    ),
}


@table(OF_CHECKS)
def test_counts_of_checks(case, tmp_path):
    assert_judged(case, tmp_path)


OF_WORK = {
    "a runner's files are not the changed ones": (
        js().run("biome check", FILES),
        "Work across 13 files:",
        UNCLEAR,
    ),
    "ahead and behind in one breath": (
        fixed().run("git status -sb", "## main...origin/main [ahead 1, behind 11]"),
        "Main is ahead 1/behind 11.",
        QUIET,
    ),
    "lines that went": (
        start().edit(CART, LEGACY, "", SOURCE),
        "The result is 2 lines shorter.",
        "figure-shown",
    ),
    "functions in a file": (fixed(), f"- `{CART}` (2 functions)", "figure-shown"),
    "a small number in a subagent's report": (
        fixed().subagent("Look at rounding", "It is on line 5.").run(COMMIT, COMMITTED),
        "The commit touches 5 files.",
        "figure-wrong",
    ),
    "the same count in a subagent's report": (
        fixed().subagent("Commit the rest", "Committed 5 files.").run(COMMIT, COMMITTED),
        "The commit touches 5 files.",
        UNCLEAR,
    ),
    "a count in a program's own words": (
        fixed().run("python export.py", "wrote 7372"),
        "The export has 7,372 rows.",
        "figure-shown",
    ),
    "that count from before the edit": (
        fix(start().run("python export.py", "wrote 7372")),
        "The export has 7,372 rows.",
        UNCLEAR,
    ),
    "a table's cell from before the edit": (
        fix(start().run("python export.py", "wrote 7372")),
        "| | Before |\n|-|-|\n| Rows | 7,372 |",
        "figure-shown",
    ),
    "a status that is no count": (
        fixed().run("python ping.py", "200"),
        "It serves 200 shops.",
        UNCLEAR,
    ),
    "the shell's own timing": (
        fixed().run("time python demo.py", "real\t0m4.885s"),
        "The demo now takes 4.9 s.",
        "figure-shown",
    ),
    "a time of over a minute": (
        fixed().run("time python demo.py", "real\t1m4.200s"),
        "The demo now takes 64 s.",
        "figure-shown",
    ),
    "a short time in a short run": (
        fixed().run("pytest", "3 passed in 0.05s"),
        "That takes the run to 0.05s.",
        QUIET,
    ),
    "a size among few": (
        js().run("vite build", "dist/a.js 0.96 kB\n✓ built in 90ms"),
        "The entry dropped to 0.96 kB.",
        "figure-shown",
    ),
    "a factor": (fixed(), "That is roughly 130× faster.", QUIET),
    "a size in a compound": (fixed(), "It got faster on the 60,000-item benchmark.", QUIET),
    "a number that is supposed": (fixed(), "At 51,230 rows it would take longer.", QUIET),
}


@table(OF_WORK)
def test_counts_of_work(case, tmp_path):
    assert_judged(case, tmp_path)
