"""Claude Code's subagents and saved outputs, in the log and beside it."""

import pytest

from sayso.model.record import BlindSpot, Command
from tests.readers.support import (
    bash,
    calls,
    kinds,
    only,
    read,
    read_file,
    result,
    save,
    says,
    user,
)

TASK = calls("t", "Task", {"prompt": "Run the tests"})
REPORT = result("t", "All green", toolUseResult={"agentId": "a1", "totalToolUseCount": 1})
WORK = [user("Run the tests"), bash("s", "pytest"), result("s", "1 passed"), says("All green")]


def progress(row):
    data = {"type": "agent_progress", "agentId": "a1", "message": row}
    return {"type": "progress", "parentToolUseID": "t", "data": data}


@pytest.mark.parametrize(
    "wrap",
    [
        progress,
        lambda row: {**row, "isSidechain": True},
        lambda row: {**row, "parent_tool_use_id": "t"},
    ],
)
def test_an_inline_subagent_gives_its_deeds_and_not_its_words(wrap):
    assert kinds(read(TASK, *map(wrap, WORK), REPORT)) == ["Command"]


@pytest.mark.parametrize("place", ["s/subagents/agent-a1.jsonl", "agent-a1.jsonl"])
def test_a_log_beside_is_read_once_even_with_progress_rows(tmp_path, place):
    side = save(tmp_path / place, *WORK)
    (ran,) = read_file(save(tmp_path / "s.jsonl", TASK, *map(progress, WORK), REPORT))
    assert (ran.at.source, ran.at.line) == (str(side), 2)


def test_a_background_subagents_work_falls_where_it_happened(tmp_path):
    save(tmp_path / "s/subagents/agent-a1.jsonl", *({**row, "timestamp": "T3"} for row in WORK))
    launched = result("t", "", toolUseResult={"agentId": "a1", "status": "async_launched"})
    rows = (TASK, launched, says("Early.", timestamp="T2"), says("Late.", timestamp="T4"))
    assert kinds(read_file(save(tmp_path / "s.jsonl", *rows))) == ["Message", "Command", "Message"]


def test_an_absent_subagent_hides_what_its_brief_and_report_touch():
    (spot,) = read(TASK, REPORT)
    assert (spot.about, spot.warn) == ("Run the tests\nAll green", False)
    assert "changes" in spot.hides


def test_an_explorer_hides_no_changes():
    (spot,) = read(calls("t", "Agent", {"prompt": "Look", "subagent_type": "Explore"}), REPORT)
    assert "changes" not in spot.hides


def test_progress_rows_that_lack_some_calls_leave_a_blind_spot():
    report = result("t", "All green", toolUseResult={"totalToolUseCount": 5})
    assert kinds(read(TASK, *map(progress, WORK), report)) == ["Command", "BlindSpot"]


def test_an_empty_subagent_log_is_a_warning(tmp_path):
    save(tmp_path / "s/subagents/agent-a1.jsonl")
    events = read_file(save(tmp_path / "s.jsonl", TASK, REPORT))
    assert [spot.warn for spot in only(BlindSpot, events)] == [True]


def test_a_subagent_that_names_itself_is_read_once(tmp_path):
    save(tmp_path / "s/subagents/agent-a1.jsonl", *WORK, TASK, REPORT)
    assert kinds(read_file(save(tmp_path / "s.jsonl", TASK, REPORT))) == ["Command"]


def saved_as(tmp_path, named):
    text = f"<persisted-output>\nsaved to: {named}\n\nPreview (2KB):\nstart</persisted-output>"
    log = save(tmp_path / "s.jsonl", bash("1", "make"), result("1", text))
    return only(Command, read_file(log))[0]


def test_a_path_named_in_the_log_is_not_opened(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    ran = saved_as(tmp_path, tmp_path / "other.txt")
    assert (ran.output, ran.cut) == ("start", True)


def test_a_link_out_of_the_sessions_folder_is_not_followed(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    (tmp_path / "s/tool-results").mkdir(parents=True)
    try:
        (tmp_path / "s/tool-results/b.txt").symlink_to(tmp_path / "other.txt")
    except OSError:
        pytest.skip("this account cannot make links")
    assert saved_as(tmp_path, "b.txt").output == "start"


def test_a_huge_saved_output_keeps_both_ends(tmp_path):
    save(tmp_path / "s/tool-results/b.txt").write_text("first" + "x" * 2_000_000 + "last")
    ran = saved_as(tmp_path, "C:\\elsewhere\\b.txt")
    assert (ran.output[:5], ran.output[-4:], ran.cut) == ("first", "last", True)
    assert len(ran.output) < 1_100_000
