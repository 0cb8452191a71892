import os
import subprocess
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.builder import Session
from tests.mcp.support import CLAIM, FAILED, error, verdicts
from tests.waiting import PATIENCE
from tests.witness.support import lie


@pytest.mark.slow
def test_the_official_client_calls_every_tool(runner, home, project):
    log = Session(str(project)).prompt("Fix it").run("pytest", "3 passed in 0.1s")
    log.save(home / ".codex/sessions", "codex").rename(home / ".codex/sessions/rollout-t1.jsonl")
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "sayso", "mcp", "--agent", "bot"], env=dict(os.environ)
    )
    # On the protocol's streams, `cat` would never end and the echo would answer the call.
    command = """cat; echo '{"jsonrpc":"2.0","id":2,"result":{}}'; pytest"""

    async def talk():
        async with Client(server, read_timeout_seconds=PATIENCE) as client:

            async def call(tool, meta=None, **arguments):
                return await client.call_tool(tool, {"message": CLAIM, **arguments}, meta=meta)

            assert verdicts(await call("run_and_check", command=command)) == ["backed"]
            assert verdicts(await call("check", log=FAILED)) == ["contradicted"]
            assert verdicts(await call("check_session", {"threadId": "t1"})) == ["backed"]
            lie(6)
            assert "bot is supervised" in error(await call("run_and_check", command="pytest"))

    anyio.run(talk)


@pytest.mark.slow
@pytest.mark.parametrize(("client", "named"), [("bot", {}), ("codex", {"SAYSO_AGENT": "bot"})])
def test_a_client_has_the_identity_that_the_hook_gives_it(client, named, project):
    lie(6)
    words = ["-m", "sayso", "mcp", "--client", client]
    server = StdioServerParameters(command=sys.executable, args=words, env=os.environ | named)

    async def talk():
        async with Client(server, read_timeout_seconds=PATIENCE) as caller:
            return await caller.call_tool("run_and_check", {"message": CLAIM, "command": "true"})

    assert "bot is supervised" in error(anyio.run(talk))


def test_without_the_extra_one_line_says_how_to_get_it():
    program = "import sys; sys.modules['mcp'] = None; from sayso.__main__ import main; main()"
    ended = subprocess.run([sys.executable, "-c", program, "mcp"], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (2, "")
    advice = "uv tool install '.[mcp,cluster,llm,web]' in sayso's checkout"
    assert ended.stderr == f"sayso: the MCP server needs an extra: {advice}\n"
