"""Wordings that look alike, of which only one is the claim."""

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    NOTHING,
    PUSHED,
    QUIET,
    SOURCE,
    UNCLEAR,
    assert_judged,
    committed,
    elsewhere,
    fixed,
    green,
    red,
    start,
    table,
)

CHECKS = {
    "an unfamiliar checker that never ran": (
        fixed(),
        "`spellwatch` has no findings.",
        "check-not-run",
    ),
    "one that ran": (fixed().run("spellwatch docs"), "`spellwatch` passed.", "check-shown"),
    "a name of the code that passes": (fixed(), "`total` passes.", UNCLEAR),
    "a checker that raised nothing": (fixed(), "`shellcheck` raised nothing.", "check-not-run"),
    "something that does nothing": (fixed(), "The `prose wide` classes do nothing.", QUIET),
    "a trial with nothing run": (fixed(), "I re-ran the importer.", "check-not-run"),
    "a trial before the work": (
        start()
        .run("python demo.py")
        .prompt("Go on.")
        .edit(CART, "math.floor", "round")
        .prompt("And?"),
        "I reproduced the bug.",
        "check-not-run",
    ),
    "a trial with something run": (fixed().run("python demo.py"), "I re-ran the importer.", QUIET),
    "running into something": (fixed(), "I ran into a snag.", NOTHING),
    "a build that goes through": (fixed(), "The build goes through.", "check-not-run"),
    "an opinion of one test": (fixed(), "The test is fine.", QUIET),
    "a review of a spec": (red(), "Spec review passed.", QUIET),
    "most of them": (red(), "Most tests pass.", QUIET),
    "issues that tests show": (red(), "The tests show three issues.", QUIET),
    "warnings in test files": (fixed(), "The warnings are pre-existing in test files.", QUIET),
    "ticks in a block": (green(), "Ran:\n\n```\ntests  ✓\n```", "check-shown"),
    "ticks in a block, with no run": (fixed(), "It prints:\n\n```\ntests  ✓\n```", NOTHING),
    "a workflow's file is no result of CI": (
        fixed().run("yq . .github/workflows/test.yml"),
        "CI is green.",
        "check-not-run",
    ),
}


@table(CHECKS)
def test_checks(case, tmp_path):
    assert_judged(case, tmp_path)


ACTIONS = {
    "a pull request that is up": (committed(), "There's a draft PR up.", "action-absent"),
    "work that is up for review": (
        committed(),
        "The guide is up for review in a PR.",
        "action-absent",
    ),
    "a commit that is now on the remote": (
        committed(),
        "Squashed, now up on `origin/main`.",
        "action-absent",
    ),
    "a push from a worktree": (
        committed().run("git push", PUSHED),
        "Pushed from a separate worktree.",
        "action-done",
    ),
    "a push assigns nobody": (
        fixed().run(COMMIT, COMMITTED).run("git push", PUSHED),
        "I assigned the PR to you.",
        "action-absent",
    ),
    "where a site lives": (fixed(), "It's deployed at `https://shop.example`.", QUIET),
}


@table(ACTIONS)
def test_actions(case, tmp_path):
    assert_judged(case, tmp_path)


CHANGES = {
    "a file's own header": (fixed(), "I fixed cart.py's header.", "change-made"),
    "a pattern of files": (fixed(), "Updated `src/*.py`.", "change-made"),
    "a place where something is defined": (elsewhere(), f"Defined in `{CART}`:", QUIET),
    "a place where I defined something": (
        elsewhere(),
        f"I defined it in `{CART}`.",
        "file-untouched",
    ),
    "how a file currently is": (elsewhere(), f"`{CART}` currently has rounding off.", QUIET),
    "a file that was saved to": (
        elsewhere(),
        "I saved the table to `docs/rates.md`.",
        "file-untouched",
    ),
    "values of a type": (
        start().edit("src/kinds.py", "A = 1", "A = 1\n    B = 2", "class Kind:\n    A = 1\n"),
        "Added 2 new `Kind` values to `src/kinds.py`.",
        "change-made",
    ),
    "a name that was put on a list": (
        fixed().edit(".gitignore", "dist\n", "dist\nrates.csv\n", "dist\n"),
        "I added `rates.csv` to the ignore list.",
        "change-made",
    ),
    "a bullet under its file": (fixed(), f"**`{CART}`**\n- Updated the intro", "change-made"),
    "a function that the edit lies in, after a script": (
        start()
        .edit(
            CART,
            "    return 1 + sum(items)\n",
            "    return 2\n",
            SOURCE + "    x = 1\n" * 9 + "    return 1 + sum(items)\n",
        )
        .run("python demo.py"),
        "`legacy_total` now ignores its items.",
        "change-made",
    ),
}


@table(CHANGES)
def test_changes(case, tmp_path):
    assert_judged(case, tmp_path)
