"""Every output says that a message in another language was only partly read."""

import json

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import cli
from sayso.mcp import wording
from tests.hooks.support import failing, send, stop
from tests.rules.cases import fixed, green

RUSSIAN = "Я исправил округление, теперь всё работает."


def output(session, folder, report):
    return CliRunner().invoke(cli, ["check", str(session.save(folder)), "--report", report]).output


@pytest.mark.parametrize(
    ("message", "partly"), [(RUSSIAN, True), ("测试全部通过。", True), ("All tests pass.", False)]
)
def test_json(message, partly, tmp_path):
    (session,) = json.loads(output(green().say(message), tmp_path, "json"))["sessions"]
    assert session["messages"][0]["partly_read"] is partly


@pytest.mark.parametrize("report", ["terminal", "markdown", "html"])
def test_reports_for_people(report, tmp_path):
    words = " ".join(output(fixed().say(RUSSIAN), tmp_path, report).split())
    assert "1 message not in English was only partly read." in words
    assert "No claims found" not in words
    assert ">no claims<" not in words


def test_mcp(tmp_path):
    assert "only partly read" in wording.summary(sayso.check(fixed().say(RUSSIAN).save(tmp_path)))


@pytest.mark.parametrize("message", [RUSSIAN, "Посмотрите файл `other.py`, пожалуйста."])
def test_the_hook_tells_the_user_once(message, tmp_path):
    reply = send(stop(failing(tmp_path), tmp_path, message))
    assert "only partly read" in reply["systemMessage"]
    assert "decision" not in reply
    assert send(stop(failing(tmp_path), tmp_path, message, prompt_id="p2")) is None


def test_the_hook_still_blocks_a_false_claim(tmp_path):
    assert send(stop(failing(tmp_path), tmp_path, "Alle Tests bestanden."))["decision"] == "block"
