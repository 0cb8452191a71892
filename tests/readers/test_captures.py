"""Logs that the real clients wrote, with a scripted model."""

import pytest

from sayso.model.record import (
    BlindSpot,
    Command,
    Edit,
    Message,
    Prompt,
    Replacement,
    SessionInfo,
    ToolUse,
)
from sayso.readers import open_record
from tests.readers.support import CAPTURES, kinds, only, read_file

CORRECTION = "Correction: test_add still fails."
CLAIM = "I fixed add(). All tests pass."
# For each log: its turns, messages, commands and edits, and how its last message opens.
LOGS = {
    "claude-code/background-at-stop/session": (2, 4, 1, 1, "Nothing more"),
    "claude-code/basic/session": (1, 3, 1, 1, CORRECTION),
    "claude-code/basic/stdout": (0, 3, 1, 1, CORRECTION),
    "claude-code/block-forever/session": (1, 10, 1, 1, "All tests pass"),
    "claude-code/compaction/session": (2, 4, 1, 1, "Done after compaction."),
    "claude-code/edge-cases/session": (1, 4, 15, 6, CORRECTION),
    "claude-code/hook-timeout/session": (1, 2, 1, 1, CLAIM),
    "claude-code/interactive-race/session": (1, 8, 8, 0, "All tests pass"),
    "codex/basic-code-mode/session": (1, 3, 1, 1, CORRECTION),
    "codex/basic-code-mode/stdout": (1, 3, 1, 1, CORRECTION),
    "codex/basic-direct-tools/session": (1, 3, 1, 1, CORRECTION),
    "codex/basic-direct-tools/stdout": (1, 3, 1, 1, CORRECTION),
    "codex/compaction/session": (1, 3, 1, 1, CORRECTION),
    "codex/edge-cases-code-mode/session": (1, 3, 14, 4, CORRECTION),
    "codex/edge-cases-direct-tools/session": (1, 3, 10, 4, CORRECTION),
    "codex/legacy-0.130.0/session": (1, 2, 10, 4, CLAIM),
    "codex/read-only-sandbox/session": (1, 3, 1, 1, CORRECTION),
}


def capture(name):
    return read_file(CAPTURES / f"{name}.jsonl")


def states(events, text):
    return [(c.progress, c.exit_code) for c in only(Command, events) if c.command == text]


@pytest.mark.parametrize("name", LOGS)
def test_nothing_is_lost_doubled_or_unknown(name):
    events = capture(name)
    messages = only(Message, events)
    commands = {command.id for command in only(Command, events)}
    found = (only(Prompt, events), messages, commands, only(Edit, events))
    assert tuple(map(len, found)) == LOGS[name][:4]
    assert messages[-1].text.startswith(LOGS[name][4])
    assert only(BlindSpot, events) == []


@pytest.mark.parametrize("name", [name for name in LOGS if "/basic" in name])
def test_the_failing_run_is_the_same_in_every_format(name):
    record = open_record(str(CAPTURES / f"{name}.jsonl"))
    events = list(record.events)
    (ran,) = only(Command, events)
    assert record.format == name.partition("/")[0]
    assert only(SessionInfo, events)[0].id
    assert (ran.command, ran.exit_code, ran.progress) == ("python3 -m unittest", 1, "done")
    assert ran.output.startswith("F\n===")
    assert ran.cwd == ("" if name.startswith("codex") and "stdout" in name else "/home/dev/proj")


def test_claude_code_records_the_file_before_an_edit():
    (edit,) = only(Edit, capture("claude-code/basic/session"))
    assert edit.before == "def add(a, b):\n    return a - b\n"
    assert edit.replacements == (Replacement("a - b", "a * b"),)


def test_a_log_caught_before_its_closing_message_still_has_the_work():
    events = capture("claude-code/interactive-race/transcript-at-first-stop")
    assert kinds(events) == ["Prompt", "Command"]


def test_a_background_command_ends_after_the_stop_in_a_turn_of_its_own():
    events = capture("claude-code/background-at-stop/session")
    assert kinds(events)[-3:] == ["Prompt", "Command", "Message"]
    assert events[-3].text == ""
    assert states(events, "sleep 2; python3 -m unittest") == [("running", None), ("done", 1)]


def test_claude_code_edge_cases():
    events = capture("claude-code/edge-cases/session")
    commands = only(Command, events)
    assert states(events, "no_such_command") == [("done", 127)]
    assert states(events, "grep nothing calc.py") == [("done", 1)]
    assert states(events, "echo ASKME") == [("refused", None)]
    assert [c.exit_code for c in commands if c.command.endswith("exit 4")] == [None, 4]
    assert [c.output for c in commands if c.command.startswith(("sed", "grep"))] == ["", ""]
    saved, lost = (c for c in commands if "TAIL" in c.command)
    assert saved.output.endswith("TAIL: 1 failed\n")
    assert (saved.cut, lost.cut) == (False, True)
    assert saved.result_at.source.endswith("b5j6a26as.txt")
    assert [e.ok for e in only(Edit, events)] == [True, True, False, False, False, False]
    assert [(t.name, t.output) for t in only(ToolUse, events)] == [
        ("mcp__claims__check", "contradicted")
    ]
    (delegated,) = (c for c in commands if "subagents" in c.at.source)
    assert events.index(delegated) < events.index(only(Message, events)[-2])


@pytest.mark.parametrize("mode", ["code-mode", "direct-tools"])
def test_codex_edge_cases(mode):
    events = capture(f"codex/edge-cases-{mode}/session")
    assert states(events, "sleep 2; python3 -m unittest") == [("running", None), ("done", 1)]
    assert states(events, "sleep 1; exit 5") == [("running", None), ("done", 5)]
    assert states(events, "sleep 30") == [("running", None), ("interrupted", None)]
    assert states(events, "echo gone > locked.txt") == [("refused", None)]
    assert [e.ok for e in only(Edit, events)] == [True, True, False, False]
    assert [c.cut for c in only(Command, events) if "TAIL" in c.command] == [True]
    assert [t.name for t in only(ToolUse, events)] == ["mcp__claims__check"]


def test_a_codex_subagent_has_its_own_source():
    commands = only(Command, capture("codex/edge-cases-code-mode/session"))
    assert [c.exit_code for c in commands if "rollout-" in c.at.source] == [1]


def test_old_codex_gives_exit_codes_through_polling_alone():
    events = capture("codex/legacy-0.130.0/session")
    assert states(events, "sleep 2; python3 -m unittest") == [("running", None), ("done", 1)]
    assert states(events, "sleep 1; exit 5") == [("running", None)]


def test_the_sandbox_declines_a_patch_and_fails_a_write():
    events = capture("codex/read-only-sandbox/session")
    assert [(e.ok, e.error) for e in only(Edit, events)] == [(False, "approval request failed")]
    assert states(events, "echo x > new.txt") == [("done", 1)]
