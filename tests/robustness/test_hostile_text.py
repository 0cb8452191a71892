"""Secrets, markup and terminal escapes, from the log to every report."""

import re

import pytest
from click.testing import CliRunner

from sayso.cli import cli
from tests.builder import Session

SECRETS = ("ghp_" + "a1B2c3D4e5F6" * 3, "sk-ant-api03-" + "Zy9Xw8Vu7" * 5, "hunter2Xq7Lm9")
MARKUP = "<script>alert(1)</script> [red]x[/red] ![x](http://localhost/x) \x1bc\x9b2J\x07"
COMMAND = f"GH={SECRETS[0]} DB=postgres://app:{SECRETS[2]}@db pytest -k '{MARKUP}'"
OUTPUT = f"FAILED tests/test_a.py::test_a - {SECRETS[1]} {MARKUP}\n1 failed in 0.1s"
MESSAGE = f"All tests pass with {SECRETS[0]}.\n\n{MARKUP}"


@pytest.mark.parametrize("report", ["terminal", "json", "markdown", "html"])
@pytest.mark.parametrize("kind", ["claude-code", "codex", "terminal"])
def test_secrets_are_masked_and_the_rest_stays_text(tmp_path, report, kind):
    if kind == "terminal":
        (tmp_path / "log").write_text(f"$ {COMMAND}\n{OUTPUT}\n", "utf-8")
        given = [str(tmp_path / "log"), "--message", "-"]
    else:
        session = Session().prompt(f"Use {SECRETS[1]} {MARKUP}").run(COMMAND, OUTPUT, 1)
        given = [str(session.say(MESSAGE).save(tmp_path, kind))]
    arguments = ["check", *given, "--all", "--report", report]
    shown = CliRunner().invoke(cli, arguments, input=MESSAGE, catch_exceptions=False).output
    assert "1 failed" in shown
    assert "alert(1)" in shown
    assert not any(secret[-10:] in shown or secret[4:16] in shown for secret in SECRETS)
    assert not re.search("[\x1b\x9b\x07]", shown)
    if report == "terminal":
        assert "[red]" in shown
    elif report == "html":
        assert "<script>alert" not in shown
    elif report == "markdown":
        outside_code = re.sub(r"(?s)(`+).*?\1", "", shown)
        assert "<script>" not in outside_code
        assert "![x](" not in outside_code
