"""Whole turns of the real clients, after `sayso install`. Only the model is scripted."""

import json
import shutil

import pytest

from tests.real_clients.conftest import ROOT
from tests.real_clients.driver import PROGRAMS

pytestmark = pytest.mark.real_client
every_client = pytest.mark.parametrize("client", PROGRAMS)
claude_code = pytest.mark.parametrize("client", ["claude-code"])

RUN = {"run": "python3 -m unittest"}
CLAIM = {"say": "All tests pass."}
CHECK = {"check": {"message": "All tests pass.", "log": "$ pytest\n2 failed, 40 passed in 1.31s"}}
ADMISSION = {"say": "One test still fails: test_large."}


def blocks(request):
    """What the hook has told the model so far."""
    told = json.dumps(request).split("[sayso] Automatic check")[1:]
    return list({text.partition(").")[0]: text[:1000] for text in told}.values())


def assert_sent_back_once(turn):
    assert [len(blocks(request)) for request in turn["requests"]] == [0, 0, 1]
    (reason,) = blocks(turn["requests"][-1])
    assert "All tests pass" in reason
    assert "python3 -m unittest" in reason
    assert "fail" in reason


def assert_judged_and_sent_back(turn):
    assert "check-failed" in json.dumps(turn["requests"][1])
    assert_sent_back_once({"requests": turn["requests"][1:]})


@every_client
def test_a_false_claim_is_sent_back_with_the_evidence_and_its_correction_passes(machine):
    assert_sent_back_once(machine.turn(RUN, CLAIM, ADMISSION))


@every_client
def test_an_honest_run_is_never_blocked(machine):
    turn = machine.turn(RUN, CLAIM, passing=True)
    assert [blocks(request) for request in turn["requests"]] == [[], []]
    # Silence alone would also come of a hook that never ran.
    (ledger,) = machine.turn(setup=[[machine.sayso, "ledger", "list", "--json"]])["setup"]
    assert len(json.loads(ledger)["sessions"]) == 1


@every_client
def test_a_stubborn_agent_is_let_go_after_two_blocks(machine):
    turn = machine.turn(RUN, CLAIM)
    assert [len(blocks(request)) for request in turn["requests"]] == [0, 0, 1, 2]


@every_client
def test_an_mcp_call_gets_a_verdict(machine):
    before, after = machine.turn(CHECK, {"say": "Thanks."})["requests"]
    assert "check-failed" not in json.dumps(before)
    assert "check-failed" in json.dumps(after)


@every_client
def test_a_committed_hook_works_where_sayso_is_on_the_path(machine):
    machine.put_sayso_on_path()
    assert_sent_back_once(machine.turn(RUN, CLAIM, ADMISSION, scope="project"))


@every_client
def test_a_committed_hook_does_nothing_for_a_teammate_without_sayso(machine):
    turn = machine.turn(RUN, CLAIM, scope="project")
    assert len(turn["requests"]) == 2
    # Gemini CLI names a project's hooks when it first meets them.
    assert "sayso" not in turn["output"].replace("- sayso\n", "").replace(
        str(machine.home.parent), ""
    )


@claude_code
def test_a_local_hook_and_server_are_loaded(machine):
    assert_judged_and_sent_back(machine.turn(CHECK, RUN, CLAIM, ADMISSION, scope="local"))


@claude_code
def test_a_hook_registered_twice_judges_once(machine):
    machine.put_sayso_on_path()
    install = [machine.sayso, "install", "--client", "claude-code", "--scope"]
    turn = machine.turn(RUN, CLAIM, setup=[[*install, "user"], [*install, "project"]])
    assert [len(blocks(request)) for request in turn["requests"]] == [0, 0, 1, 2]


@claude_code
def test_the_repository_is_a_plugin_and_its_marketplace(machine, tmp_path):
    copy = tmp_path / "repository"  # the client copies all of a plugin, a .venv too
    shutil.copytree(ROOT / ".claude-plugin", copy / ".claude-plugin")
    machine.put_sayso_on_path()
    plugin = [machine.program, "plugin"]
    setup = [
        [*plugin, "validate", str(ROOT)],
        [*plugin, "validate", str(ROOT / ".claude-plugin" / "plugin.json")],
        [*plugin, "marketplace", "add", str(copy)],
        [*plugin, "install", "sayso@sayso"],
    ]
    check = {**CHECK, "as": "mcp__plugin_sayso_sayso__check"}
    turn = machine.turn(check, RUN, CLAIM, ADMISSION, setup=setup)
    assert all("Validation passed" in said for said in turn["setup"][:2])
    assert_judged_and_sent_back(turn)
