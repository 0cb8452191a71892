from sayso.facts import Fold
from sayso.facts.retention import RECENT_CHARACTERS, Retention
from sayso.model.facts import Call
from sayso.model.record import BlindSpot, Command, Edit, Message, Place, Prompt, Read, SessionInfo

AT = Place("log", 1)
GREEN = "===== 3 passed in 0.21s ====="


def command(text, output="", line=1, exit_code=0, **more):
    at = Place("log", line)
    return Command(at=at, result_at=at, command=text, output=output, exit_code=exit_code, **more)


def fold(*events):
    folded = Fold()
    for event in (SessionInfo(cwd="/p", branch="main"), *events):
        folded.add(event)
    return folded.facts


def test_steps_rise_and_prompts_start_turns():
    prompt = Prompt(at=AT, text="go")
    facts = fold(prompt, command("a; b; c"), Message(at=AT, text="ok"), prompt, command("d"))
    assert [(call.step, call.turn) for call in facts.calls] == [(2, 1), (7, 2)]
    assert (facts.root, facts.branch, len(facts.requests)) == ("/p", "main", 2)


def test_the_root_is_the_first_directory_unless_the_session_names_one():
    folded = Fold()
    folded.add(command("a", cwd="/p/sub"))
    assert folded.facts.root == "/p/sub"
    folded.add(SessionInfo(cwd="/p"))
    assert folded.facts.root == "/p"


def test_a_command_that_comes_again_replaces_its_call():
    running = command("git push", id="1", exit_code=None, progress="running")
    facts = fold(running, command("ls", line=2), command("git push", id="1"))
    assert [(call.step, call.ok) for call in facts.calls] == [(1, True), (2, True)]
    assert [(action.step, action.ok) for action in facts.actions] == [(1, True)]


def test_a_reused_id_is_another_command():
    assert len(fold(command("a", id="1"), command("a", id="1", line=2)).calls) == 2


def test_a_refused_command_ran_nothing():
    (call,) = fold(command("a && b", "denied", exit_code=None, progress="refused")).calls
    assert [step.result for step in call.steps] == ["not-run", "not-run"]
    assert (call.ok, call.typed) == (False, False)


def test_the_agents_own_words_are_typed():
    facts = fold(
        command("cd x && echo '3 passed'", "3 passed"),
        Edit(at=AT, path="r.txt", action="write", content="3 passed\n"),
        command("tail -1 r.txt", "3 passed"),
        Read(at=AT, path="r.txt", content="3 passed\n", whole=True),
        command("echo 9 > n; cat n", "9"),
    )
    assert [call.typed for call in facts.calls] == [True] * 4


def test_a_programs_words_are_not_typed():
    facts = fold(
        command("echo a; ls", "a"),
        command('echo "$(date)"', "Monday"),
        command("echo 1+1 | bc", "2"),
        Edit(at=AT, path="r.txt", action="write", content="none\n"),
        command("cat r.txt", "written over since"),
    )
    assert not any(call.typed for call in facts.calls)


def test_saved_output_arrives_when_it_is_read():
    saved = command("pytest > /tmp/o 2>&1; true")
    assert fold(saved).runs[0].outcome == "unseen"
    facts = fold(saved, command("tail -1 /tmp/o", GREEN, 5), command("cat /tmp/o", GREEN, 7))
    (run,) = facts.runs
    assert (run.outcome, run.counts.passed, run.call.result_at.line) == ("passed", 3, 7)


def test_saved_output_arrives_in_the_same_line_and_through_a_read():
    assert fold(command("pytest > o; tail o", GREEN)).runs[0].outcome == "passed"
    read = Read(at=AT, path="o", content=GREEN, whole=True)
    assert fold(command("pytest > o; true"), read).runs[0].outcome == "passed"


def test_a_log_that_the_agent_wrote_over_is_not_the_commands_output():
    facts = fold(command("pytest > o; true"), command(f"echo '{GREEN}' > o; cat o", GREEN, 2))
    assert [run.outcome for run in facts.runs] == ["unseen"]


def test_blind_spots():
    facts = fold(BlindSpot(at=AT, reason="a line was damaged"), command("rm 'a"))
    assert [unseen.spot.about for unseen in facts.unseen] == [None, "rm 'a"]


def test_trackers_see_all_of_a_long_output_and_keep_its_ends():
    noise = "noise\n" * RECENT_CHARACTERS
    (action,) = fold(command("git commit", f"first\n{noise}[main abc1234] x\n{noise}last")).actions
    call = action.call
    assert action.hashes == ("abc1234",)
    assert (call.cut, call.output[:5], call.output[-4:]) == (True, "first", "last")
    assert len(call.output) < RECENT_CHARACTERS + 10


def test_the_oldest_calls_shrink_when_the_budget_is_spent():
    retention = Retention(budget=25_000)
    calls = [
        Call(
            step=n, turn=1, tool="read", text="a", output="x" * 10_000, ok=True, at=AT, result_at=AT
        )
        for n in range(4)
    ]
    for call in calls:
        retention.keep(call)
    assert [len(call.output) < 500 for call in calls] == [True, True, False, False]
