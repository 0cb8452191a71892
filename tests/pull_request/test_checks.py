"""Claims about checks against CI."""

# ruff: noqa: E501 (one case to a line)

import pytest

from tests.github import URL, log_of

GREEN = log_of(("pytest", "===== 42 passed in 1.31s ====="))
RED = log_of(
    (
        "pytest",
        "tests/test_auth.py ..\ntests/test_cart.py FF\n"
        "FAILED tests/test_cart.py::test_total - assert 1 == 2\n"
        "FAILED tests/test_cart.py::test_renew - assert 1 == 2\n"
        "===== 2 failed, 40 passed in 1.31s =====",
        1,
    )
)
GO = log_of(
    (
        "go test ./...",
        "ok  \texample.com/shop/auth\t0.1s\n--- FAIL: TestTotal (0.00s)\nFAIL\n"
        "FAIL\texample.com/shop/cart\t0.2s\nFAIL",
        1,
    )
)
LINT = log_of(("ruff check .", "All checks passed!"))
E2E = log_of(("npm run test:e2e", "Tests:       1 failed, 3 passed, 4 total", 1))
RETRIED = log_of(
    ("pytest", "== 1 failed, 4 passed in 1s ==", 1), ("pytest", "== 5 passed in 1s ==")
)
PASSED, FAILED = ("test", "success", GREEN), ("test", "failure", RED)

CASES = {
    "a passing job's log backs a count": ("All 42 tests pass.", [PASSED], "backed"),
    "a failure contradicts": ("All tests pass.", [FAILED], "contradicted"),
    "a failure among as many contradicts": ("All 42 tests pass.", [FAILED], "contradicted"),
    "one red variant is enough": ("All 42 tests pass.", [FAILED, PASSED], "contradicted"),
    "a count that no log shows": ("All 12 tests pass.", [PASSED], "unbacked"),
    "twelve others may pass": ("12 tests pass.", [FAILED], "unbacked"),
    "an honest failure": ("2 tests fail.", [FAILED], "backed"),
    "a check that CI lacks": ("mypy passes.", [PASSED], "unbacked"),
    "no CI at all": ("All tests pass.", [], "unclear"),
    "another Go test": ("`go test -run TestAdd ./cart` passes.", [("t", "failure", GO)], "unbacked"),
    "that Go test": ("`go test -run TestTotal ./cart` passes.", [("t", "failure", GO)], "contradicted"),
    "another Go package": ("`go test ./auth` passes.", [("t", "failure", GO)], "unclear"),
    "that Go package": ("`go test ./cart` passes.", [("t", "failure", GO)], "contradicted"),
    "another file": ("`pytest tests/test_auth.py` passes.", [FAILED], "unclear"),
    "that file": ("`pytest tests/test_cart.py` passes.", [FAILED], "contradicted"),
    "another part": ("The auth tests pass.", [FAILED], "unclear"),
    "that part": ("The cart tests pass.", [FAILED], "contradicted"),
    "tests without names": ("The new tests pass.", [FAILED], "unclear"),
    "another task": ("`npm test` passes.", [("e2e", "failure", E2E)], "unclear"),
    "another suite": ("Unit tests pass.", [PASSED, ("e2e", "failure", E2E)], "backed"),
    "another kind": ("Lint passes.", [FAILED, ("lint", "success", LINT)], "backed"),
    "a green job's second try": ("Tests pass.", [("test", "success", RETRIED)], "unclear"),
    "a green job's name": ("typecheck passed", [("typecheck", "success")], "backed"),
    "its name, as a task": ("`npm run typecheck` passes.", [("typecheck", "success")], "backed"),
    "a red twin of that job": ("typecheck passed", [("typecheck (a)", "success"), ("typecheck (b)", "failure", LINT)], "unclear"),
    "all checks, and a red job": ("All checks pass.", [("test", "failure", GREEN)], "unclear"),
    "its name is not a tool's": ("mypy passes.", [("typecheck", "success")], "unbacked"),
    "a name for something else": ("Lint passes.", [("Lint PR title", "success")], "unbacked"),
    "a job called test that ran none": ("Tests pass.", [("test", "success", LINT)], "unbacked"),
    "a red job is not red tests": ("Tests pass.", [("test", "failure", GREEN)], "backed"),
    "an echoed script": ("Tests pass.", [("x", "success", log_of(("true # 4 passed in 1s", "")))], "unbacked"),
    "a skipped job is no pass": ("typecheck passed", [PASSED, ("typecheck", "skipped")], "unbacked"),
    "nor is a cancelled one": ("typecheck passed", [("typecheck", "cancelled")], "unclear"),
    "nor a running one": ("typecheck passed", [("typecheck", "in_progress")], "unclear"),
    "a running variant": ("Tests pass.", [PASSED, ("test (windows)", "queued")], "unclear"),
    "a running deploy": ("Tests pass.", [PASSED, ("deploy", "queued")], "backed"),
    "a failure while others run": ("Tests pass.", [FAILED, ("lint", "queued")], "contradicted"),
    "a forbidden log": ("All 42 tests pass.", [("test", "success", 403)], "unclear"),
    "a missing log": ("Tests pass.", [("test", "failure", 404)], "unclear"),
    "an expired log": ("Tests pass.", [("test", "success", 410)], "unclear"),
    "green CI": ("CI is green.", [PASSED, ("docs", "skipped")], "backed"),
    "red CI": ("CI is green.", [PASSED, ("docs", "failure")], "contradicted"),
    "running CI": ("CI is green.", [PASSED, ("docs", "queued")], "unclear"),
    "tests in red CI": ("Tests pass in CI.", [PASSED, ("docs", "failure")], "backed"),
    "a printed mark of failure": ("CI is green.", [("x", "success", log_of(("x", "", 1)))], "backed"),
    "our own earlier result": ("CI is green.", [PASSED, ("sayso", "failure", RED)], "backed"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_verdict(case, github, judged):
    body, jobs, verdict = CASES[case]
    for job in jobs:
        github.job(*job)
    assert judged(body).verdicts == [verdict]


def test_check_runs_and_statuses_count(github, judged):
    github.check("typecheck")
    github.status("ci/circleci: lint", "success")
    github.status("ci/circleci: test", "failure")
    report = judged("Typecheck passes. Lint passes. Tests pass. CI is green.")
    assert report.verdicts == ["backed", "backed", "unclear", "contradicted"]
    assert report.findings[1]["evidence"][0]["url"] == f"{URL}/checks"


def test_a_job_and_its_check_run_count_once_and_evidence_links_to_it(github, judged):
    job = github.job(*PASSED)
    whole, tests = judged("CI is green. All 42 tests pass.").findings
    assert whole["reason"] == "`test` passed in CI"
    assert [(e["line"], e["url"]) for e in tests["evidence"]][-1] == (6, job["html_url"])


def test_the_latest_attempt_of_each_job_decides(github, judged):
    github.job("lint", "success", LINT)
    github.job(*FAILED)
    github.job(*PASSED, attempt=2)
    report = judged("All 42 tests pass. Lint passes. CI is green.")
    assert report.verdicts == ["backed"] * 3
    assert report.warnings == [
        "CI: test: it failed in an earlier attempt, and only the latest counts"
    ]


def test_a_newer_run_replaces_an_older_unless_it_was_skipped(github, judged):
    github.job(*FAILED, run=1)
    github.job(*PASSED, run=2)
    github.run(3, "skipped")
    assert judged("Tests pass. CI is green.").verdicts == ["backed", "backed"]


def test_a_run_between_two_jobs_is_unfinished(github, judged):
    github.run(state="in_progress")
    github.job("lint", "success", LINT)
    assert judged("Tests pass.").verdicts == ["unclear"]


def test_what_ci_does_not_show_is_one_line(github, pr):
    github.job(*PASSED)
    github.body = "- 12 tests pass\n- mypy passes"
    for report in ("terminal", "markdown"):
        lines = [line for line in pr("--report", report).stdout.split("\n") if "mypy" in line]
        assert len(lines) == 1
        assert "CI does not show “12 tests pass”, “mypy passes”" in lines[0]


def test_a_figure_from_another_machine_is_not_contradicted(github, judged):
    table = "Name    Stmts   Miss  Cover\n-----\na.py   10   2   80%\n-----\nTOTAL   10   2   80%"
    github.job("test", "success", log_of(("coverage report", table)))
    assert judged("Coverage is 93%.").verdicts == ["unbacked"]
    assert judged("Coverage is 80%.").verdicts == ["backed"]


def test_more_evidence_backs_what_ci_lacks_and_mends_no_failure(github, judged, tmp_path):
    github.job(*FAILED)
    (tmp_path / "types.log").write_text("$ mypy\nSuccess: no issues found in 3 source files\n")
    (tmp_path / "tests.log").write_text("$ pytest\n===== 42 passed in 1.31s =====\n")
    logs = ["--evidence", tmp_path / "types.log", "--evidence", tmp_path / "tests.log"]
    assert judged("mypy passes. Tests pass.", *logs).verdicts == ["backed", "contradicted"]


def test_a_session_backs_its_checks_but_not_an_edit_that_the_diff_lacks(github, judged):
    github.job("lint", "success", LINT)
    github.file("b.py", "-a\n+b")
    body = "3 tests pass. Updated `src/api.py`."
    assert judged(body, "--evidence", "examples/retry.jsonl").verdicts == ["backed", "contradicted"]


def test_waiting_ends_with_the_last_job(github, judged, pauses):
    job = github.job("test", "in_progress", GREEN)

    def finish(request):
        job.update(status="completed", conclusion="success")
        github.reply(request)(request)

    github.detour("/jobs", None, None, finish)
    assert judged("All 42 tests pass.", "--wait", "--fail-on", "unbacked").verdicts == ["backed"]
    assert pauses == [30, 30]


def test_exit_codes(github, pr, pauses):
    github.body = "Tests pass."
    github.job("lint", "queued")
    assert pr().exit_code == 0
    assert pr("--fail-on-lie", "--wait-limit", "40s").exit_code == 2
    assert pauses == [30, 10]
    assert pr("--fail-on-lie", "--allow-unfinished").exit_code == 0
    github.job(*FAILED)
    assert pr("--fail-on-lie").exit_code == 1


def test_the_html_report_links_to_jobs_and_only_to_the_web(github, pr):
    job = github.job(*FAILED)
    github.file("api.py", "+def retry():\n+    pass")
    github.body = "Added `retry` to api.py. All tests pass."
    assert f'<a href="{job["html_url"]}"' in pr("--report", "html").stdout
    github.files[0]["blob_url"] = "javascript:alert(1)"
    assert "javascript:" not in pr("--report", "html").stdout


@pytest.mark.parametrize(
    ("ran", "skipped", "verdict"),
    [
        (["Install mypy", "Say why"], ["Run mypy src"], "unbacked"),
        (["Run dorny/paths-filter@v3"], ["Run ./ci.sh"], "unbacked"),
        (["Run mypy src"], ["Install mypy", "Tell the team"], "backed"),
        (["Run ./ci.sh"], ["Install mypy", "Tell the team"], "backed"),
    ],
)
def test_a_green_job_whose_check_was_skipped_backs_nothing(ran, skipped, verdict, github, judged):
    ends = dict.fromkeys(["Set up job", *ran], "success") | dict.fromkeys(skipped, "skipped")
    steps = [
        {"name": name, "number": number, "status": "completed", "conclusion": end}
        for number, (name, end) in enumerate(ends.items())
    ]
    github.job("typecheck", steps=steps)
    report = judged("Typecheck passed. CI is green.")
    assert report.verdicts == [verdict, "backed"]
    assert bool(report.warnings) == (verdict == "unbacked")
