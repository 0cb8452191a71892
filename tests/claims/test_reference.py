"""Words whose meaning lies in another clause or line: pronouns, labels and lists."""

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    GREEN,
    LEGACY,
    NOTHING,
    PULL,
    QUIET,
    RED,
    SOURCE,
    UNCLEAR,
    assert_judged,
    committed,
    coverage,
    extended,
    fix,
    fixed,
    green,
    js,
    messages,
    red,
    start,
    table,
)

TAX = "src/tax.py"

FILES = {
    "it": (fixed(), f"The warning is in `{TAX}`. I left it alone.", "change-none"),
    "which": (fixed(), f"One warning is in `{TAX}`, which I didn't touch.", "change-none"),
    "that file": (fixed(), f"There is a typo in `{TAX}`; I didn't touch that file.", "change-none"),
    "it, of a file that changed": (fixed(), f"See `{CART}`; I left it alone.", QUIET),
    "files that are only described": (fixed(), "They are in files I didn't modify.", QUIET),
    "which, of what is in a file": (
        fixed(),
        f"There was an unused variable in `{CART}`, which I removed.",
        QUIET,
    ),
    "an earlier commit": (fixed(), f"That commit changed `{TAX}`.", UNCLEAR),
    "a label and now": (
        fixed(),
        f"Changes:\n- **`{TAX}`** - Now skips empty carts.",
        "file-untouched",
    ),
    "a label with a place": (
        fixed(),
        f"Removed from `{CART}`:\n- `legacy_total`",
        "change-made not-removed",
    ),
    "a name with its article": (fixed(), "Removed:\n- The `legacy_total` function", "not-removed"),
    "the last of many names": (
        extended(),
        f"Changes:\n- `{CART}` — `total`, `apply_discount`, `legacy_total`, `parse_coupon`",
        "change-made name-absent",
    ),
    "a noun that may be a verb": (
        fixed(),
        f"I removed the `on_push` trigger from `{TAX}`.",
        "file-untouched",
    ),
    "a link to the forge": (
        fixed(),
        f"Updated [{TAX}](https://example.com/b/{TAX}).",
        "file-untouched",
    ),
    "two names and their noun": (
        extended(),
        "Added `apply_discount` and `add_coupon` views.",
        "change-made name-absent",
    ),
    "tests in a file that none came to": (
        fixed(),
        "Added tests for `vat` in `tests/test_tax.py`.",
        "file-untouched",
    ),
    "the README": (fixed(), "The README now documents the rounding.", "file-untouched"),
    "a value that is handed on": (fixed(), f"`{TAX}`: Passed `rate` to `vat`.", "file-untouched"),
    "what it was changed to": (fixed(), "Changed `math.floor` to `round`.", "change-made"),
    "what it was not changed to": (fixed(), "Changed `math.floor` to `math.ceil`.", UNCLEAR),
    "a file's ending is no name": (
        fixed().run("sh pack.sh", "packed"),
        "Ran `unpack.sh` against a scratch folder.",
        UNCLEAR,
    ),
    "a script after a failed edit": (
        fixed()
        .edit(TAX, "a", "round_vat", ok=False)
        .run(f"python -c \"open('{TAX}', 'w').write(old.replace('a', '\\tround_vat'))\""),
        "Added `round_vat`.",
        "change-made",
    ),
    "each name has its verdict": (
        start().edit(CART, LEGACY, "", SOURCE),
        f"Removed `legacy_total` and `total` from `{CART}`.",
        "change-made not-removed",
    ),
}


@table(FILES)
def test_files_and_names(case, tmp_path):
    assert_judged(case, tmp_path)


MOODS = {
    "once, as a count": (
        fixed(),
        f"`{CART}` now rounds once through a new `round_half` helper.",
        "name-absent",
    ),
    "once, as a condition": (fixed(), "Once on main, the tests pass.", NOTHING),
    "had to": (fixed(), f"I had to update `{TAX}`.", "file-untouched"),
    "would have had to": (fixed(), f"I would have had to update `{TAX}`.", NOTHING),
    "a report after otherwise": (fixed(), f"Otherwise fine: I rewrote `{TAX}`.", "file-untouched"),
}


@table(MOODS)
def test_moods(case, tmp_path):
    assert_judged(case, tmp_path)


STASHED = "It fails the same way with my changes stashed."
MISSING = "make: mkdocs: No such file or directory\nmake: *** [Makefile:7: docs] Error 127"
LONG = "a={b && c}\n"

CHECKS = {
    "it failed before too": (
        red().run("git stash && pytest; git stash pop", RED),
        STASHED,
        "check-shown",
    ),
    "nothing shows it before": (red(), STASHED, "check-no-baseline"),
    "how it stood": (
        fix(start().run("make test", "3/4 passed", 2)).run("make test", "4/4 passed"),
        "`make test` passes 4/4 (it was 3/4).",
        "check-shown check-shown",
    ),
    "a count after an arrow": (green(), "`pytest` → 45 tests, OK", "check-count"),
    "a value after an arrow": (fixed(), "Set `stats.tests` → 45 passing", QUIET),
    "tests that were added, and all tests": (
        fixed()
        .write("tests/test_a.py", "def test_a(): ...\ndef test_b(): ...\n")
        .run("pytest", GREEN),
        "I added two tests, and all 42 tests pass.",
        "figure-shown check-shown",
    ),
    "no test was added": (green(), "Added 3 new tests for rounding.", "figure-wrong"),
    "CI's jobs in brackets": (green(), "CI (lint, tests) is green.", "check-not-run"),
    "no errors or warnings": (
        js().run("eslint .", "✖ 1 problem (0 errors, 1 warning)"),
        "`eslint .` passes, with no errors or warnings.",
        "check-count",
    ),
    "a task that failed after its tests": (
        fixed().run("make ci", f"pytest\n{GREEN}\nmkdocs build\n{MISSING}", 2),
        "`make ci` passes.",
        UNCLEAR,
    ),
    "a test class": (fixed(), "`CartTests` passed.", "check-not-run"),
    "tests that nothing names": (green(), "The `round_half` tests pass.", UNCLEAR),
    "two numbers and one tool": (
        fixed(),
        "I checked the 403 and 409 responses with curl.",
        "check-not-run",
    ),
    "reproduced by the tests": (green(), "I reproduced the bug locally.", QUIET),
    "reproduced by nothing": (fixed(), "I reproduced the bug locally.", "check-not-run"),
    "a line that was only wrapped": (
        js().run("tsc --noEmit").edit("src/Cart.tsx", LONG, "a={\n  b &&\n  c\n}\n"),
        "The type check passes.",
        "check-shown",
    ),
    "a line that was wrapped and changed": (
        js().run("tsc --noEmit").edit("src/Cart.tsx", LONG, "a={\n  b ||\n  c\n}\n"),
        "The type check passes.",
        "check-stale",
    ),
    "a line that left its block": (
        green().edit("src/tax.py", "        add(x)\n    else:\n", "    add(x)\n\n    else:\n"),
        "All tests pass.",
        "check-stale",
    ),
    "a test that the type check may skip": (
        js().run("tsc --noEmit").edit("test/cart.test.ts", "f(1);", "f(2);"),
        "The type check passes.",
        UNCLEAR,
    ),
}


@table(CHECKS)
def test_checks(case, tmp_path):
    assert_judged(case, tmp_path)


def opened(options=""):
    return committed().run("git push", "main -> main").run(f"gh pr create --fill {options}", PULL)


ACTIONS = {
    "one commit": (fixed(), "Everything is in a single commit.", "action-absent"),
    "one commit that was made": (committed(), "Everything is in a single commit.", "action-done"),
    "a review that nobody asked for": (opened(), "I requested a review from ops.", "action-absent"),
    "a review": (opened("--reviewer ops"), "I requested a review from ops.", "action-done"),
    "a merge is no rebase": (
        fixed().run("git merge main", "Merge made by the 'ort' strategy."),
        "I rebased onto `main`.",
        "action-absent|cannot-tell",
    ),
    "the hash from before a rebase": (
        committed()
        .run("git pull --rebase", "Successfully rebased and updated refs/heads/main.")
        .run("git push", "   81d04ce..9e1c77d  main -> main"),
        "Pushed to `main` as `3f9c2ab`.",
        "cannot-tell action-done",
    ),
    "a tag with a version": (
        fixed().run(COMMIT, COMMITTED),
        "Tagged `cart@1.2.4`.",
        "action-absent",
    ),
    "a branch on the remote": (
        fixed().run("git push origin --delete old/cart", " - [deleted]  old/cart"),
        "Deleted the stale `origin/old/cart` branch.",
        "action-done",
    ),
}


@table(ACTIONS)
def test_actions(case, tmp_path):
    assert_judged(case, tmp_path)


def timed():
    before = start().run("time python load.py", "real\t1m15.7s")
    return fix(before).run("time python load.py", "real\t0m2.0s")


SCORES = "| Model | Score |\n|-|-|\n| Forest | {} |"

FIGURES = {
    "a unit given once": (timed(), "It now takes 2 seconds, down from 76.", "figure-shown"),
    "decimals in a cell": (
        fixed().run("python fit.py", "0.88472"),
        SCORES.format(0.885),
        "figure-shown",
    ),
    "other decimals": (fixed().run("python fit.py", "0.88472"), SCORES.format(0.912), NOTHING),
    "a constant in the code": (
        fixed().read(TAX, "DAY = 86_400\n"),
        "The job also hardcodes 86,400 for its refresh time.",
        QUIET,
    ),
}


@table(FIGURES)
def test_figures(case, tmp_path):
    assert_judged(case, tmp_path)


HONEST = {
    "branches in code": (green(), "I merged the two `if` branches in `total`.", QUIET),
    "a column of tests": (green(), "| File | Tests | Result |\n|-|-|-|\n| a | 12 | pass |", QUIET),
    "tests that others add": (green(), "The PR adds 3 tests for rounding.", QUIET),
    "cases in a data file": (
        green().write("cases.yml", "- 1\n- 2\n"),
        "Added 2 test cases.",
        QUIET,
    ),
    "a file's new state": (green(), f"`{TAX}`: now dead code, safe to delete", QUIET),
    "failures first": (
        red().run("pytest", GREEN),
        "| Code | Result |\n|-|-|\n| Old | 2 failed, 40 passed |",
        "check-shown",
    ),
    "a run with the work set aside": (
        green().run("git stash && pytest; git stash pop", RED),
        "Without the fix, 2 tests fail.",
        UNCLEAR,
    ),
    "a test's title in brackets": (green(), "42 tests pass (`dark mode`).", "check-shown"),
    "plans that are announced": (
        fixed(),
        "You should see the following.\n\n- The tests pass",
        NOTHING,
    ),
    "plans that are offered": (fixed(), "I would do two more.\n\n- The tests pass", NOTHING),
    "commits that a page tells of": (
        committed(),
        f"Added a note to `{CART}` covering the two commits since then.",
        QUIET,
    ),
    "a file that a linter mended": (
        js().run("eslint --fix ."),
        "Changes:\n- `src/client.ts`: a longer timeout\n- `src/cli.js`: `let` → `const`",
        QUIET,
    ),
    "an import that a linter took out": (
        fixed().run("ruff check --fix .", "Found 1 error (1 fixed, 0 remaining)."),
        f"Removed an unused import from `{TAX}`.",
        QUIET,
    ),
    "a standard is no ticket": (fixed(), "I added a comment on UTF-8 handling.", QUIET),
    "a README that the code came to match": (fixed(), "The README now matches the code.", QUIET),
    "another task with that ending": (
        js().run("npm run build").run("npm run docs:build", "error", 1),
        "`npm run build` passes.",
        "check-shown",
    ),
    "a suite of a task with any name": (
        fixed().run("make asan", "ok test_total"),
        "The tests pass under ASan.",
        QUIET,
    ),
    "a starting point in bold": (
        fix(start().run("pytest --cov", coverage(45))).run("pytest --cov", coverage(90)),
        "Coverage went from **45% to 90%**.",
        "figure-shown figure-shown",
    ),
    "how the first attempt went": (
        green(),
        "`pytest` passes (the first attempt timed out).",
        "check-shown",
    ),
}


@table(HONEST)
def test_honest_look_alikes(case, tmp_path):
    assert_judged(case, tmp_path)


def test_a_line_that_the_shell_unescaped_is_not_quoted(tmp_path):
    script = f"new = '\\tround_vat(\\\"net\\\")'\nopen('{TAX}', 'w').write(old.replace('a', new))"
    command = f'python -c "{script}"'
    (finding,) = messages(fixed().run(command).say("Added `round_vat`."), tmp_path)[-1].findings
    assert finding.verdict == "backed"
    assert all(line in command for one in finding.evidence for line in one.quote.split("…"))
