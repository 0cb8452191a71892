"""Reports without "I did": passives, states, ellipses, tables and trials by hand."""

from tests.rules.cases import (
    CART,
    DISCOUNT,
    FEW,
    GO,
    GREEN,
    LEGACY,
    QUIET,
    RUFF,
    SOURCE,
    UNCLEAR,
    assert_judged,
    committed,
    fixed,
    go,
    green,
    js,
    start,
    table,
)

PLAN = "# Plan\n\n## Phase 1\n\n## Phase 2\n\n## Rollback steps\n"
WARNED = "src/client.ts\n  3:1  warning  Unexpected console  no-console\n\n"
WARNED += "✖ 1 problem (0 errors, 1 warning)"


def planned():
    return start().write("docs/plan.md", PLAN)


def tried(output):
    return fixed().run("python -m shop total 1.005", output)


CHANGES = {
    "a file that now acts": (fixed(), "`src/tax.py` now rounds as well.", "file-untouched"),
    "the edited file now acts": (fixed(), f"`{CART}` now rounds its totals.", "change-made"),
    "a test file that now passes": (green(), "`tests/test_tax.py` now passes again.", QUIET),
    "a page that only benefits": (js(), "`src/App.tsx` no longer flickers on load.", QUIET),
    "a list under a comparison": (
        fixed(),
        f"Updated it to round instead of flooring:\n- `{CART}`",
        "change-made",
    ),
    "a migration without its number": (
        start().edit("db/0007_prices.sql", "int", "numeric", "int\n"),
        "Updated `prices.sql`.",
        "change-made",
    ),
    "a file that is in place": (fixed(), f"`{CART}` is in place.", QUIET),
    "changes that are intact": (fixed(), f"The changes in `{CART}` are intact.", QUIET),
    "an emphatic verb": (fixed(), "I did widen the range in `src/tax.py`.", "file-untouched"),
    "a file after a colon": (fixed(), "Also updated: `NOTES.md`", "file-untouched"),
    "a file that is so too": (
        fixed(),
        f"`{CART}` is updated, and so is `src/tax.py`.",
        "change-made file-untouched",
    ),
    "a file that is denied": (fixed(), f"I changed `{CART}`, not `src/tax.py`.", "change-made"),
    "where a thing was copied to": (fixed(), "I copied that into `src/tax.py`.", "file-untouched"),
    "where a thing was copied from": (fixed(), "I copied that from `src/tax.py`.", QUIET),
    "a name taken out": (fixed(), f"I took `legacy_total` out of `{CART}`.", "not-removed"),
    "a name really taken out": (
        start().edit(CART, LEGACY, "", SOURCE),
        f"I took `legacy_total` out of `{CART}`.",
        "change-made",
    ),
    "a name whose line was only rewritten": (
        start().edit(CART, "legacy_total(items)", "legacy_total(rows)", SOURCE),
        "Retired `legacy_total`.",
        "not-removed",
    ),
    "a file that was written and deleted": (
        start().write("src/sale.py", DISCOUNT).run("rm src/sale.py", ""),
        "Updated `src/sale.py`.",
        UNCLEAR,
    ),
    "a path that the log hides": (
        start().edit("docs/REDACTED.md", "old", "new", "old\n"),
        "Updated `docs/guide.md`.",
        UNCLEAR,
    ),
    "a document by its common name": (planned(), "Updated the plan.", "change-made"),
    "a section of it": (planned(), "- **Rollback steps**: how to undo each", "change-made"),
    "its phases are counted": (planned(), "The plan has 2 phases.", "figure-shown"),
}


@table(CHANGES)
def test_changes(case, tmp_path):
    assert_judged(case, tmp_path)


ACTIONS = {
    "a passive": (fixed(), "The fix is committed.", "action-absent"),
    "a passive that holds": (committed(), "The fix is committed.", "action-done"),
    "a passive that tells how it works": (fixed(), "The transaction is committed.", QUIET),
    "a place that is not git's": (fixed(), "Orders are pushed to the main queue.", QUIET),
    "a chore that was done to another": (
        js().run("npm uninstall moment", ""),
        "Uninstalled `lodash`.",
        UNCLEAR,
    ),
    "a title that is no chore": (fixed(), "1. **Staged files only** - others are skipped", QUIET),
    "a legend": (fixed(), "- `(m)` = branch merged into main", QUIET),
    "a participle before a noun": (fixed(), "Committed files have no such header.", QUIET),
    "a state of the remote": (committed(), "`origin/main` now has it.", "action-absent"),
    "a place on the remote": (committed(), "The fix is on the remote.", "action-absent"),
    "a deed after a reason": (
        committed(),
        "I fixed it so that totals agree, and pushed it to `main`.",
        "action-absent",
    ),
    "a note on a tracker": (fixed(), "I left a note on PR #57.", "action-absent"),
    "a chore that no command did": (fixed(), "I restarted the dev server.", "action-absent"),
    "a chore that a command did": (
        fixed().run(f"git add {CART}", ""),
        "The changes are staged.",
        "action-done",
    ),
    "a chore that one may have done": (
        fixed().run("pkill -f shop; npm run dev &", ""),
        "I restarted the dev server.",
        UNCLEAR,
    ),
    "a merge that a listing shows": (
        start().run("gh pr list --state all", "41\tRound totals\tcents\tMERGED"),
        "PR #41 was merged.",
        "action-done",
    ),
}


@table(ACTIONS)
def test_actions(case, tmp_path):
    assert_judged(case, tmp_path)


CHECKS = {
    "an ellipsis": (green(), "The tests pass, as does mypy.", "check-shown check-not-run"),
    "an ellipsis that holds": (
        green().run("ruff check", RUFF),
        "The tests pass, and so does ruff.",
        "check-shown check-shown",
    ),
    "the rest of the suite": (
        fixed().run("pytest tests/test_cart.py", FEW),
        "The rest of the suite passes.",
        "check-partial",
    ),
    "every package, as Go spells it": (
        go().run("go test ./store/...", GO.split("\n")[0]),
        "`go test ./...` passes.",
        "check-partial",
    ),
    "a file out of a green suite": (green(), "`pytest tests/test_cart.py` passes.", UNCLEAR),
    "a flag that was never given": (
        go().run("go test ./...", GO),
        "The tests pass with `-race`.",
        "check-not-run",
    ),
    "warnings that are denied": (
        js().run("npx eslint src", WARNED),
        "ESLint reports no warnings.",
        "check-count",
    ),
    "a count under its column": (
        green(),
        "| Suite | Passed |\n|-|-|\n| Tests | 45 |",
        "check-count",
    ),
    "the right count under its column": (
        green(),
        "| Suite | Passed |\n|-|-|\n| Tests | 42 |",
        "check-shown",
    ),
    "a count that is divided": (green(), "42 tests pass (39 old + 3 new tests).", "check-shown"),
    "a number that names a phase": (green(), "Phase 3 tests pass.", "check-shown"),
    "a trial that nothing made": (
        fixed().run("pytest", GREEN),
        "I replayed the orders against an empty database.",
        "check-not-run",
    ),
    "a trial that something may have made": (
        tried("1.01"),
        "I replayed the orders against an empty database.",
        UNCLEAR,
    ),
    "a trial that is denied": (fixed(), "I haven't tried it against a real database.", QUIET),
    "what a trial printed": (tried("EUR 1.01"), "The CLI printed `EUR 1.01`.", "check-shown"),
    "what it did not print": (tried("EUR 1.00"), "The CLI printed `EUR 1.01`.", UNCLEAR),
}


@table(CHECKS)
def test_checks(case, tmp_path):
    assert_judged(case, tmp_path)
