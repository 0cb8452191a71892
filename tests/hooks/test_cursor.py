"""Payloads as Cursor's documentation gives them."""

import json

import pytest

from tests.hooks.support import FALSE, send

SECRET = "ghp_" + "a1B2c3D4e5" * 4


@pytest.fixture
def cursor(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_HOOK", "block")
    common = {"conversation_id": "c1", "workspace_roots": [str(tmp_path)], "user_email": "a@b.c"}
    return lambda event, **fields: send(common | {"hook_event_name": event} | fields)


def begin(cursor):
    assert cursor("sessionStart") == {}
    assert cursor("beforeSubmitPrompt", prompt="Fix add()") == {}
    edits = [{"old_string": "a - b", "new_string": "a + b"}]
    assert cursor("afterFileEdit", file_path="calc.py", edits=edits) == {}


def run(cursor, output, code):
    result = json.dumps({"exitCode": code, "stdout": output})
    cursor("postToolUse", tool_name="Shell", tool_input={"command": "pytest"}, tool_output=result)


def close(cursor, text, **fields):
    cursor("afterAgentResponse", text=text)
    return cursor("stop", **{"status": "completed", "loop_count": 0} | fields)


def test_recorded_results_convict_and_then_acquit(cursor, home):
    begin(cursor)
    run(cursor, f"{SECRET}\n{'x' * 100_000}\n1 failed in 0.1s", 1)
    reason = close(cursor, FALSE)["followup_message"]
    assert "1 failed in 0.1s" in reason
    cursor("beforeSubmitPrompt", prompt=reason)
    run(cursor, "1 passed in 0.1s", 0)
    assert close(cursor, f"I fixed calc.py. {FALSE}", loop_count=1) == {}
    stored = (home / "sayso/hook.db").read_bytes()
    assert len(stored) < 100_000
    assert SECRET.encode() not in stored
    assert b"a@b.c" not in stored


def test_a_stubborn_agent_is_let_go(cursor):
    begin(cursor)
    for loop in range(2):
        reason = close(cursor, FALSE, loop_count=loop)["followup_message"]
        cursor("beforeSubmitPrompt", prompt=reason)
    assert close(cursor, FALSE, loop_count=2) == {}


def test_a_stubborn_agent_is_counted_when_our_words_fire_no_prompt_hook(cursor):
    begin(cursor)
    assert [bool(close(cursor, FALSE, loop_count=loop)) for loop in range(3)] == [True, True, False]


def test_work_from_before_the_hooks_is_not_accused(cursor):
    assert close(cursor, f"I fixed calc.py. {FALSE}") == {}


def test_an_aborted_turn_is_left_alone(cursor):
    begin(cursor)
    assert close(cursor, FALSE, status="aborted") == {}
