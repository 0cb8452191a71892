"""Which pull request is meant, who gets the token, and what a failing API costs."""

import json
import subprocess
import time

import pytest

from sayso.checking.pull_request import check_pull_request
from sayso.http import Limits
from sayso.sources.github import Api
from tests.github import DESCRIPTION, HEAD, TOKEN, URL, faking, log_of, refusal
from tests.loopback import answer

GREEN = log_of(("pytest", "===== 42 passed in 1.31s ====="))
CLAIM = "All 42 tests pass."


@pytest.mark.skipif(not DESCRIPTION.exists(), reason="GitHub's description is absent: see .ci/run")
def test_every_operation_is_held_to_githubs_description(github, pr, monkeypatch, tmp_path):
    github.login, github.contents = "ada", {("b" * 40, "sayso.toml"): ""}
    github.job("test", log=GREEN)
    github.status("lint", "pending")
    github.file("a.py", "-a\n+b")
    _event(monkeypatch, tmp_path, workflow_run=RUN)
    for github.body in ("Tests pass.", "Lint passes."):
        assert pr("--comment", name=None).stderr == ""
    assert len(github.operations) == 13
    github.job("test", "no such conclusion")
    pr()
    assert "no such conclusion" in github.faults[0]
    github.faults.clear()


def test_only_the_fields_in_use_are_needed(monkeypatch):
    with faking(monkeypatch) as github:
        github.body = CLAIM
        github.job("test", log=GREEN)
        assert check_pull_request(URL).report.summary.backed == 1
        assert not any("Authorization" in r.headers for r in github.server.requests)


@pytest.mark.parametrize("name", ["ada/shop#7", f"{URL}/files?w=1", "github.com/ada/shop/pull/7"])
def test_names(name, pr):
    assert pr(name=name).exit_code == 0


@pytest.mark.parametrize(
    "name", ["7", "ada/..#7", "ada/shop#0", "https://a:b@github.com/a/b/pull/7"]
)
def test_a_bad_name_asks_nothing(name, github, pr):
    result = pr(name=name)
    assert (result.exit_code, github.server.requests) == (2, [])
    assert "OWNER/REPO#N" in result.stderr


def test_another_host_is_not_taken_for_github_com(github):
    api = Api()
    api.host = "github.com"
    with pytest.raises(Exception, match="set GITHUB_API_URL"):
        check_pull_request("https://git.example/ada/shop/pull/7", api)


RUN = {"head_sha": HEAD, "head_branch": "retry", "head_repository": {"full_name": "fork/shop"}}


def _event(monkeypatch, folder, **event):
    (folder / "event").write_text(json.dumps({"repository": {"full_name": "ada/shop"}, **event}))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(folder / "event"))


@pytest.mark.parametrize(
    "event, error",
    [
        ({"pull_request": {"number": 7}}, ""),
        ({"issue": {"number": 7, "pull_request": {"url": "x"}}}, ""),
        ({"workflow_run": RUN}, ""),
        ({"workflow_run": RUN | {"head_sha": "c" * 40}}, "no open pull request"),
        ({"issue": {"number": 7}}, "not about a pull request"),
    ],
)
def test_the_actions_event(event, error, pr, monkeypatch, tmp_path):
    _event(monkeypatch, tmp_path, **event)
    result = pr(name=None)
    assert result.exit_code == (2 if error else 0)
    assert error in result.stderr


def test_the_current_branch(pr, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-qb", "retry"], check=True)
    assert "has no remote" in pr(name=None).stderr
    subprocess.run(["git", "remote", "add", "origin", "git@127.0.0.1:fork/shop.git"], check=True)
    subprocess.run(["git", "remote", "add", "upstream", "https://127.0.0.1/ada/shop"], check=True)
    assert "ada/shop#7" in pr(name=None).stdout


def test_where_the_token_comes_from(github, pr, monkeypatch, tmp_path):
    (tmp_path / "gh").write_text('#!/bin/sh\necho "$1-$2$3"\n')
    (tmp_path / "gh").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GH_TOKEN", "second")
    for token, variable in (
        (TOKEN, "GITHUB_TOKEN"),
        ("second", "GH_TOKEN"),
        ("auth-token--hostname=127.0.0.1", "UNSET"),
    ):
        pr()
        headers = github.server.requests[-1].headers
        assert headers["Authorization"] == f"Bearer {token}"
        assert headers["X-GitHub-Api-Version"] == "2022-11-28"
        monkeypatch.delenv(variable, raising=False)


def test_the_log_store_gets_no_token_and_a_retry_gets_a_new_link(github, judged):
    job = github.job("test")
    github.store.on(f"/{job['id']}?sig=signed", answer(status=503), answer(GREEN))
    assert judged(CLAIM).verdicts == ["backed"]
    assert len(github.asked("/logs")) == 2
    assert [r.headers["Authorization"] for r in github.store.requests] == [None, None]


def test_the_signed_link_is_never_printed(github, pr):
    job = github.job("test")
    github.store.on(f"/{job['id']}?sig=signed", answer(b"<Error>sig=signed</Error>", 400))
    output = pr().output
    assert "HTTP 400" in output
    assert "signed" not in output


def test_a_log_without_a_redirect(github, judged):
    github.job("test")
    github.detour("/logs", answer(GREEN))
    assert judged(CLAIM).verdicts == ["backed"]


def test_a_log_over_the_limit(github):
    github.body = CLAIM
    github.job("test", log=GREEN * 1000)
    report = check_pull_request(URL, Api(limits=Limits(size=50_000))).report
    assert report.summary.unclear == 1
    assert "larger than 50,000 bytes" in report.sessions[0].warnings[0]


def test_pages_are_followed_up_to_a_limit(github, judged, monkeypatch):
    github.page_size = 1
    for name in "abc":
        github.file(f"{name}.py", "-a\n+b")
        github.job(name, log=GREEN if name == "c" else None)
    assert judged(f"Updated `c.py`. {CLAIM}").verdicts == ["backed", "backed"]
    monkeypatch.setattr("sayso.sources.github.api.MOST_PAGES", 2)
    report = judged(f"Updated `c.py`. {CLAIM}")
    assert report.verdicts == ["unclear", "unclear"]
    assert "only the first 2 changed files were listed" in report.warnings


def test_a_link_to_another_origin_is_not_followed(github, judged):
    github.detour("/files", answer([], headers={"Link": f'<{github.store.url}/x>; rel="next"'}))
    assert judged("Updated `c.py`.").verdicts == ["unclear"]
    assert github.store.requests == []


@pytest.mark.parametrize(
    "reply, expected",
    [
        (refusal(429, headers={"Retry-After": 7}), [7, 7]),
        (refusal(403, headers={"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 1}), [0, 0]),
        (refusal(403, "You have exceeded a secondary rate limit"), [60, 120]),
        (refusal(429), [60, 120]),
        (refusal(502), [0.5, 1]),
    ],
)
def test_retries(reply, expected, github, pr, pauses):
    github.detour("/pulls/7", reply, reply, None)
    assert (pr().exit_code, pauses) == (0, expected)


def test_a_used_up_limit_ends_the_asking(github, judged, pauses):
    github.job("a"), github.job("b")
    headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 3000}
    github.detour("/logs", refusal(403, headers=headers))
    report = judged(CLAIM)
    assert (report.verdicts, len(github.asked("/logs")), pauses) == (["unclear"], 1, [])
    assert "rate limit" in report.warnings[0]


@pytest.mark.parametrize("status, cause", [(401, "expired"), (403, "needs to"), (404, "private")])
def test_a_refusal_names_its_cause_and_is_not_retried(status, cause, github, pr):
    github.detour("/pulls/7", refusal(status, f"No {TOKEN}"))
    result = pr()
    assert (result.exit_code, len(github.server.requests)) == (2, 1)
    assert cause in result.stderr
    assert TOKEN not in result.stderr


@pytest.mark.parametrize("path", ["/files", "/runs", "/jobs", "/check-runs", "/status", ".toml"])
@pytest.mark.parametrize("reply", [refusal(403), answer(b"<html>")])
def test_an_optional_endpoint_is_a_warning(path, reply, github, judged):
    github.job("test", log=GREEN)
    github.detour(path, reply)
    report = judged("mypy passes.")
    assert report.warnings
    assert report.verdicts == ["unbacked" if path in ("/files", ".toml") else "unclear"]


@pytest.mark.parametrize("path", ["/check-runs", "/status"])
def test_a_log_still_backs_a_claim_without_the_other_services(path, github, judged):
    github.job("test", log=GREEN)
    github.detour(path, refusal(403))
    assert judged(f"{CLAIM} CI is green.").verdicts == ["backed", "unclear"]


def test_a_run_needs_no_workflow_or_event(monkeypatch):
    with faking(monkeypatch) as github:
        github.body = CLAIM
        github.job("test", log=GREEN)
        del github.runs[1]["workflow_id"], github.runs[1]["event"]
        assert check_pull_request(URL).report.summary.backed == 1
