"""The comment, the step summary and the annotations."""

import json
import re

import pyromark
import pytest

from tests.github import log_of, refusal

RED = log_of(("pytest", "== 1 failed in 1s ==", 1))


@pytest.fixture
def summary(monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    return tmp_path / "summary"


@pytest.mark.parametrize("login", ["ada", None])
def test_one_comment_of_our_own_is_kept_up_to_date(login, github, pr):
    github.login, github.page_size = login, 1
    theirs = {"id": 0, "user": {"login": "eve"}, "body": "<!-- sayso -->\nmine"}
    github.comments.append(dict(theirs))
    job = github.job("test", "failure", RED)
    for github.body in ("Done.", "Tests pass.", "Tests pass."):
        pr("--comment")
    first, ours = github.comments
    assert first == theirs
    assert "**Contradicted**" in ours["body"]
    assert f"[`CI: test`]({job['html_url']})" in ours["body"]
    assert len(github.asked("", "PATCH")) == 1


def test_nothing_is_written_unasked(github, pr):
    pr()
    assert {request.command for request in github.server.requests} == {"GET"}


@pytest.mark.parametrize("arrived", [True, False])
def test_a_post_is_not_repeated_blindly(arrived, github, pr):
    def lost(request):
        if arrived:
            github.reply(request)
        refusal(502)(request)

    github.detour("/comments", lost, None, method="POST")
    pr("--comment")
    assert len(github.comments) == 1


def test_a_report_on_an_old_commit_is_not_posted(github, pr):
    def pushed(request):
        github.head = "c" * 40
        github.reply(request)(request)

    github.detour("/pulls/7", None, pushed)
    assert "newer commit" in pr("--comment").stderr
    assert github.comments == []


def test_a_forks_token_falls_back_to_the_summary(github, pr, summary):
    github.detour("/comments", refusal(403, "Resource not accessible"), method="POST")
    github.body = "Updated `a.py`."
    result = pr("--comment", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["summary"]["contradicted"] == 1
    assert "::warning title=sayso::the comment was not posted" in result.stderr
    assert "**Contradicted**" in summary.read_text()


def test_quoted_text_stays_text(github, pr, summary):
    hostile = "@eve <img src=x> [a](http://x.example) #12 ``` ##[error]x %0A::error::x"
    github.job(f"x`]({hostile}", "failure", log_of((f"pytest # {hostile}", "1 failed in 1s", 1)))
    github.file(f"tests/test_,a::\n::error::{hostile}.py", "+@pytest.mark.skip\n def test_a():")
    github.body = f"CI is green.\n\nTests pass for @eve.\n\nAdded `{hostile[:16]}` to `a.py`."
    lines = pr("--comment").stdout.splitlines()
    for text in (github.comments[0]["body"], summary.read_text()):
        assert "@eve" in text
        outside = re.sub(
            r'(?s)<code.*?</code>|href="https://github.com/ada/.*?"', "", pyromark.html(text)
        )
        assert not re.search(r"@eve|<img|x\.example|#12", outside)
    resumed = lines.index(f"::{lines[0].removeprefix('::stop-commands::')}::")
    assert lines[resumed + 1].startswith("::error title=sayso::“CI is green”")
    for line in lines[resumed + 1 :]:
        assert re.fullmatch(r"::\w+ title=sayso(,file=[^,:]+)?::.+", line)
        assert "%0A" not in line


def test_a_long_report_is_cut_to_fit(github, pr):
    github.body = "\n".join(f"- Updated `src/{'é' * 200}_{n}.py`" for n in range(120))
    assert pr("--comment").stderr == ""
    body = github.comments[0]["body"]
    assert 60_000 < len(body.encode()) <= 65_536
    assert "cut to fit" in body


def test_secrets_are_masked(github, pr):
    secret = "ghp_" + "aB3" * 12
    github.job("test", "failure", log_of((f"pytest --key {secret}", "== 1 failed in 1s ==", 1)))
    github.body = "Tests pass."
    assert secret not in pr("--comment").output + github.comments[0]["body"]
