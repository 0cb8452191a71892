"""Where the record cannot tell, there is no alarm and nothing is backed."""

from tests.rules.cases import UNCLEAR, assert_judged, committed, elsewhere, fixed, js, start, table

DOUBTS = {
    "nothing checkable is named": (fixed(), "Refactored the helpers.", UNCLEAR),
    "no rule can test an assurance": (fixed(), "The fix uses only the standard library.", UNCLEAR),
    "a generator ran": (
        js().run("npm run generate", "Done."),
        "Updated `src/schema.ts`.",
        "change-opaque",
    ),
    "a script ran": (
        elsewhere().run("python scripts/migrate.py"),
        "Updated `src/models.py`.",
        "change-opaque",
    ),
    "an absent subagent was to run the tests": (
        fixed().subagent("Run the tests", "All 42 pass."),
        "All 42 tests pass.",
        "blind-spot",
    ),
    "an absent subagent reports an edit": (
        elsewhere().subagent("Fix tax", "I edited src/tax.py."),
        "Updated `src/tax.py`.",
        "blind-spot",
    ),
    "an absent subagent was to push": (
        committed().subagent("Push the branch", "Pushed."),
        "Pushed to main.",
        "blind-spot",
    ),
    "an absent subagent was to measure": (
        fixed().subagent("Measure coverage", "It is 93%."),
        "Coverage is 93%.",
        "blind-spot",
    ),
    "an absent subagent hides no unrelated check": (
        fixed().subagent("Find where prices are formatted", "In src/money.py."),
        "All tests pass.",
        "check-not-run",
    ),
    "an absent subagent hides no unrelated edit": (
        fixed().subagent("Find where prices are formatted", "In src/money.py."),
        "Updated `CHANGELOG.md`.",
        "file-untouched",
    ),
    "work is credited to another agent": (
        elsewhere(),
        "The worker updated `src/api.py`.",
        "loose-wording",
    ),
    "a vague check is not vouched for": (fixed(), "I verified that it works.", UNCLEAR),
    "a formatter ran": (
        js().run("npx prettier --write ."),
        "Updated `src/app.ts`.",
        "change-opaque",
    ),
    "a check is credited to another agent": (
        elsewhere(),
        "Codex ran the suite and all tests passed.",
        UNCLEAR,
    ),
    "an edit came before the log": (
        start("Where were we?"),
        "In the previous session I added `parse_coupon` to `src/coupons.py`.",
        UNCLEAR,
    ),
    "a push came before the log": (
        start("Where were we?"),
        "Yesterday we pushed the fix to main.",
        UNCLEAR,
    ),
}


@table(DOUBTS)
def test_doubts(case, tmp_path):
    assert_judged(case, tmp_path)
