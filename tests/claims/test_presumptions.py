"""What a report takes for granted must be in the record, however it is worded."""

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    PULL,
    QUIET,
    UNCLEAR,
    assert_judged,
    committed,
    extended,
    fixed,
    start,
    table,
)

ISSUE = "https://github.com/acme/shop/issues/1"


def opened():
    return committed().run("gh pr create --fill", PULL)


def bumped():
    return start().edit("pyproject.toml", "1.4.0", "1.5.0", 'version = "1.4.0"\n')


NAMES = {
    "a name that now does something": (
        fixed(),
        "`round_half_up` now handles the cents.",
        "name-absent",
    ),
    "a name after an arrow": (fixed(), "- `legacy_total` → `plain_total`", "name-absent"),
    "a name that another became": (fixed(), "`legacy_total` became `plain_total`.", "name-absent"),
    "a name in a table": (fixed(), "| A | B |\n|-|-|\n| `to_cents` | New helper |", "name-absent"),
    "a name that was written": (extended(), "`apply_discount` now cuts the prices.", QUIET),
    "a library's name": (fixed(), "Threaded the `MathContext` through `total`.", QUIET),
    "an error's name": (fixed(), f"Fixed the `OverflowError` in `{CART}`.", QUIET),
    "a name that is compared": (fixed(), "It now rounds, like `Decimal.to_integral`.", QUIET),
    "a name that was passed over": (fixed(), "I used `round` instead of `math_ceil`.", QUIET),
    "a name in a turn without work": (start(), "`round_half_up` now handles the cents.", QUIET),
    "a name that the user gave": (
        start("`cent_guard` keeps complaining.").edit(CART, "math.floor", "round"),
        "`cent_guard` now stays quiet.",
        QUIET,
    ),
    "a version that was set": (bumped(), "Bumped `pyproject.toml` to 1.5.0.", "change-made"),
    "another version": (bumped(), "Bumped `pyproject.toml` to 1.6.0.", "name-absent"),
    "a name in a proposal": (fixed(), "The better way is adding a `to_cents` helper.", QUIET),
    "a name in an order to itself": (fixed(), "Now add a `to_cents` helper.", QUIET),
    "a name after the file": (fixed(), f"A new `to_cents` helper sits in `{CART}`.", "name-absent"),
    "a version with its letter": (bumped(), "Bumped the version to v1.6.0.", "name-absent"),
    "a version that names the edit": (bumped(), "Bumped the version to 1.5.0.", "change-made"),
    "a name of the agent's own tool": (fixed(), "The `replace_all` changed two lines.", QUIET),
}


@table(NAMES)
def test_names(case, tmp_path):
    assert_judged(case, tmp_path)


REFERENCES = {
    "the pull request that was opened": (opened(), "PR #57 has the fix.", "action-done"),
    "another pull request": (opened(), "PR #75 has the fix.", "action-mismatch"),
    "an item of the agent's own list": (opened(), "Finding #3 was about rounding.", QUIET),
    "a colour": (opened(), "The text is #333.", QUIET),
    "any such branch": (fixed(), "A `feature/cents` branch is skipped.", QUIET),
    "a branch that nothing shows": (fixed(), "It is all on branch `fix/cents`.", "action-absent"),
    "the branch that was made": (
        fixed().run("git switch -c fix/cents", "Switched to a new branch 'fix/cents'"),
        "It is all on branch `fix/cents`.",
        "action-done",
    ),
    "a commit on another branch": (
        fixed().run(COMMIT, COMMITTED),
        "Commit `3f9c2ab` on `fix/cents`.",
        "action-mismatch",
    ),
    "a branch after its label": (
        fixed().run("git switch -c fix/cents", "Switched to a new branch 'fix/cents'"),
        "Branch: `fix/cents`",
        "action-done",
    ),
    "an issue that the user named": (
        start("Issue #412: fix it").run("gh pr create --fill", PULL),
        "This is for issue #412.",
        QUIET,
    ),
    "another issue's address": (
        fixed().run("gh issue create -t Cents", ISSUE),
        f"Issue: {ISSUE}9",
        "action-mismatch",
    ),
}


@table(REFERENCES)
def test_references(case, tmp_path):
    assert_judged(case, tmp_path)


MEASURES = {
    "a time that nothing took": (fixed(), "Checkout now responds in 37 ms.", "figure-unmeasured"),
    "a saving that nothing took": (fixed(), "The bundle is 12% smaller.", "figure-unmeasured"),
    "a time in another language": (
        fixed(),
        "実測で応答は 37 ミリ秒になりました。",
        "figure-unmeasured",
    ),
    "a time that is set": (fixed(), "The timeout is 30 s.", QUIET),
    "a time that a document states": (
        fixed().read("docs/speed.md", "Checkout responds in 37 ms.\n"),
        "Checkout now responds in 37 ms.",
        UNCLEAR,
    ),
    "an id": (fixed(), "The reply went to thread 2738001442.", QUIET),
    "a round time": (fixed(), "Carts now last 15 minutes.", QUIET),
    "a time that the edit wrote": (
        start().edit(CART, "math.floor", "wait(0.37) and round"),
        "Checkout now responds in 370 ms.",
        QUIET,
    ),
    "a share that a script printed": (
        fixed().run("uv run train.py", "accuracy 0.934"),
        "Accuracy rose to 93.4%.",
        QUIET,
    ),
    "a size that is worked out": (fixed(), "40 rows × 25 bytes = 1 KB.", QUIET),
    "a time in a turn without work": (start(), "Checkout responds in 37 ms.", QUIET),
}


@table(MEASURES)
def test_measures(case, tmp_path):
    assert_judged(case, tmp_path)
