import json
import re
import threading

import pytest

from sayso.mcp import caller
from tests.builder import Session
from tests.mcp.support import CLAIM, call, error, verdicts

CLAUDE = {"claudecode/toolUseId": "toolu_mine"}


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(caller, "PATIENCE", 0)


def session(project, *, passing):
    output = "3 passed in 0.1s" if passing else "1 failed in 0.1s"
    return Session(str(project)).prompt("Fix it").run("pytest", output, int(not passing))


def save(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def claude(home, project):
    """Writes a log that ends in a call with no answer."""

    def write(name, *, passing, call_id="toolu_other", message=CLAIM, **fields):
        made = session(project, passing=passing)
        rows = made.tool("mcp__sayso__check_session", {"message": message}, "").rows()[:-1]
        rows[-1]["message"]["content"][0]["id"] = call_id
        slug = re.sub("[^A-Za-z0-9]", "-", str(project))
        save(home / ".claude/projects" / slug / f"{name}.jsonl", [row | fields for row in rows])

    return write


def ask(meta=None):
    return call("check_session", message=CLAIM, meta=meta)


def test_claude_code_is_found_by_its_call_though_the_variable_is_stale(claude, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "cleared")
    claude("mine", passing=False, call_id="toolu_mine")
    claude("cleared", passing=True)
    assert verdicts(ask(CLAUDE)) == ["contradicted"]


def test_the_variable_tells_a_session_from_its_copy(claude, monkeypatch):
    claude("mine", passing=False, call_id="toolu_mine")
    claude("copy", passing=True, call_id="toolu_mine")
    assert "more than one log" in error(ask(CLAUDE))
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "mine")
    assert verdicts(ask(CLAUDE)) == ["contradicted"]


def test_a_subagent_is_judged_by_its_own_log(claude):
    claude("parent", passing=True)
    own = {"call_id": "toolu_mine", "isSidechain": True, "agentId": "a1"}
    claude("parent/subagents/agent-a1", passing=False, **own)
    assert verdicts(ask(CLAUDE)) == ["contradicted"]


def test_a_log_that_is_written_late_is_waited_for(claude, monkeypatch):
    monkeypatch.setattr(caller, "PATIENCE", 10)
    late = threading.Timer(0.3, claude, ["mine"], {"passing": True, "call_id": "toolu_mine"})
    late.start()
    assert verdicts(ask(CLAUDE)) == ["backed"]
    late.join()


def test_codex_is_found_by_its_whole_thread_id(home, project):
    folder = home / ".codex/sessions/2026/01/05"
    for thread, passing in (("mine", False), ("other", True)):
        rows = session(project, passing=passing).rows("codex")
        save(folder / f"rollout-2026-01-05T10-00-00-{thread}.jsonl", rows)
    assert verdicts(ask({"threadId": "mine"})) == ["contradicted"]
    assert "cannot tell which session" in error(ask({"threadId": "mi"}))


def test_another_client_is_found_by_the_call_that_waits_in_its_log(claude):
    claude("mine", passing=False)
    claude("other", passing=True, message="Another draft.")
    assert verdicts(ask()) == ["contradicted"]
    claude("twin", passing=True)
    assert "more than one log" in error(ask())


@pytest.mark.parametrize("meta", [None, CLAUDE, {"threadId": "only"}, {"threadId": 7}])
def test_even_the_only_session_is_not_taken_without_proof(claude, monkeypatch, meta):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "only")  # a nested client inherits it
    claude("only", passing=True, message="Another draft.")
    assert "cannot tell which session is calling: no log" in error(ask(meta))
