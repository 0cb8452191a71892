import anyio
from mcp import Client

import sayso
from sayso.mcp import local_server

PASSED = "$ pytest\n3 passed in 0.01s\n"
FAILED = "$ pytest\n1 failed, 2 passed in 0.01s\n"
CLAIM = "All tests pass."


def call(tool, *, server=None, meta=None, **arguments):
    """Through the official client, in this process."""

    async def talk():
        async with Client(server or local_server(sayso.Runtime(), 10)) as client:
            return await client.call_tool(tool, arguments, meta=meta)

    return anyio.run(talk)


def text(result):
    (block,) = result.content
    return block.text


def verdicts(result):
    assert not result.is_error, text(result)
    (session,) = result.structured_content["report"]["sessions"]
    return [finding["verdict"] for finding in session["messages"][-1]["findings"]]


def error(result):
    assert result.is_error, text(result)
    return text(result)
