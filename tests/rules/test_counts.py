"""A stated count is backed only where something gives it, and accused only by its like."""

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    LEGACY,
    QUIET,
    RUFF,
    SOURCE,
    UNCLEAR,
    assert_judged,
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
}


@table(OF_WORK)
def test_counts_of_work(case, tmp_path):
    assert_judged(case, tmp_path)
