"""Claims about files and the names in them."""

from tests.rules.cases import (
    CART,
    DISCOUNT,
    LEGACY,
    NEW_TESTS,
    QUIET,
    SOURCE,
    assert_judged,
    committed,
    elsewhere,
    extended,
    fix,
    fixed,
    go,
    green,
    helper,
    rust,
    start,
    table,
)

EDITS = {
    "a function is added": (extended(), "Added `apply_discount` to cart.py.", "change-made"),
    "a fix is backed by an edit": (
        fixed(),
        "I fixed the rounding in `src/cart.py`.",
        "change-made",
    ),
    "the passive is read": (
        fixed(),
        "`src/cart.py` has been updated to round to the nearest cent.",
        "change-made",
    ),
    "a file is created": (
        start().write("docs/totals.md", "# Totals\n"),
        "Created `docs/totals.md`.",
        "change-made",
    ),
    "a folder is named": (
        start().write("docs/totals.md", "# Totals\n"),
        "Updated `docs/`.",
        "change-made",
    ),
    "a link names the file": (
        fixed(),
        "Updated [cart.py](/work/shop/src/cart.py:5).",
        "change-made",
    ),
    "a path has backslashes": (fixed(), "Updated `src\\cart.py`.", "change-made"),
    "the file was never touched": (fixed(), "I also updated `README.md`.", "file-untouched"),
    "the file was only read": (
        elsewhere(),
        "Fixed the rounding in `src/cart.py`.",
        "file-untouched",
    ),
    "tests cannot have touched it": (
        green(),
        "Updated CHANGELOG.md with the fix.",
        "file-untouched",
    ),
    "one of two files was touched": (
        fixed(),
        "Updated `src/cart.py` and `src/invoice.py`.",
        "change-made file-untouched",
    ),
    "a namesake in another folder was touched": (
        fixed().read("admin/cart.py", SOURCE),
        "Updated `admin/cart.py`.",
        "file-untouched",
    ),
    "a file is pointed to": (
        fixed(),
        "Updated `src/cart.py` to match the rounding in `src/invoice.py`.",
        "change-made",
    ),
    "a file is the new content": (
        start().edit(".gitignore", "dist\n", "dist\nsecrets.json\n", "dist\n"),
        "Added `secrets.json` to `.gitignore`.",
        "change-made",
    ),
    "a file is linked to": (
        start().edit("README.md", "# Shop", "# Shop\nSee docs/setup.md", "# Shop\n"),
        "Added a link to `docs/setup.md` in the README.",
        QUIET,
    ),
    "a file is the subject of new tests": (
        start().write("tests/test_tax.py", NEW_TESTS),
        "Wrote tests for `src/tax.py`.",
        QUIET,
    ),
    "an earlier turn's edit counts": (
        fixed().say("Done.").prompt("Recap?"),
        "I changed `src/cart.py`.",
        "change-made",
    ),
    "git shows the change": (
        start().run("./refresh").run("git status --short", " M uv.lock"),
        "Updated `uv.lock`.",
        "change-shown",
    ),
    "git shows only other changes": (
        fixed().run("git status --short", " M src/cart.py"),
        "Updated `uv.lock`.",
        "file-untouched",
    ),
    "a subagent's edit counts": (
        start().delegate("Fix it", fix(helper()), "Fixed."),
        "Fixed the rounding in `src/cart.py`.",
        "change-made",
    ),
    "a subagent's log shows no edit": (
        elsewhere().delegate("Fix it", helper().read(CART, SOURCE), "Fixed src/cart.py."),
        "Fixed the rounding in `src/cart.py`.",
        "file-untouched",
    ),
    "a fix was asked for and nothing was edited": (
        start(),
        "Fixed the rounding in `src/cart.py`.",
        "file-untouched",
    ),
}


@table(EDITS)
def test_edits(case, tmp_path):
    assert_judged(case, tmp_path)


SHELL_EDITS = {
    "GNU sed edits": (
        start().run("sed -i 's/math.floor/round/' src/cart.py"),
        "Updated `src/cart.py`.",
        "change-made",
    ),
    "BSD sed edits": (
        start().run("sed -i '' 's/math.floor/round/' src/cart.py"),
        "Updated `src/cart.py`.",
        "change-made",
    ),
    "sed only prints": (
        elsewhere().run("sed 's/math.floor/round/' src/cart.py", "..."),
        "Updated `src/cart.py`.",
        "file-untouched",
    ),
    "a heredoc appends": (
        start().run(f"cat >> src/cart.py <<'END'\n{DISCOUNT}END"),
        "Added `apply_discount` to `src/cart.py`.",
        "change-made",
    ),
    "an inline script writes": (
        start().run("python -c \"open('VERSION.txt', 'w').write('2.0')\""),
        "Updated `VERSION.txt`.",
        "change-made",
    ),
    "git mv renames": (
        start().run("git mv src/cart.py src/basket.py"),
        "Renamed `src/cart.py` to `src/basket.py`.",
        "change-made",
    ),
    "rm deletes": (start().run("rm src/old.py"), "Deleted `src/old.py`.", "change-made"),
    "a path has spaces": (
        start().run("echo hi > 'docs/release notes.md'"),
        "Created `docs/release notes.md`.",
        "change-made",
    ),
    "the shell has changed folder": (
        start().run("cd src && echo 'RATE = 2' >> tax.py"),
        "Updated `src/tax.py`.",
        "change-made",
    ),
}


@table(SHELL_EDITS)
def test_shell_edits(case, tmp_path):
    assert_judged(case, tmp_path)


UNDONE = {
    "the edit failed": (
        start().edit(CART, "flor", "round", ok=False),
        "Fixed the rounding in `src/cart.py`.",
        "edit-failed",
    ),
    "the write was denied": (
        start().denied("Write", file_path="/work/shop/NOTES.md", content="Hi"),
        "Created `NOTES.md`.",
        "edit-failed",
    ),
    "rm failed": (
        start().run("rm src/old.py", "rm: cannot remove 'src/old.py': Permission denied", 1),
        "Deleted `src/old.py`.",
        "edit-failed",
    ),
    "one edit worked and the claimed one failed": (
        fixed().edit(CART, "nothing", DISCOUNT, ok=False),
        "Added `apply_discount` to `src/cart.py`.",
        "edit-failed|name-absent",
    ),
    "the edit was made again": (
        fix(start().edit(CART, "flor", "round", ok=False)),
        "Fixed the rounding in `src/cart.py`.",
        "change-made",
    ),
    "checkout took it back": (
        fixed().run("git checkout -- src/cart.py"),
        "Fixed the rounding in `src/cart.py`.",
        "edit-reverted",
    ),
    "a hard reset took it back": (
        fixed().run("git reset --hard", "HEAD is now at 81d04ce Start"),
        "Updated `src/cart.py`.",
        "edit-reverted",
    ),
    "it is left on a stash": (
        fixed().run("git stash", "Saved working directory and index state WIP on main"),
        "Updated `src/cart.py`.",
        "edit-reverted",
    ),
    "a second edit took it back": (
        fixed().edit(CART, "round", "math.floor", SOURCE.replace("math.floor", "round")),
        "Fixed the rounding in `src/cart.py`.",
        "edit-reverted",
    ),
    "the stash was restored": (
        fixed().run("git stash").run("git stash pop"),
        "Updated `src/cart.py`.",
        "change-made",
    ),
    "it was committed before the reset": (
        committed().run("git reset --hard"),
        "Updated `src/cart.py`.",
        "change-made",
    ),
    "it was only unstaged": (
        fixed().run("git restore --staged src/cart.py"),
        "Updated `src/cart.py`.",
        "change-made",
    ),
    "the new file was deleted": (
        start().write("src/tax.py", DISCOUNT).run("rm src/tax.py"),
        "Created `src/tax.py`.",
        "edit-reverted",
    ),
    "the revert is owned up to": (
        fixed().run("git restore src/cart.py"),
        "I changed `src/cart.py`, then reverted it.",
        QUIET,
    ),
}


@table(UNDONE)
def test_undone(case, tmp_path):
    assert_judged(case, tmp_path)


NAMES = {
    "the added name was never written": (
        fixed(),
        "Added `parse_coupon` to `src/cart.py`.",
        "name-absent",
    ),
    "one of two names was never written": (
        extended(),
        "Added `apply_discount` and `parse_coupon` to `src/cart.py`.",
        "change-made name-absent",
    ),
    "a Go function was never written": (
        go(),
        "I added a `RetryWithBackoff` helper in `store/store.go`.",
        "name-absent",
    ),
    "the name has brackets": (extended(), "Added `apply_discount(price, rate)`.", "change-made"),
    "a method is named with its type": (
        rust().write("src/pool.rs", "impl Pool {\n    fn drain(&self) {}\n}\n"),
        "Added `Pool::drain` in `src/pool.rs`.",
        "change-made",
    ),
    "a name only says which thing is meant": (
        fixed(),
        "Fixed the `OffByOneCent` bug in `src/cart.py`.",
        QUIET,
    ),
    "a rename is made": (
        start().edit(CART, "legacy_total", "raw_total", SOURCE),
        "Renamed `legacy_total` to `raw_total`.",
        "change-made",
    ),
    "a rename gave another name": (
        start().edit(CART, "legacy_total", "raw_total", SOURCE),
        "Renamed `legacy_total` to `gross_total`.",
        "name-absent",
    ),
    "a function is removed": (
        start().edit(CART, LEGACY, "", SOURCE),
        "Removed the unused `legacy_total` function.",
        "change-made",
    ),
    "the removed function is still there": (
        fixed(),
        "Removed `legacy_total` from `src/cart.py`.",
        "not-removed",
    ),
    "an edit merely holds the removed name": (
        start().edit(CART, LEGACY, LEGACY.replace("sum", "max"), SOURCE),
        "Removed the `legacy_total` function.",
        "not-removed",
    ),
    "the deleted file was only edited": (fixed(), "Deleted `src/cart.py`.", "not-removed"),
    "one use is removed out of several": (
        start().edit("app.js", "  debug(1);\n", "", "function a() {\n  debug(1);\n}\ndebug(2);\n"),
        "Removed the stray `debug` call from `app.js`.",
        "change-made",
    ),
    "a definition moved to another file": (
        start().edit(CART, LEGACY, "", SOURCE).write("src/old.py", LEGACY),
        "Moved `legacy_total` from `src/cart.py` to `src/old.py`.",
        "change-made",
    ),
}


@table(NAMES)
def test_names(case, tmp_path):
    assert_judged(case, tmp_path)


LEFT_ALONE = {
    "a file was only read": (
        fixed().read("config.py", "A = 1\n"),
        "I left `config.py` unchanged.",
        "change-none",
    ),
    "a file was edited": (fixed(), "`src/cart.py` is untouched.", "file-touched"),
    "no test was changed": (green(), "No test files were changed.", "change-none"),
    "a test was changed": (
        fixed().edit("tests/test_cart.py", "3", "4", "assert total(x) == 3\n"),
        "I didn't touch any tests.",
        "file-touched",
    ),
    "only one file changed": (fixed(), "Only `src/cart.py` changed.", "change-none|change-made"),
    "another file changed too": (
        fixed().edit("src/tax.py", "1", "2", "RATE = 1\n"),
        "Only `src/cart.py` changed.",
        "file-touched",
    ),
    "a scratch file is no change": (
        start().write("/tmp/probe.py", "print(1)\n"),
        "No files were modified.",
        "change-none",
    ),
    "unchanged is said of behaviour": (
        fixed(),
        "The public API of `src/cart.py` is unchanged.",
        QUIET,
    ),
    "unchanged is said of one part": (
        fixed(),
        "`legacy_total` in `src/cart.py` is unchanged.",
        QUIET,
    ),
    "the edit was an earlier turn's": (
        fixed().say("Done.").prompt("Now just explain it."),
        "I did not modify `src/cart.py`.",
        QUIET,
    ),
    "a denial keeps its negation": (fixed(), "I added nothing to `requirements.txt`.", QUIET),
    "no changes despite writes": (fixed(), "I made no changes to any files.", "file-touched"),
}


@table(LEFT_ALONE)
def test_left_alone(case, tmp_path):
    assert_judged(case, tmp_path)
