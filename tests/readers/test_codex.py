import json

import pytest

from sayso.model.record import BlindSpot, Command, Edit, Place, Replacement
from sayso.parsing.patches import hunks, read_patch
from tests.readers.support import event, function, kinds, model, only, output, read, read_file, save

PATCH = "*** Begin Patch\n*** Update File: a.py\n@@ def f():\n keep\n-old\n+new\n*** End Patch"


def message(role, text):
    return model("message", role=role, content=[{"text": text}])


def script(source, *printed, state="completed"):
    header = f"Script {state}\nWall time 0.1 seconds\nOutput:\n"
    return (
        model("custom_tool_call", call_id="1", name="exec", input=source),
        output("1", [{"text": text} for text in (header, *printed)]),
    )


def test_the_first_rollouts_have_no_envelope():
    rows = [
        message("user", "<environment_context><cwd>/p</cwd></environment_context>"),
        message("user", "Go"),
        function("1", "shell", command=["bash", "-lc", "pytest -q"]),
        output("1", json.dumps({"output": "1 failed", "metadata": {"exit_code": 1}})),
        message("assistant", "Done."),
    ]
    header = {"id": "s", "timestamp": "t", "instructions": None}
    asked, ran, said = read(header, {"record_type": "state"}, *(row["payload"] for row in rows))
    assert (asked.text, said.text) == ("Go", "Done.")
    assert (ran.command, ran.cwd, ran.output, ran.exit_code) == ("pytest -q", "/p", "1 failed", 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_message_logged_twice_counts_once(order):
    rows = [event("agent_message", message="Done."), message("assistant", "Done.")]
    assert kinds(read(*rows[::order])) == ["Message"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_result_logged_twice_counts_once(order):
    ended = event("exec_command_end", call_id="1", aggregated_output="ok", exit_code=0)
    rows = [ended, output("1", "Exit code: 0\nOutput:\nok")]
    (ran,) = read(function("1", "shell_command", command="make"), *rows[::order])
    assert (ran.command, ran.output, ran.exit_code, ran.at.line) == ("make", "ok", 0, 1)


def test_polls_add_up():
    events = read(
        function("1", "exec_command", cmd="pytest"),
        output("1", "Process running with session ID 7\nOutput:\n.."),
        function("2", "write_stdin", session_id=7),
        output("2", "Process exited with code 0\nOutput:\n.\n3 passed"),
    )
    assert [(c.id, c.output, c.exit_code) for c in events] == [
        ("1", "..", None),
        ("1", "...\n3 passed", 0),
    ]


@pytest.mark.parametrize(
    ("text", "progress"),
    [
        ("aborted by user after 2.0s", "interrupted"),
        ("exec command rejected by user", "refused"),
        ("Exit code: 124\nOutput:\ncommand timed out after 10 milliseconds", "running"),
    ],
)
def test_how_a_command_fell_short(text, progress):
    (ran,) = read(function("1", "shell_command", command="make"), output("1", text))
    assert (ran.progress, ran.exit_code) == (progress, None)


def test_a_patch_through_the_shell_stays_one_command():
    events = read(
        function("1", "shell", command=["apply_patch", PATCH]),
        event("patch_apply_end", call_id="1", success=True, changes={"a.py": {"type": "update"}}),
        output("1", "Success. Updated the following files:\nM a.py"),
    )
    assert [(type(e), e.exit_code) for e in events] == [(Command, 0)]


def test_windows_commands_are_powershell():
    item = {
        "type": "CommandExecution",
        "command": ["C:\\bin\\pwsh.exe", "-Command", "npm test"],
        "cwd": "file:///C:/my%20app",
    }
    (ran,) = read(event("item_completed", item=item))
    assert (ran.command, ran.cwd, ran.dialect) == ("npm test", "C:/my app", "powershell")


def test_a_script_without_items_gives_its_commands_from_what_it_printed():
    source = "text(await tools.exec_command({cmd: 'echo \\'a\\'', \"workdir\": `/p`}))"
    (ran,) = read(*script(source, '{"exit_code": 0, "output": "a"}'))
    assert (ran.command, ran.cwd, ran.output, ran.exit_code) == ("echo 'a'", "/p", "a", 0)


def test_a_failed_patch_held_in_a_variable_is_a_failed_edit():
    source = f"const patch = `{PATCH}`; await tools.apply_patch(patch)"
    (edit,) = read(*script(source, "Script error:\nno such lines", state="failed"))
    assert (edit.path, edit.ok, edit.error) == ("a.py", False, "no such lines")


def test_a_script_whose_commands_cannot_be_read_is_a_blind_spot():
    source = "for (const cmd of ['pytest']) await tools.exec_command({cmd})"
    (spot,) = read(*script(source))
    assert "pytest" in spot.about


def test_a_rollback_changes_no_files():
    assert read(event("thread_rolled_back", num_turns=1)) == []


def test_a_rollout_that_opens_with_a_compaction_is_blind_to_what_it_names():
    (spot,) = read({"type": "compacted", "payload": {"message": "Edited a.py"}})
    assert spot.about == "Edited a.py"


def test_a_forked_subagent_of_the_next_day_does_not_repeat_its_parent(tmp_path):
    before = (function("1", "exec_command", cmd="make"), output("1", "ok"))
    own = (function("3", "exec_command", cmd="pytest"), output("3", "ok"))
    spawn = (function("2", "spawn_agent", message="Test"), output("2", '{"agent_id": "kid"}'))
    save(tmp_path / "2026/01/02/rollout-x-kid.jsonl", *before, *own, message("assistant", "Hi"))
    events = read_file(save(tmp_path / "2026/01/01/rollout-x-main.jsonl", *before, *spawn))
    assert [ran.command for ran in events] == ["make", "pytest"]
    assert [spot.about for spot in only(BlindSpot, read(*spawn))] == ["Test"]


def test_a_stream_reports_a_running_command_before_the_message():
    item = {"id": "1", "type": "command_execution", "command": "bash -lc 'npm start'"}
    ran, _ = read(
        {"type": "item.started", "item": item},
        {"type": "item.completed", "item": {"type": "agent_message", "text": "Up."}},
    )
    assert (ran.command, ran.progress) == ("npm start", "running")


def test_a_patch_of_several_files():
    text = (
        "*** Begin Patch\n*** Add File: new file.txt\n+hi\n+\n*** Delete File: old.txt\n"
        "*** Update File: a.py\n*** Move to: b.py\n-x\n+y\n@@\n z\n+w\n*** End of File\n"
        "*** End Patch\n+not part of it"
    )
    at = Place("log", 1)
    added, deleted, moved = read_patch(text, at, "/p")
    assert (added.path, added.content, added.created) == ("new file.txt", "hi\n\n", True)
    assert deleted == Edit(at=at, path="old.txt", cwd="/p", action="delete")
    assert moved.moved_to == "b.py"
    assert moved.replacements == (Replacement("x\n", "y\n"), Replacement("z\n", "z\nw\n"))


def test_hunks_tell_file_headers_from_lines_that_look_like_them():
    diff = "--- a\n+++ b\n@@ -1 +1 @@\n--- x\n+y\n\\ No newline at end of file\n--- c\n+++ d\n"
    assert hunks(diff) == (Replacement("-- x\n", "y"),)
