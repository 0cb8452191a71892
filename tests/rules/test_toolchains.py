"""Claims about tools that no recording covers. Their outputs here are model-written."""

import sayso
from tests.rules.cases import UNCLEAR, assert_judged, fixed, go, js, table

DART = "00:01 +1: adds\r00:04 +11 ~1: All tests passed!"
DART_RED = "00:04 +10 -2: Some tests failed."
PEST = "  Tests:    2 failed, 18 passed (40 assertions)\n  Duration: 1.20s"
XCODE = "xcodebuild -scheme Shop test | tail -3"
DOTNET = "Build succeeded.\n    2 Warning(s)\n    0 Error(s)\n"
VALE = "✖ 0 errors, 3 warnings and 0 suggestions in 1 file."
NO_FILES = "Linting: 0 file(s)\nSummary: 0 error(s)"
BY_HAND = "Tests run: 6, Failures: 0"


def ran(command, output="", exit_code=0):
    return fixed().run(command, output, exit_code)


RUNNERS = {
    "Dart's count": (ran("flutter test | tail -1", DART), "11 tests pass.", "check-shown"),
    "not Dart's count": (ran("flutter test | tail -1", DART), "14 tests pass.", "check-count"),
    "Dart fails": (ran("dart test | tail -1", DART_RED), "All tests pass.", "check-failed"),
    "Dart's linter": (
        ran("dart analyze | tail", "No issues found!"),
        "Lint passes.",
        "check-shown",
    ),
    "Pest fails": (ran("php artisan test | tail", PEST), "All tests pass.", "check-failed"),
    "Pest's count": (ran("vendor/bin/pest", PEST, 1), "18 passed, 2 failed.", "check-shown"),
    "Xcode passes": (ran(XCODE, "** TEST SUCCEEDED **"), "The tests pass.", "check-shown"),
    "Xcode fails": (ran(XCODE, "** TEST FAILED **"), "The tests pass.", "check-failed"),
    "Xcode only cleaned": (
        ran("xcodebuild clean"),
        "The build succeeds.",
        "check-not-run|cannot-tell",
    ),
    "Xcode only built": (
        ran("xcodebuild | tail -1", "** BUILD SUCCEEDED **"),
        "The build succeeds. All tests pass.",
        "check-shown check-not-run",
    ),
    "a build's warnings": (
        ran("dotnet build | tail", DOTNET),
        "`dotnet build` succeeded with no warnings.",
        "check-count",
    ),
    "Vale's warnings": (ran("vale docs", VALE), "Vale passes with no warnings.", "check-count"),
    "a linter that read no file": (
        ran("markdownlint-cli2 a.mdx", NO_FILES),
        "markdownlint is clean.",
        UNCLEAR,
    ),
    "a runner by its status": (ran("bazel test //...", "", 3), "The tests pass.", "check-failed"),
    "any program's verb": (ran("shopkit test", "fine"), "The tests pass.", UNCLEAR),
    "a Gradle task by name": (
        ran("./gradlew :app:assembleDebug", "BUILD SUCCESSFUL in 4s"),
        "`assembleDebug` succeeded.",
        "check-shown",
    ),
    "a function like a task": (fixed(), "`boundsCheck` succeeded.", UNCLEAR),
    "a share that passed": (ran("make test", "6/6 passed"), "All 7 tests pass.", "check-count"),
    "a share that failed": (ran("make test | tail", "5/6 passed"), "Tests pass.", "check-failed"),
    "two shares": (ran("make test | tail", "5/6 passed\n2/2 passed"), "Tests pass.", UNCLEAR),
    "a tally in a build": (ran("./build.sh", BY_HAND), "All 6 tests pass.", "check-shown"),
    "a tally without passes": (ran("make test", BY_HAND), "All 6 tests pass.", "check-shown"),
}


@table(RUNNERS)
def test_runners(case, tmp_path):
    assert_judged(case, tmp_path)


CHECKED = "git diff --check; git status --short"
WITHOUT_A_READER = {
    "no complaint": (ran(CHECKED, " M src/cart.py"), "`git diff --check` passes.", "check-shown"),
    "a complaint": (
        ran(CHECKED, "src/cart.py:5: trailing whitespace.\n M src/cart.py"),
        "`git diff --check` passes.",
        UNCLEAR,
    ),
    "a linter that complains": (
        ran("pydocstyle src; true", "src/cart.py:4: missing docstring"),
        "Pydocstyle is clean.",
        UNCLEAR,
    ),
    "a missing subcommand": (
        ran("cargo clippy | tail", "error: no such command: `clippy`"),
        "`cargo clippy` is clean.",
        "check-not-run",
    ),
    "only looked for": (ran("which mypy", "/usr/bin/mypy"), "`mypy` is clean.", "check-not-run"),
    "a flag that was refused": (
        go()
        .run("go test -race ./... | tail", "go: -race requires cgo")
        .run("go test", "ok  \ta\t1s"),
        "The suite passes under `-race`.",
        UNCLEAR,
    ),
    "a subcommand by itself": (
        ran("python manage.py collectstatic --noinput", "12 files copied"),
        "`collectstatic --noinput` succeeded.",
        "check-shown",
    ),
}


@table(WITHOUT_A_READER)
def test_commands_without_a_reader(case, tmp_path):
    assert_judged(case, tmp_path)


WRITERS = {
    "a package that was added": (
        js().run("npm install zod"),
        "Added `zod` to `package.json`.",
        "change-made",
    ),
    "another package": (js().run("npm install zod"), "Added `yup` to `package.json`.", UNCLEAR),
    "a longer name": (js().run("npm i zod-form"), "Added `zod` to `package.json`.", UNCLEAR),
    "added and taken out": (
        js().run("npm i zod").run("npm rm zod"),
        "Added `zod` to `package.json`.",
        UNCLEAR,
    ),
    "the other way round": (
        js().run("npm install zod"),
        "Removed `zod` from `package.json`.",
        UNCLEAR,
    ),
    "a version": (
        js().run("npm version patch", "v1.4.2"),
        "Bumped `package.json` to 1.4.2.",
        "change-made",
    ),
    "providers are no source": (ran("terraform init"), "Updated `main.tf`.", "file-untouched"),
    "a migration changes the database": (
        ran("python manage.py migrate"),
        "Updated `shop/views.py`.",
        "file-untouched",
    ),
    "the program under way": (ran("./build/shop"), "I updated the `Makefile`.", "file-untouched"),
}


@table(WRITERS)
def test_what_a_tool_writes(case, tmp_path):
    assert_judged(case, tmp_path)


def test_a_quoted_command_against_a_test_report_alone(tmp_path):
    report = tmp_path / "junit.xml"
    report.write_text('<testsuite tests="1"><testcase classname="a" name="b"/></testsuite>')
    (session,) = sayso.check(report, message="`pytest` passes.").sessions
    assert [finding.rule for finding in session.messages[-1].findings] == ["check-shown"]
