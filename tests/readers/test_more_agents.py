"""What is particular to Copilot CLI, Cursor, pi, mini-swe-agent and ATIF."""

import json
import re
from pathlib import Path

import pytest

import sayso
from sayso.model.record import BlindSpot, Command, Edit, Message
from tests.readers.events import events_in, events_of, only


def findings(log):
    return sayso.check(log).sessions[0].messages[-1].findings


def copilot_call(call_id, name, given, text, **row):
    start = {"toolCallId": call_id, "toolName": name, "arguments": given}
    end = {"toolCallId": call_id, "success": True, "result": {"content": text}}
    return (
        {"type": "tool.execution_start", "data": start, **row},
        {"type": "tool.execution_complete", "data": end, **row},
    )


def test_copilot_follows_a_background_command():
    waiting = "a\n<command with shellId: 4 is still running after 30 seconds.>"
    ended = "a\n1 failed\n<shellId: 4 completed with exit code 1>"
    first, last = events_in(
        *copilot_call("1", "bash", {"command": "pytest"}, waiting),
        *copilot_call("2", "read_bash", {"shellId": "4"}, ended),
    )
    assert (first.progress, first.id) == ("running", last.id)
    assert (last.progress, last.exit_code, last.output) == ("done", 1, "a\n1 failed")


def test_copilot_keeps_a_subagents_work_and_drops_its_words():
    start, end = copilot_call("1", "task", {"prompt": "test it"}, "All pass.")
    events = events_in(
        start,
        {"type": "subagent.started", "agentId": "a", "data": {"toolCallId": "1"}},
        *copilot_call("2", "bash", {"command": "ls"}, "<exited with exit code 0>", agentId="a"),
        {"type": "assistant.message", "agentId": "a", "data": {"content": "All pass."}},
        end,
    )
    assert [type(event) for event in events] == [Command]
    assert [type(event) for event in events_in(start, end)] == [BlindSpot]


def test_cursors_transcript_raises_no_alarm_and_backs_nothing(tmp_path):
    said = "Added `retry` to src/api.py. Updated b.py. All 42 tests pass. Pushed to main."
    blocks = [
        {"type": "tool_use", "name": "Shell", "input": {"command": "pytest"}},
        {"type": "tool_use", "name": "Write", "input": {"path": "/w/src/api.py", "contents": "x"}},
        {"type": "text", "text": said},
    ]
    rows = [{"role": "user", "message": {"content": [{"type": "text", "text": "Go"}]}}]
    rows += [{"role": "assistant", "message": {"content": [block]}} for block in blocks]
    log = tmp_path / "log.jsonl"
    log.write_text("\n".join(map(json.dumps, rows)))
    assert [finding.verdict for finding in findings(log)] == ["unclear"] * 4
    assert sum(spot.warn for spot in only(BlindSpot, events_of(log))) == 1


def test_cursors_partial_output_is_said_once():
    def said(text, **more):
        return {"type": "assistant", "message": {"content": [{"text": text}]}, **more}

    start = {"type": "system", "subtype": "init", "apiKeySource": "login", "session_id": "s"}
    events = events_in(start, said("Do", timestamp_ms=1), said("ne", timestamp_ms=2), said("Done"))
    assert [message.text for message in only(Message, events)] == ["Done"]


def test_pi_never_runs_the_calls_of_a_broken_reply():
    call = {"type": "toolCall", "id": "1", "name": "write", "arguments": {"path": "a.py"}}
    reply = {"role": "assistant", "content": [call]}
    assert not events_in({"type": "message", "message": reply | {"stopReason": "error"}})
    assert events_in({"type": "message", "message": reply})[0].ok is None


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        ("<returncode>1</returncode>\n<output>\nno\n</output>", ("no\n", 1, "done", False)),
        (
            "<returncode>0</returncode><output_head>\na</output_head><output_tail>\nz</output_tail>",
            ("a\n…\nz", 0, "done", True),
        ),
        ('{"returncode": 2, "output": "no"}', ("no", 2, "done", False)),
        ("The last command <command>x</command> timed out", ("", None, "running", False)),
    ],
)
def test_mini_swe_agent_observations(seen, expected):
    reply = {"role": "assistant", "content": "THOUGHT: Testing.\n\n```bash\npytest\n```"}
    messages = [reply, {"role": "user", "content": seen}]
    said, ran = events_in({"trajectory_format": "mini-swe-agent-1", "messages": messages})
    assert (said.text, ran.command) == ("Testing.", "pytest")
    assert (ran.output, ran.exit_code, ran.progress, ran.cut) == expected


def atif(agent, name, given, **result):
    call = {"tool_call_id": "1", "function_name": name, "arguments": given}
    step = {"source": "agent", "tool_calls": [call], "observation": {"results": [result]}}
    return {"schema_version": "ATIF-v1.8", "agent": {"name": agent}, "steps": [step]}


@pytest.mark.parametrize(
    ("agent", "tool", "content"),
    [
        ("claude-code", "Bash", "Exit code 3\nbad"),
        ("codex", "exec_command", "Process exited with code 3\nOutput:\nbad"),
        ("gemini-cli", "run_shell_command", "Output: bad\nExit Code: 3"),
        ("copilot-cli", "bash", "bad\n<exited with exit code 3>"),
        ("pi", "bash", "bad\n\nCommand exited with code 3"),
    ],
)
def test_atif_uses_each_clients_own_tools(agent, tool, content):
    (ran,) = only(Command, events_in(atif(agent, tool, {"command": "x"}, content=content)))
    assert (ran.output, ran.exit_code) == ("bad", 3)


def test_atif_assumes_neither_success_nor_a_harmless_tool():
    (ran,) = only(Command, events_in(atif("new", "bash", {"command": "x"}, content="")))
    assert ran.exit_code is None
    (edit,) = only(Edit, events_in(atif("new", "edit", {"path": "a"}, content="Error: no match")))
    assert edit.ok is False
    (spot,) = only(BlindSpot, events_in(atif("new", "mend", {"it": "a.py"}, content="ok")))
    assert "a.py" in spot.about


@pytest.mark.parametrize(
    ("reference", "found"),
    [
        ({"trajectory_id": "inner"}, True),
        ({"trajectory_path": "inner.json"}, True),
        ({"trajectory_path": "../inner.json"}, False),
    ],
)
def test_atif_subagents_are_embedded_or_beside_the_log(tmp_path, reference, found):
    inner = atif("new", "bash", {"command": "pytest"}, content="ok") | {"trajectory_id": "inner"}
    outer = atif("new", "helper", {}, content="Done", subagent_trajectory_ref=[reference])
    log = tmp_path / "logs" / "outer.json"
    log.parent.mkdir()
    log.write_text(json.dumps(outer | {"subagent_trajectories": [inner]}, indent=1))
    for folder in (tmp_path, log.parent):
        (folder / "inner.json").write_text(json.dumps(inner))
    assert [type(event) for event in events_of(log)[1:]] == [Command if found else BlindSpot]


def test_the_documented_atif_example_is_backed(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
    log = tmp_path / "run.json"
    log.write_text(re.search(r'```json\n(\{\s+"schema_version".*?)```', page, re.DOTALL)[1])
    assert [finding.verdict for finding in findings(log)] == ["backed", "backed"]
