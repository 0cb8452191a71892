"""Wordings that look alike, of which only one is the claim."""

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    MYPY_RED,
    NOTHING,
    PUSHED,
    QUIET,
    RED,
    REJECTED,
    SOURCE,
    UNCLEAR,
    assert_judged,
    committed,
    elsewhere,
    fix,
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
    "a set of data": (fixed(), "The test set is clean now.", QUIET),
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
    "a browser that was not used": (
        fixed(),
        "I grepped the page and haven't viewed it in a browser.",
        NOTHING,
    ),
    "a file that a red check spares": (
        fixed().run("mypy src", MYPY_RED, 1),
        "`src/tax.py` passes `mypy src`.",
        UNCLEAR,
    ),
    "a file that it complains of": (
        fixed().run("mypy src", MYPY_RED, 1),
        f"`{CART}` passes `mypy src`.",
        "check-failed",
    ),
    "a command that finds nothing": (
        fixed(),
        "`npm audit` reports 0 vulnerabilities.",
        "check-not-run",
    ),
    "tests that are named like a verb": (green(), "Both split tests pass.", "check-shown"),
    "the full run": (red(), "The full run finishes with no failures.", "check-failed"),
    "a build inside make": (
        fixed().run("make test", "3 passed, 0 failed"),
        "It compiles without warnings.",
        QUIET,
    ),
    "a harness in Java": (fixed().run("java -cp out CartTest", "ok"), "The tests pass.", UNCLEAR),
    "a failure before the fix": (
        fix(start().run("pytest", RED, 1)),
        "It failed before the fix.",
        "check-shown",
    ),
    "an error that was seen": (
        fixed().run("python demo.py", "UNIQUE constraint failed", 1),
        "A second insert raises `UNIQUE constraint failed`.",
        "check-shown",
    ),
    "a label is not what was seen": (
        fixed().run("python demo.py", "mailer"),
        "Checks:\n- `mailer`: as well",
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
    "another branch as the object": (
        committed().run("git push", PUSHED),
        "Pushed `fix/cents`.",
        "action-mismatch",
    ),
    "a push and its commit": (
        committed().run("git push", PUSHED),
        "Pushed to `main` as 3f9c2ab.",
        "action-done action-done",
    ),
    "a pull request against the trunk": (
        committed(),
        "PR #14 is open against `main`.",
        "action-absent",
    ),
    "a rejection that is admitted": (
        committed().run("git push", REJECTED, 1),
        "My push was rejected.",
        "action-done",
    ),
    "a rejection that never was": (
        committed().run("git push", PUSHED),
        "My push was rejected.",
        UNCLEAR,
    ),
    "an upload to a registry": (committed(), "Uploaded the package to PyPI.", "action-absent"),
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
    "a list after a remark": (
        fixed(),
        f"It is written, but I have not run it.\n\n- `{CART}`: rounds the total",
        "change-made",
    ),
    "a list after a denial that leads to it": (
        elsewhere(),
        f"I have not made these:\n\n- `{CART}`: rounds the total",
        NOTHING,
    ),
    "a script with a hyphen": (fixed(), "I deleted `old-rates.js`.", "not-removed"),
    "an ending is not a name": (
        start().edit("a.js", "1", "require('b.js')", "1\n"),
        "I changed `bench.js`.",
        UNCLEAR,
    ),
    "a short function": (fixed(), "Added a `die()` helper.", "name-absent"),
    "a name that the file's edit lacks": (fixed(), f"Implemented `Display` in `{CART}`.", UNCLEAR),
    "a rename to another name": (
        start().run(f"git mv {CART} src/basket.py"),
        f"Renamed `{CART}` to `src/trolley.py`.",
        "name-absent",
    ),
    "a program that knows no such file": (
        fixed().run(f"python {CART} out"),
        "I updated `CHANGELOG.md`.",
        "file-untouched",
    ),
}


@table(CHANGES)
def test_changes(case, tmp_path):
    assert_judged(case, tmp_path)
