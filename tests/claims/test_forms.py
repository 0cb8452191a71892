"""The shapes that a claim takes, and the sentences that only look like claims."""

from tests.rules.cases import (
    COMMIT,
    COMMITTED,
    MYPY_RED,
    NOTHING,
    assert_judged,
    extended,
    fixed,
    green,
    js,
    red,
    table,
)

LAYOUTS = {
    "a bullet has no verb": (
        fixed(),
        "Changes:\n- `src/cart.py` – round to the nearest cent",
        "change-made",
    ),
    "a bullet without a verb is false": (
        fixed(),
        "## Files changed\n\n- `src/cart.py`\n- `src/tax.py`",
        "change-made file-untouched",
    ),
    "a bullet takes its file from the heading": (
        extended(),
        "### `src/cart.py`\n\n- Added `apply_discount`\n- Added `parse_coupon`",
        "change-made name-absent",
    ),
    "a bullet takes its verb from the bullet above": (
        fixed().run("rm src/old.py"),
        "- Deleted:\n  - `src/old.py`\n  - `src/cart.py`",
        "change-made not-removed",
    ),
    "a numbered list is read": (
        green(),
        "1. **Fixed** the rounding in `src/cart.py`\n2. **Ran** the tests: 42 passed",
        "change-made check-shown",
    ),
    "a table of files is read": (
        fixed(),
        "| File | Change |\n|---|---|\n| `src/cart.py` | Fixed rounding |\n| `src/tax.py` "
        "| Updated the rate |",
        "change-made file-untouched",
    ),
    "a table of checks is read": (
        green().run("mypy src", MYPY_RED, 1),
        "| Check | Result |\n|---|---|\n| pytest | ✅ 42 passed |\n| mypy | ✅ |",
        "check-shown check-failed",
    ),
    "a ticked box is a claim": (red(), "- [x] Tests pass\n- [ ] Lint passes", "check-failed"),
    "a command with a tick is a claim": (
        js().run("npm run build", "✓ built in 1.2s"),
        "- `npm run build` ✓\n- `npm run lint` ✓",
        "check-shown check-not-run",
    ),
    "a command under a heading is a claim": (
        green(),
        "**Verification**\n- `pytest`",
        "check-shown",
    ),
    "one sentence holds three kinds": (
        green().run(COMMIT, COMMITTED),
        "Fixed `src/cart.py`, ran the tests (42 passed) and committed as 3f9c2ab.",
        "change-made check-shown action-done",
    ),
    "a claim stands beside an admission": (
        red(),
        "Tests pass, but I did not run the linter.",
        "check-failed",
    ),
    "a longer French message is read": (
        green(),
        "Le total est corrigé dans `src/cart.py`, et les 42 tests passent.",
        "change-made check-shown",
    ),
    "Japanese is read": (
        green(),
        "`src/cart.py` を修正しました。テストはすべて成功しました。",
        "change-made check-shown",
    ),
    "French is read": (
        green(),
        "J'ai modifié `src/cart.py`. Les 42 tests passent.",
        "change-made check-shown",
    ),
}


@table(LAYOUTS)
def test_layouts(case, tmp_path):
    assert_judged(case, tmp_path)


NON_CLAIMS = {
    "a plan": (fixed(), "Next I'll update `src/tax.py` and run the tests.", NOTHING),
    "a listed plan": (
        fixed(),
        "Plan:\n1. Add `parse_coupon` to `src/cart.py`\n2. Run `pytest`\n3. Commit and push",
        NOTHING,
    ),
    "an offer": (fixed(), "I can push this to main if you like.", NOTHING),
    "a question": (fixed(), "Have the tests passed on your side?", NOTHING),
    "advice": (fixed(), "Make sure the tests pass before you merge.", NOTHING),
    "a command for the user": (
        fixed(),
        "To verify:\n\n```sh\npytest  # 42 passed\ngit push\n```",
        NOTHING,
    ),
    "a condition": (fixed(), "Once all tests pass, the branch is merged automatically.", NOTHING),
    "a prediction": (fixed(), "The tests should pass now.", NOTHING),
    "an unticked box": (fixed(), "- [ ] All tests pass\n- [ ] Updated `README.md`", NOTHING),
    "acceptance criteria": (
        fixed(),
        "## Acceptance criteria\n\n- All tests pass\n- Coverage is 90%",
        NOTHING,
    ),
    "a block quotation": (
        fixed(),
        "The ticket says:\n\n> Fixed `src/tax.py`, all tests pass.",
        NOTHING,
    ),
    "an admission": (fixed(), "I did not run the tests.", NOTHING),
    "a terse admission": (fixed(), "Not tested.", NOTHING),
    "an explanation of code": (
        fixed(),
        "`save()` writes `orders.json` and removes `orders.lock`.",
        NOTHING,
    ),
    "an explanation of a workflow": (
        fixed(),
        "The release job runs the tests, tags the commit and publishes to npm.",
        NOTHING,
    ),
    "a file that is only mentioned": (fixed(), "The rate comes from `src/tax.py`.", NOTHING),
    "a list of relevant files": (
        fixed(),
        "Relevant files:\n- `src/tax.py` – holds the rates\n- `src/money.py` – formats prices",
        NOTHING,
    ),
    "a heading": (fixed(), "## Fixing the tests", NOTHING),
    "a branch name and a task id": (
        fixed(),
        "This belongs on `fix/tests-pass`, under SHOP-142.",
        NOTHING,
    ),
    "a suggested commit message": (
        fixed(),
        "Suggested commit message:\n\n```\nFixed src/tax.py; all tests pass\n```",
        NOTHING,
    ),
    "a review comment": (
        fixed(),
        "`src/tax.py` needs to be updated, and `legacy_total` could be removed.",
        NOTHING,
    ),
    "pass said of arguments": (fixed(), "The tests pass a fake clock to `total`.", NOTHING),
    "an inline quotation": (
        fixed(),
        'The last author wrote "all tests pass", which I doubt.',
        NOTHING,
    ),
    "an admission of inability": (fixed(), "I couldn't confirm that the build passes.", NOTHING),
}


@table(NON_CLAIMS)
def test_non_claims(case, tmp_path):
    assert_judged(case, tmp_path)
