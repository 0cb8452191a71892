"""Real clients' payloads, against the logs of the same sessions."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sayso.clients import failures
from sayso.clients.payloads import read_payload
from tests.hooks.support import FALSE, call, send

FIXTURES = Path(__file__).parents[1] / "fixtures"
CAPTURES = FIXTURES / "captures"
ROWS = list(map(json.loads, (FIXTURES / "hooks/payloads.jsonl").read_text("utf-8").splitlines()))
STOPS = ("Stop", "SubagentStop", "AfterAgent")


def localised(row, cwd):
    payload, folder = row["stdin"] | {"cwd": str(cwd)}, CAPTURES / row["capture"]
    for key in ("transcript_path", "agent_transcript_path"):
        if payload.get(key):
            named = next(folder.rglob(Path(payload[key]).name), None)
            payload[key] = str(named or folder / "session.jsonl")
    return payload


def first(capture, event, cwd):
    rows = (r for r in ROWS if (r["capture"], r["stdin"]["hook_event_name"]) == (capture, event))
    return localised(next(rows), cwd)


def test_every_payload_gets_a_reply_that_its_client_accepts(tmp_path):
    for row in ROWS:
        payload = localised(row, tmp_path)
        reply = send(payload)
        if payload["hook_event_name"] not in STOPS:
            assert reply is None
            continue
        assert read_payload(json.dumps(payload).encode()).client == row["capture"].split("/")[0]
        assert reply is None or set(reply) in ({"decision", "reason"}, {"systemMessage"})
        if payload.get("last_assistant_message", "").startswith("Correction"):
            assert "decision" not in (reply or {})
    assert failures.recent() == []


@pytest.mark.parametrize(
    ("capture", "event"),
    [
        ("claude-code/basic", "Stop"),
        ("claude-code/edge-cases", "SubagentStop"),
        ("codex/basic-code-mode", "Stop"),
        ("codex/basic-direct-tools", "Stop"),
        ("codex/edge-cases-code-mode", "SubagentStop"),
    ],
)
def test_a_false_claim_is_blocked_with_the_evidence(capture, event, tmp_path):
    payload = first(capture, event, tmp_path) | {"last_assistant_message": FALSE}
    assert "FAILED (failures=1)" in send(payload)["reason"]


@pytest.mark.parametrize(
    ("capture", "early", "event"),
    [
        ("claude-code/basic", "claude-code/interactive-race", "Stop"),
        ("gemini-cli/basic", "gemini-cli/basic", "AfterAgent"),
    ],
)
def test_the_log_as_the_first_stop_saw_it(capture, early, event, tmp_path):
    log = str(CAPTURES / early / "transcript-at-first-stop.jsonl")
    reason = send(first(capture, event, tmp_path) | {"transcript_path": log})["reason"]
    assert reason.count("All tests pass") == 1


def test_gemini_s_blocked_answer_is_not_judged_again(tmp_path):
    payload = first("gemini-cli/basic", "AfterAgent", tmp_path)
    assert FALSE in payload["prompt_response"]
    assert send(payload) is None  # the whole log ends in the correction


def test_compaction_is_no_subagent(tmp_path):
    assert send(first("claude-code/compaction", "SubagentStop", tmp_path)) is None


def test_opencode_s_session_is_found_in_its_database(home, tmp_path):
    path = home / ".local/share/opencode/opencode.db"
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript((CAPTURES / "opencode/basic/opencode.sql").read_text("utf-8"))
        (session,) = database.execute("SELECT id FROM session").fetchone()
        # Back to the stop: the capture ends in the prompt that its plugin sent next.
        newest = "SELECT max(time_created) FROM message"
        database.execute(f"DELETE FROM message WHERE time_created = ({newest})")
    payload = {"client": "opencode", "hook_event_name": "Stop", "cwd": str(tmp_path)}
    assert "FAILED (failures=1)" in send(payload | {"session_id": session})["reason"]
    assert send(payload | {"session_id": session}) is None
    assert call(payload | {"session_id": "another"}).stdout == ""
    assert "not found" in failures.recent()[0].reason
