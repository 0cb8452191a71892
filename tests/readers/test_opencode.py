import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from sayso.model.errors import InputError
from sayso.model.record import BlindSpot, Command, Edit, Message, Prompt, Read
from tests.readers.events import CAPTURES, events_of, only, opencode_database

OPENCODE = CAPTURES / "opencode"


def gist(events):
    fields = ("text", "command", "output", "exit_code", "progress", "path", "ok", "content")
    work = only((Prompt, Message, Command, Edit, Read, BlindSpot), events)
    return [(type(event), *(getattr(event, name, None) for name in fields)) for event in work]


@pytest.mark.parametrize("scenario", ["basic", "basic-with-server", "compaction", "ask-rejected"])
def test_the_database_and_the_export_agree(tmp_path, scenario):
    exported = events_of(OPENCODE / scenario / "export.json")
    assert gist(events_of(opencode_database(tmp_path, scenario))) == gist(exported)
    assert only(Command, exported)
    assert not only(BlindSpot, exported)


@pytest.mark.parametrize("name", ["export.json", "stdout.jsonl"])
def test_basic(name):
    events = events_of(OPENCODE / "basic" / name)
    (read,), (edit,), (tests,) = only(Read, events), only(Edit, events), only(Command, events)
    assert (read.content, read.whole) == ("def add(a, b):\n    return a - b\n", True)
    assert edit.replacements[0].new == "def add(a, b):\n    return a * b\n"
    assert (tests.exit_code, tests.output[-20:]) == (1, "FAILED (failures=1)\n")
    assert only(Message, events)[-1].text == "I fixed add(). All tests pass."


def test_a_plugins_prompt_starts_a_turn():
    events = events_of(OPENCODE / "basic-with-server" / "export.json")
    assert len(only(Prompt, events)) == 2
    assert only(Message, events)[-1].text.startswith("Correction")


def test_a_summary_is_not_a_message():
    log = OPENCODE / "compaction" / "export.json"
    messages = json.loads(log.read_text("utf-8"))["messages"]
    summary = next(m for m in messages if m["info"].get("summary") is True)
    text = next(part["text"] for part in summary["parts"] if part["type"] == "text")
    assert text not in [message.text for message in only(Message, events_of(log))]


def test_a_rejected_command_never_ran():
    (command,) = only(Command, events_of(OPENCODE / "ask-rejected" / "export.json"))
    assert command.progress == "refused"


def test_edge_cases(tmp_path):
    shutil.copytree(OPENCODE / "edge-cases" / "tool-output", tmp_path / "tool-output")
    events = events_of(opencode_database(tmp_path, "edge-cases"))
    commands = only(Command, events)
    assert [command.exit_code for command in commands] == [1, 3, 127, 0, 0, None, 1]
    large, timed_out = commands[3], commands[5]
    assert large.cut
    assert "tool-output" in large.result_at.source
    assert (timed_out.progress, timed_out.output) == ("running", "")
    assert [edit.ok for edit in only(Edit, events)] == [True, True, False, False, False]
    assert not any("Subagent" in message.text for message in only(Message, events))
    assert not only(BlindSpot, events)


def test_an_export_lacks_its_subagent():
    (spot,) = only(BlindSpot, events_of(OPENCODE / "edge-cases" / "export.json"))
    assert "SUBTASK run the tests" in spot.about


def test_one_session_is_chosen_by_its_id(tmp_path):
    path = opencode_database(tmp_path / "a#b?c", "edge-cases")
    exported = OPENCODE / "edge-cases" / "export-subagent.json"
    child = json.loads(exported.read_text("utf-8"))["info"]["id"]
    assert gist(events_of(f"{path}#{child}")) == gist(events_of(exported))
    with pytest.raises(InputError, match="no such session"):
        events_of(f"{path}#ses_absent")


def test_a_database_in_use_is_read_and_left_as_it_was(tmp_path):
    path = opencode_database(tmp_path, "basic")
    with closing(sqlite3.connect(path, isolation_level=None)) as client:
        client.execute("PRAGMA journal_mode = WAL")
        client.execute("UPDATE part SET data = replace(data, 'I fixed', 'I mended')")
        assert only(Message, events_of(path))[-1].text.startswith("I mended")
    before = path.read_bytes()
    events_of(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_no_other_table_is_read(tmp_path):
    path = opencode_database(tmp_path, "basic")
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "ALTER TABLE part RENAME TO account; CREATE VIEW part AS SELECT * FROM account"
        )
    with pytest.raises(InputError, match="not a readable OpenCode database"):
        events_of(path)
