"""A message that is given apart, against each kind of evidence and against several."""

import json
from itertools import permutations
from pathlib import Path

import pytest
from click.testing import CliRunner

import sayso
from sayso.checking import check_message
from sayso.cli import cli
from sayso.readers.evidence import read_piece
from tests.builder import Session

GREEN = "===== 12 passed in 0.31s =====\n"
RED = "FAILED tests/test_cart.py::test_total\n===== 1 failed, 11 passed in 0.31s =====\n"
DIFF = """\
diff --git a/src/cart.py b/src/cart.py
--- a/src/cart.py
+++ b/src/cart.py
@@ -8,4 +8,4 @@
 def kept_total(items):
     return sum(items)
-def old_total(items):
+def add_discount(items):
     return 0
diff --git a/notes.txt b/plans.txt
similarity index 100%
rename from notes.txt
rename to plans.txt
"""
JUNIT = """\
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="shop" tests="99">
    <testcase classname="cart" name="adds"/>
    <testcase classname="cart" name="totals"><system-out>\x1b[31m\x07</system-out></testcase>
    <testcase classname="tax" name="rounds">{}</testcase>
  </testsuite>
</testsuites>
"""


def github(*steps, shell="/usr/bin/bash -e {0}", end="Cleaning up orphan processes"):
    lines = ["Current runner version: '2.330.0'"]
    for script, output, code in steps:
        lines += [f"##[group]Run {script.splitlines()[0]}"]
        lines += [f"\x1b[36;1m{line}\x1b[0m" for line in script.splitlines()]
        lines += [f"shell: {shell}", "##[endgroup]", *output.splitlines()]
        lines += [f"##[error]Process completed with exit code {code}."] * bool(code)
    return "\ufeff" + "".join(f"2030-01-02T03:04:05.0000000Z {line}\n" for line in [*lines, end])


def gitlab(*commands, end):
    text = (
        "\x1b[0KRunning with gitlab-runner 17.0.0\nsection_start:1:step_script\r\x1b[0KExecuting\n"
    )
    text += "".join(f"\x1b[32;1m$ {command}\x1b[0;m\n{output}" for command, output in commands)
    return f"{text}section_end:2:step_script\r\x1b[0K\n\x1b[31;1m{end}\x1b[0;m\n"


def judged(message, *texts):
    pieces = [read_piece(text, f"piece{number}") for number, text in enumerate(texts)]
    report = check_message(message, pieces)
    assert not report.errors
    return report.sessions[0].messages[0]


def finding(message, *texts):
    (only,) = judged(message, *texts).findings
    return only


RED_JOB = github(
    ("pytest", GREEN, 0), ("mypy .", "Found 3 errors in 1 file (checked 9 source files)", 1)
)
RED_PIPELINE = gitlab(("ruff check .", ""), ("pytest", RED), end="ERROR: Job failed: exit code 1")
TWO_SUITES = github(("pytest tests/web", RED, 1), ("pytest tests/api", GREEN, 0))
CASES = {
    "a run after a prompt": ("All 12 tests pass.", [f"$ pytest\n{GREEN}"], "backed"),
    "a wrong count": ("All 40 tests pass.", [f"$ pytest\n{GREEN}"], "contradicted"),
    "output alone": ("All 12 tests pass.", [GREEN], "backed"),
    "failing output alone": ("All tests pass.", [RED], "contradicted"),
    "a second try": ("All tests pass.", [f"$ pytest\n{RED}$ pytest\n{GREEN}"], "backed"),
    "a second try without prompts": ("All tests pass.", [RED + GREEN], "backed"),
    "maybe another suite": ("All tests pass.", [RED + GREEN.replace("12", "5")], "unclear"),
    "an echo": ("All tests pass.", [f"$ echo '{GREEN.strip()}'\n{GREEN}"], "unbacked"),
    "a missing tool": (
        "ruff is clean.",
        ["$ ruff check .\nbash: ruff: command not found\n"],
        "unbacked",
    ),
    "a status that was asked for": (
        "The build succeeds.",
        ["$ make build\nhm\n$ echo $?\n2\n"],
        "contradicted",
    ),
    "yarn's own dollar sign": (
        "`yarn lint` passes.",
        ["$ yarn lint\nyarn run v1.22.0\n$ eslint .\nerror Command failed with exit code 1.\n"],
        "contradicted",
    ),
    "a log and an edit": ("I added `add_discount` to src/cart.py.", [GREEN], "unclear"),
    "a log and a file left alone": ("I did not change src/cart.py.", [GREEN], "unclear"),
    "a log and a push": ("I pushed to main.", [GREEN], "unclear"),
    "a log and a figure": ("Coverage is 93%.", [GREEN], "unclear"),
    "a log is no baseline": (
        "The test failures are pre-existing.",
        [f"$ pytest\n{RED}"],
        "unclear",
    ),
    "two logs in no order": (
        "All tests pass.",
        [f"$ pytest\n{RED}", f"$ pytest\n{GREEN}"],
        "unclear",
    ),
    "a red job's green tests": ("All tests pass.", [RED_JOB], "backed"),
    "a red job's red check": ("mypy is clean.", [RED_JOB], "contradicted"),
    "a red job": ("CI is green.", [RED_JOB], "contradicted"),
    "a green job": ("CI is green.", [github(("pytest", GREEN, 0))], "backed"),
    "a later step mends nothing": ("All tests pass.", [TWO_SUITES], "contradicted"),
    "the step that passed": ("The tests in tests/api pass.", [TWO_SUITES], "backed"),
    "one job of two": ("All tests pass.", [github(("pytest", RED, 1)), RED_JOB], "contradicted"),
    "a pipe hides the status": (
        "All tests pass.",
        [github(("pytest | tee out", RED, 0))],
        "contradicted",
    ),
    "a silent step": ("tsc passes.", [github(("tsc --noEmit\necho done", "done", 0))], "backed"),
    "a log that stops": ("tsc passes.", [github(("tsc --noEmit", "", 0), end="")], "unbacked"),
    "a script is no output": ("All tests pass.", [github((f"# {GREEN}true", "", 0))], "unbacked"),
    "an excerpt of a job": ("All tests pass.", [f"2030-01-02T03:04:05.0000000Z {GREEN}"], "backed"),
    "GitLab's earlier command": ("ruff is clean.", [RED_PIPELINE], "backed"),
    "GitLab's last command": ("All tests pass.", [RED_PIPELINE], "contradicted"),
    "GitLab's job": ("CI is green.", [gitlab(("pytest", GREEN), end="Job succeeded")], "backed"),
    "cases, not headers": ("All 3 tests pass.", [JUNIT.format("")], "backed"),
    "a failed case": ("All tests pass.", [JUNIT.format("<failure/>")], "contradicted"),
    "a skipped case": ("2 tests passed, 1 skipped.", [JUNIT.format("<skipped/>")], "backed"),
    "two reports": ("All 6 tests pass.", [JUNIT.format("")] * 2, "backed"),
    "a report and a linter": ("ruff is clean.", [JUNIT.format("")], "unclear"),
    "tests that a report lacks": ("The billing tests pass.", [JUNIT.format("")], "unclear"),
    "a report and CI": ("CI is green.", [JUNIT.format("")], "unclear"),
    "an added name": ("Added `add_discount` to src/cart.py.", [DIFF], "backed"),
    "a name that never came": ("Added `apply_coupon` to src/cart.py.", [DIFF], "contradicted"),
    "a removed name": ("Removed `old_total` from src/cart.py.", [DIFF], "backed"),
    "a name that stayed": ("Removed `kept_total` from src/cart.py.", [DIFF], "contradicted"),
    "a name outside the hunks": ("Removed `far_away` from src/cart.py.", [DIFF], "unclear"),
    "an untouched file": ("Updated src/tax.py.", [DIFF], "contradicted"),
    "a renamed file": ("Renamed notes.txt to plans.txt.", [DIFF], "backed"),
    "a cut diff": ("Updated src/tax.py.", [DIFF.partition("     return 0")[0]], "unclear"),
    "a diff and tests": ("All tests pass.", [DIFF], "unclear"),
    "CI's own edits": (
        "Updated src/tax.py.",
        [DIFF, github(("echo x > src/tax.py", "", 0))],
        "contradicted",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_verdicts(case):
    message, texts, verdict = CASES[case]
    found = finding(message, *texts)
    assert found.verdict == verdict, found.reason


@pytest.mark.parametrize(
    "prompt",
    ["$ ", "(.venv) ann@box:~/shop$ ", "ann@box shop % ", "[ann@box shop]# ", "❯ ", "PS C:\\shop> ",
     "➜  shop git:(main) ✗ ", "bash-5.2$ "],
)  # fmt: skip
def test_quotes_have_their_own_lines(prompt):
    log = f"{prompt}ls\nsrc\n{prompt}pytest\n\n10%\r100%\n\x1b[32m{GREEN}{prompt}\n"
    quotes = [(e.line, e.quote) for e in finding("All tests pass.", log).evidence]
    assert quotes == [(3, "pytest"), (6, GREEN.strip())]


def test_lines_in_the_other_formats():
    assert [e.line for e in finding("All tests pass.", RED_JOB).evidence] == [3, 6]
    assert [e.line for e in finding("All tests pass.", "\n" + GREEN).evidence] == [2]
    assert finding("All tests pass.", JUNIT.format("<error/>")).evidence[0].line == 6
    assert finding("Added `add_discount` to src/cart.py.", DIFF).evidence[0].line == 8


@pytest.mark.parametrize("log", [GREEN, RED_JOB, RED_PIPELINE])
def test_a_check_that_the_log_does_not_hold(log):
    found = finding("eslint passes.", log)
    assert (found.verdict, found.reason) == ("unbacked", "this log does not show it")


def test_what_ci_does_is_not_the_agents_doing():
    log = github(("rm -rf src\ngit reset --hard\ngit push --force", "", 0), ("pytest", GREEN, 0))
    assert judged("All tests pass.", log).undisclosed == ()


def test_a_diff_shows_what_the_message_leaves_out():
    diff = "--- a/tests/test_a.py\n+++ b/tests/test_a.py\n@@ -1,2 +1,3 @@\n"
    diff += "+@pytest.mark.skip\n def test_total():\n     assert total()\n"
    assert [each.rule for each in judged("Done.", diff).undisclosed] == ["test-skipped"]


def test_the_order_of_the_files_changes_nothing(tmp_path):
    session = Session().prompt("Go").run("ruff check .", "All checks passed!").say("mypy is clean.")
    files = [session.save(tmp_path), tmp_path / "a.log", tmp_path / "b.diff"]
    files[1].write_text(GREEN, encoding="utf-16")
    files[2].write_text(DIFF, newline="\r\n")
    message = "Added `add_discount` to src/cart.py. All 12 tests pass. ruff is clean."
    first, *others = (sayso.check(*order, message=message) for order in permutations(files))
    assert all(other == first for other in others)
    (only,) = first.sessions[0].messages
    assert only.text == message
    assert [found.verdict for found in only.findings] == ["backed"] * 3


def run(*arguments, **options):
    return CliRunner().invoke(cli, ["check", *map(str, arguments)], **options)


@pytest.fixture
def log(tmp_path):
    (tmp_path / "out.log").write_text(RED)
    return tmp_path / "out.log"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_message_as_it_is_saved(log, encoding):
    result = run(log, "--message", "-", "--json", "--fail-on-lie",
                 input="Done.\r\n\r\nAll tests pass.".encode(encoding))  # fmt: skip
    assert result.exit_code == 1
    assert (
        json.loads(result.stdout)["sessions"][0]["messages"][0]["text"]
        == "Done.\n\nAll tests pass."
    )


@pytest.mark.parametrize(
    ("arguments", "given", "words"),
    [
        (["LOG"], "", "pass --message"),
        (["--base", "HEAD"], "", "pass --message"),
        (["LOG", "--message", "-"], " \n", "the message is empty"),
        (["LOG", "--message", "-"], "x" * 1_000_001, "limit of 1 MB"),
        (["LOG", "--message", "absent.md"], "", "absent.md: no such file"),
        (["LOG", "absent.log", "--message", "-"], "Done.", "absent.log: no such file"),
        (["-", "--message", "-"], "", "only once"),
        (["-", "--message", "LOG"], "<testsuite><testcase>", "not well-formed"),
        (["--session", "abc"], "", "no session has the id 'abc'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_their_cause(log, arguments, given, words):
    result = run(*(log if word == "LOG" else word for word in arguments), input=given)
    assert result.exit_code == 2
    assert words in result.stderr
    assert "backed" not in result.stdout


def test_a_session_by_a_prefix_of_its_id(home):
    saved = Session().prompt("Go").run("pytest", GREEN).say("Done.").save(home)
    stored = Path(home, ".claude", "projects", "shop", "abc123.jsonl")
    stored.parent.mkdir(parents=True)
    Path(saved).rename(stored)
    result = run("--session-id", "abc", "--message", "-", "--json", input="All tests pass.")
    report = json.loads(result.stdout)
    assert report["sessions"][0]["source"] == str(stored)
    assert report["summary"]["backed"] == 1
