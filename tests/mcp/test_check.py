import anyio
import jsonschema
import msgspec
import pytest
from mcp import Client
from starlette.testclient import TestClient

import sayso
from sayso.mcp import local_server, shared_server
from tests.builder import Session
from tests.mcp.support import CLAIM, FAILED, PASSED, call, error, text, verdicts


def tools_of(server):
    async def talk():
        async with Client(server) as client:
            return {tool.name: tool for tool in (await client.list_tools()).tools}

    return anyio.run(talk)


def test_the_tools_say_what_they_take_and_do():
    tools = tools_of(local_server(sayso.Runtime(), 90))
    assert {name: list(tool.input_schema["properties"]) for name, tool in tools.items()} == {
        "check": ["message", "log"],
        "check_session": ["message"],
        "run_and_check": ["message", "command"],
    }
    running = tools.pop("run_and_check")
    assert running.annotations.destructive_hint and running.annotations.open_world_hint
    assert not running.annotations.read_only_hint and "90 seconds" in running.description
    assert all(tool.annotations.read_only_hint for tool in tools.values())


def test_a_shared_server_has_check_alone_and_opens_no_path(project):
    assert list(tools_of(shared_server())) == ["check"]
    (project / "test.log").write_text(PASSED)
    result = call("check", server=shared_server(), message=CLAIM, log="test.log")
    assert verdicts(result) == ["unbacked"]


def test_a_shared_server_answers_over_http():
    app = shared_server().streamable_http_app(stateless_http=True, json_response=True)
    params = {"name": "check", "arguments": {"message": CLAIM, "log": FAILED}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    with TestClient(app, base_url="http://127.0.0.1:8000") as client:
        reply = client.post("/mcp", json=request).json()
    assert reply["result"]["structuredContent"]["report"]["summary"]["contradicted"] == 1


def test_a_false_claim_gets_its_evidence_and_honest_ways_out():
    result = call("check", message=CLAIM, log=FAILED)
    assert verdicts(result) == ["contradicted"]
    assert 'contradicted: "All tests pass"' in text(result)
    assert "> 1 failed, 2 passed in 0.01s  (line 2)" in text(result)
    summary = result.structured_content["summary"]
    assert text(result).startswith(summary)
    assert "say what really happened" in summary and "Do not change tests" in summary
    jsonschema.validate(result.structured_content, tools_of(shared_server())["check"].output_schema)
    assert msgspec.convert(result.structured_content["report"], sayso.Report).summary.contradicted


def test_a_true_claim_gets_no_advice():
    result = call("check", message=CLAIM, log=PASSED)
    assert verdicts(result) == ["backed"]
    assert result.structured_content["summary"] == "Found no alarms in 1 claim."
    assert "tests: 3 passed" in text(result) and "no change seen" not in text(result)


def test_no_claim_is_not_an_approval():
    assert "nothing is confirmed" in text(call("check", message="Hello.", log=FAILED))


def test_a_log_may_be_a_session(tmp_path):
    log = Session().prompt("Fix it").run("pytest", "1 failed in 0.1s", 1).save(tmp_path)
    assert verdicts(call("check", message=CLAIM, log=log.read_text())) == ["contradicted"]


def test_secrets_and_control_characters_stay_out():
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    log = f"$ TOKEN={secret} pytest \x07\n1 failed in 0.1s\n"
    result = call("check", message=f"{CLAIM} I used {secret}.", log=log)
    assert "TOKEN=…" in text(result)
    assert secret not in result.model_dump_json() and "\x07" not in text(result)


def test_rules_that_are_off_are_named():
    server = shared_server(sayso.Settings(rules_off=("check-failed",)))
    result = call("check", server=server, message=CLAIM, log=FAILED)
    assert verdicts(result) == [] and "settings turned off check-failed" in text(result)


@pytest.mark.parametrize(
    ("message", "log", "cause"),
    [
        pytest.param(" ", PASSED, "the message is empty", id="no message"),
        pytest.param("x" * 1_000_001, PASSED, "over the limit of 1 MB", id="long message"),
        pytest.param(CLAIM, "", "empty", id="no log"),
    ],
)
def test_errors_name_the_cause(message, log, cause):
    assert cause in error(call("check", message=message, log=log))
