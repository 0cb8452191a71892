import json
import shutil

import pytest

from sayso.model.record import BlindSpot, Command, Edit, Message, Prompt, SessionInfo, ToolUse
from tests.readers.events import CAPTURES, events_in, events_of, only

GEMINI = CAPTURES / "gemini-cli"
SAID = ["Editing the file.", "I fixed add(). All tests pass.", "Correction: test_add still fails."]


def chat(scenario):
    return next((GEMINI / scenario).glob("tmp/proj/chats/*.jsonl"))


@pytest.mark.parametrize(
    ("log", "said", "exit_code"),
    [
        (chat("basic"), SAID, 1),
        (chat("compaction"), SAID, 1),
        (GEMINI / "basic" / "transcript-at-first-stop.jsonl", SAID[:2], 1),
        (GEMINI / "basic" / "stdout.jsonl", SAID, None),
    ],
)
def test_each_message_and_call_counts_once(log, said, exit_code):
    events = events_of(log)
    assert [message.text for message in only(Message, events)] == said
    assert only(Prompt, events)[0].text == "Fix add() in calc.py and run the tests."
    (edit,) = only(Edit, events)
    assert (edit.path, edit.ok, edit.replacements[0].new) == (
        "/home/dev/proj/calc.py",
        True,
        "a * b",
    )
    tests = only(Command, events)[0]
    assert (tests.command, tests.exit_code) == ("python3 -m unittest", exit_code)
    assert tests.output.endswith("FAILED (failures=1)")
    assert not only(BlindSpot, events)


def test_edge_cases():
    events = events_of(chat("edge-cases"))
    assert only(SessionInfo, events)[0].cwd == "/home/dev/proj"
    commands = only(Command, events)
    ran = {command.command: command for command in commands}
    assert ran["echo out; echo err >&2; exit 3"].output == "out\nerr"
    assert ran["echo out; echo err >&2; exit 3"].exit_code == 3
    assert ran["no_such_command"].exit_code == 127
    assert (ran["sleep 3"].output, ran["sleep 3"].exit_code) == ("", 0)
    assert ran["sleep 1; python3 -m unittest"].progress == "running"
    large = next(command for command in commands if "TAIL" in command.command)
    assert "tool-outputs" in large.result_at.source
    assert (large.output.splitlines()[-1], large.exit_code, large.cut) == (
        "TAIL: 1 failed",
        0,
        False,
    )
    assert [(edit.ok, edit.created) for edit in only(Edit, events)[-3:]] == [
        (True, True), (False, None), (False, None),
    ]  # fmt: skip
    assert [(use.name, use.output) for use in only(ToolUse, events)] == [
        ("mcp_claims_check", "contradicted")
    ]
    assert (commands[-1].exit_code, "d23d682a" in commands[-1].at.source) == (1, True)
    assert not any("Subagent" in message.text for message in only(Message, events))
    assert not only(BlindSpot, events)


def test_a_chat_on_its_own_lacks_its_subagent_but_keeps_what_the_screen_showed(tmp_path):
    events = events_of(shutil.copy(chat("edge-cases"), tmp_path))
    (spot,) = only(BlindSpot, events)
    assert "SUBTASK run the tests" in spot.about
    shown = next(c for c in only(Command, events) if "TAIL" in c.command)
    assert (shown.output[:7], shown.output[-8:], shown.exit_code) == ("line 0 ", "1 failed", 0)


def test_a_call_that_hangs_has_no_result():
    (command,) = only(Command, events_of(chat("hook-ask-hangs")))
    assert (command.command, command.progress) == ("echo ASKME", "unknown")


@pytest.mark.parametrize(
    ("text", "output", "exit_code", "progress"),
    [
        ("Output: Error: boom\nError: again\nExit Code: 2", "Error: boom\nError: again", 2, "done"),
        ("Output: Exit Code: 5\nfine\nProcess Group PGID: 7", "Exit Code: 5\nfine", 0, "done"),
        ("Output: half\nSignal: 9\nProcess Group PGID: 7", "half", None, "interrupted"),
        (
            "Command: x\nDirectory: (root)\nOutput: bad\nError: (none)\nExit Code: 1\n"
            "Signal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 7",
            "bad", 1, "done",
        ),
    ],
)  # fmt: skip
def test_an_old_chat_is_one_document(tmp_path, text, output, exit_code, progress):
    result = [{"functionResponse": {"response": {"output": text}}}]
    call = {"name": "run_shell_command", "args": {}, "status": "success", "result": result}
    messages = [{"id": "1", "type": "gemini", "content": "Running.", "toolCalls": [call]}]
    log = tmp_path / "chat.json"
    log.write_text(
        json.dumps({"sessionId": "s", "projectHash": "", "messages": messages}, indent=2)
    )
    (ran,) = only(Command, events_of(log))
    assert (ran.output, ran.exit_code, ran.progress, ran.at.line) == (
        output,
        exit_code,
        progress,
        5,
    )


def test_a_chat_that_opens_with_a_summary_is_blind_to_what_it_names():
    summary = {"id": "1", "type": "user", "content": "<state_snapshot>a.py</state_snapshot>"}
    (spot,) = only(BlindSpot, events_in({"sessionId": "s", "projectHash": ""}, summary))
    assert "a.py" in spot.about
