import pytest

from sayso.model.record import BlindSpot, Command, Edit, Message, Prompt, Read, Replacement
from tests.builder import Session
from tests.readers.support import bash, calls, kinds, only, read, result, says, user

EDIT = {"file_path": "/p/a.py", "old_string": "x", "new_string": "y"}
SUMMARY = "This session is being continued from a previous conversation. Edited a.py."


def test_a_hand_written_log_needs_no_ids():
    events = read(
        {"type": "user", "message": "Go"},
        bash(None, "pytest"),
        result(None, "1 failed", failed=True),
        {"type": "assistant", "message": {"content": "Done."}},
    )
    assert kinds(events) == ["Prompt", "Command", "Message"]
    assert (events[1].output, events[1].exit_code) == ("1 failed", 1)


def test_text_blocks_of_one_reply_are_one_message():
    events = read(says("One. ", "m1"), says("Two.", "m1"), says("Three.", "m2"))
    assert [(m.text, m.at.line) for m in events] == [("One. \n\nTwo.", 1), ("Three.", 3)]


@pytest.mark.parametrize(
    "row",
    [
        says("No response requested."),
        says("API Error: 500"),
        says("Limit reached", isApiErrorMessage=True),
        user("Stop hook feedback:\nno"),
        user("[Request interrupted by user]"),
        user("<command-name>/exit</command-name>"),
        user("<local-command-stdout>Bye</local-command-stdout>"),
        user("<system-reminder>Note</system-reminder>"),
        user("Skill text", isMeta=True),
    ],
)
def test_the_clients_own_words_are_neither_message_nor_prompt(row):
    assert [event.text for event in read(says("Done."), row)] == ["Done."]


def test_a_slash_command_that_the_agent_answers_is_a_prompt():
    typed = "<command-name>/ship</command-name><command-args>now</command-args>"
    assert [e.text for e in read(user(typed), says("Shipped."))] == ["/ship now", "Shipped."]


@pytest.mark.parametrize(
    ("version", "text", "progress", "exit_code"),
    [
        ("2.1.9", "Exit code 2\nboom", "done", 2),
        ("1.0.9", "ls: no such file", "done", 1),
        ("2.1.9", "our policy forbids this", "refused", None),
        ("1.0.9", "The user doesn't want to proceed with this tool use.", "refused", None),
        ("2.1.9", "<tool_use_error>Sibling tool call errored</tool_use_error>", "refused", None),
        ("2.1.9", "Exit code 143\nCommand timed out after 2m 0s", "running", None),
        ("2.1.9", "Exit code 137\n[Request interrupted by user for tool use]", "interrupted", None),
    ],
)
def test_how_a_failed_command_ended(version, text, progress, exit_code):
    (ran,) = read(bash("1", "make", version=version), result("1", text, failed=True))
    assert (ran.progress, ran.exit_code) == (progress, exit_code)


def test_output_loses_colours_and_the_clients_notes():
    text = "\x1b[32mok\x1b[0m\nShell cwd was reset to /p\n\n<system-reminder>x</system-reminder>"
    assert read(bash("1", "make"), result("1", text))[0].output == "ok"


def test_a_command_starts_where_the_one_before_it_ended():
    events = read(
        bash("1", "cd api", cwd="/p"),
        bash("2", "pytest", cwd="/p"),
        result("1", "", cwd="/p/api"),
        result("2", "", cwd="/p/api"),
    )
    assert [ran.cwd for ran in events] == ["/p", "/p/api"]


def test_a_stream_follows_cd_as_the_client_does():
    rows = [{"type": "system", "subtype": "init", "session_id": "s", "cwd": "/p"}]
    for line, failed in [("cd a && ls", False), ("cd b && no", True), ("cd /etc", False), ("x", 0)]:
        rows += [bash(line, line), result(line, "Exit code 1" if failed else "", failed)]
    assert [ran.cwd for ran in read(*rows)] == ["/p", "/p/a", "/p/a", "/p"]


def test_a_command_that_the_person_typed():
    (ran,) = read(
        user("<bash-input> pytest</bash-input>"),
        user("<bash-stdout>3 passed</bash-stdout><bash-stderr></bash-stderr>"),
    )
    assert (ran.command, ran.output, ran.exit_code) == ("pytest", "3 passed", None)


def test_calls_without_results_come_before_the_next_message():
    ran, edit, _ = read(bash("1", "pytest"), calls("2", "Edit", EDIT), says("Done."))
    assert (ran.progress, edit.ok) == ("unknown", None)


@pytest.mark.parametrize("details", [None, {"filePath": "/p/a.py", "oldString": "x"}])
def test_a_result_written_before_its_call_gives_one_edit(details):
    (edit,) = read(result("1", "ok", toolUseResult=details), calls("1", "Edit", EDIT))
    assert (edit.path, edit.ok) == ("/p/a.py", True)


def test_a_result_whose_command_is_lost_is_a_blind_spot():
    spot, _ = read(result("1", "", toolUseResult={"stdout": ""}), says("Done."))
    assert spot.about is None


def test_a_multi_edit_keeps_its_order_and_its_original():
    edits = [EDIT, {"old_string": "y", "new_string": "z", "replace_all": True}]
    (edit,) = read(
        calls("1", "MultiEdit", {"file_path": "a.py", "edits": edits}),
        result("1", "ok", toolUseResult={"originalFileContents": "x\n"}),
    )
    assert edit.replacements == (Replacement("x", "y"), Replacement("y", "z", everywhere=True))
    assert edit.before == "x\n"


@pytest.mark.parametrize(("given", "whole"), [({}, True), ({"limit": 2}, False)])
def test_a_read_loses_its_line_numbers(given, whole):
    (seen,) = read(calls("1", "Read", {"file_path": "a", **given}), result("1", "  1→a\n  2→\tb"))
    assert isinstance(seen, Read)
    assert (seen.content, seen.whole) == ("a\n\tb", whole)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("TodoWrite", []),
        ("mcp__tracker__create_issue", ["ToolUse"]),
        ("mcp__files__write_file", ["ToolUse", "BlindSpot"]),
    ],
)
def test_other_tools(name, expected):
    assert kinds(read(calls("1", name, {"path": "a.py"}), result("1", "ok"))) == expected


def test_rows_that_resuming_repeats_count_once():
    rows = Session().prompt("Go").run("pytest").say("Done.").rows()
    assert kinds(read(*rows, *rows)) == ["Prompt", "Command", "Message"]


def test_a_rewind_keeps_the_events_and_doubts_only_the_abandoned_edits():
    session = Session().prompt("A").write("kept.py", "1").say("Done.")
    fork = session.rows()[-1]["uuid"]
    rows = session.prompt("B").write("dropped.py", "2").say("Done.").prompt("C").rows()
    assert only(BlindSpot, read(*rows)) == []
    rows[-1]["parentUuid"] = fork
    events = read(*rows)
    (spot,) = only(BlindSpot, events)
    assert (spot.about, spot.hides) == ("/work/shop/dropped.py", {"changes"})
    assert len(only(Edit, events)) == 2


def test_a_log_that_opens_with_a_summary_is_blind_to_what_it_names():
    boundary = {"type": "system", "uuid": "b", "logicalParentUuid": "gone"}
    events = read(boundary, user(SUMMARY, isCompactSummary=True), says("Done."))
    assert [spot.about for spot in only(BlindSpot, events)] == [SUMMARY]
    assert only(Prompt, events) == []


def test_a_log_whose_first_parent_is_absent_is_blind_to_all_before_it():
    events = read(user("Go", uuid="b", parentUuid="a"), says("Done."))
    assert [(spot.about, spot.warn) for spot in only(BlindSpot, events)] == [(None, False)]


def test_a_stream_of_the_result_alone_has_its_message():
    (said,) = read({"type": "result", "subtype": "success", "session_id": "s", "result": "Done."})
    assert isinstance(said, Message)


STARTED = (bash("1", "pytest"), result("1", "Command running in background with ID: b7"))
FILE = "/tmp/x/tasks/b7.output"


def test_polls_of_a_background_command_add_up():
    ended = "<status>failed</status><exit_code>2</exit_code><stdout>\ntwo\n</stdout>"
    events = read(
        *STARTED,
        calls("2", "BashOutput", {"bash_id": "b7"}),
        result("2", "<status>running</status><stdout>\none\n</stdout>"),
        calls("3", "BashOutput", {"bash_id": "b7"}),
        result("3", ended),
    )
    assert [(c.id, c.output, c.exit_code) for c in events] == [
        ("1", "", None),
        ("1", "one\n", None),
        ("1", "one\ntwo\n", 2),
    ]


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (
            calls("2", "TaskOutput", {"task_id": "b7"}),
            "<status>completed</status><output>\n3 passed</output>",
        ),
        (calls("2", "Read", {"file_path": FILE}), "1\t3 passed\n2\t[exited with code 0]"),
        (bash("2", f"sleep 5; tail -2 {FILE}"), "3 passed\n[exited with code 0]"),
    ],
)
def test_later_output_belongs_to_the_background_command_alone(call, text):
    (ran,) = (c for c in only(Command, read(*STARTED, call, result("2", text))) if c.output)
    assert (ran.id, ran.output, ran.exit_code, ran.progress) == ("1", "3 passed", 0, "done")


def test_a_killed_background_command_is_interrupted():
    events = read(*STARTED, calls("2", "KillShell", {"shell_id": "b7"}), result("2", "Killed"))
    assert events[-1].progress == "interrupted"
