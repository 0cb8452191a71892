import pytest

import sayso
from sayso.mcp import local_server
from sayso.sources.receipts import read_receipts
from tests.mcp.support import CLAIM, call, error, text, verdicts
from tests.witness.support import lie

pytestmark = pytest.mark.usefixtures("runner")


def run(command, server=None, message=CLAIM, **more):
    return call("run_and_check", server=server, message=message, command=command, **more)


def test_a_run_has_a_receipt():
    result = run("pytest")
    assert verdicts(result) == ["backed"]
    ran = result.structured_content["run"]
    (receipt,) = read_receipts(ran["session"]).receipts
    assert (ran["receipt"], ran["exit_code"], ran["output"]) == (receipt.id, 0, receipt.output)
    assert "exited with status 0" in text(result) and "> 3 passed" in text(result)


@pytest.mark.parametrize("command", ["pytest", "pytest | tail -1", "pytest || true"])
def test_a_failure_contradicts_whatever_the_status(command):
    assert verdicts(run(f"touch broken; {command}")) == ["contradicted"]


def test_neither_an_echo_nor_an_earlier_call_backs_a_claim():
    server = local_server(sayso.Runtime(), 10)
    assert verdicts(run("pytest", server)) == ["backed"]
    assert verdicts(run("echo '3 passed in 0.01s'", server)) == ["unbacked"]


def test_the_time_limit_stops_a_command():
    result = run("sleep 30; pytest", local_server(sayso.Runtime(), 0.2))
    assert result.structured_content["run"]["ending"] == "timed-out"
    assert verdicts(result) != ["backed"] and "stopped at the time limit" in text(result)


def test_output_is_masked_and_cut_to_its_end(monkeypatch):
    secret = "a1B2c3D4e5F6g7H8i9J0"
    monkeypatch.setenv("API_TOKEN", secret)
    result = run("seq 5000; echo $API_TOKEN; pytest")
    output = result.structured_content["run"]["output"]
    assert len(output) < 4100 and output.endswith("5000\n…\n3 passed in 0.01s\n")
    assert secret not in result.model_dump_json()


def test_a_supervised_agent_is_refused_whatever_it_calls_itself(project):
    server = local_server(sayso.Runtime(agent="bot"), 10)
    assert verdicts(run("pytest", server)) == ["backed"]
    lie(6)
    refusal = error(run("touch ran", server, agent="another"))
    assert "bot is supervised" in refusal and "Tell the user" in refusal
    assert not (project / "ran").exists()


def test_a_bad_call_runs_nothing(project):
    assert "the message is empty" in error(run("touch ran", message=""))
    assert "the command is empty" in error(run(" "))
    assert not (project / "ran").exists()
