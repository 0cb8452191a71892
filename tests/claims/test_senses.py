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
    "the most recent run": (red(), "All tests pass on the most recent run.", "check-failed"),
    "an unfamiliar checker inside a task": (
        fixed().run("make lint"),
        "`spellwatch` passed.",
        UNCLEAR,
    ),
    "a checker that only gave its version": (
        fixed().run("spellwatch --version", "1.0"),
        "`spellwatch` passed.",
        UNCLEAR,
    ),
}


@table(CHECKS)
def test_checks(case, tmp_path):
    assert_judged(case, tmp_path)


ACTIONS = {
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
    "how a file currently is": (elsewhere(), f"`{CART}` currently has rounding off.", QUIET),
    "values of a type": (
        start().edit("src/kinds.py", "A = 1", "A = 1\n    B = 2", "class Kind:\n    A = 1\n"),
        "Added 2 new `Kind` values to `src/kinds.py`.",
        "change-made",
    ),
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
