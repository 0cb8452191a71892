"""MCP over streamable HTTP: `check` alone, judged in the pool like every other check."""

from typing import Annotated

from fastapi import FastAPI
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolResult

from sayso import __version__
from sayso.mcp.results import Checked, result_of
from sayso.mcp.server import CHECK_DESCRIPTION, READS, Draft, Log
from sayso.model.errors import SaysoError
from sayso.web.api.checks import pasted
from sayso.web.config import Config
from sayso.web.pool import Pool
from sayso.web.replies import problem


def add_mcp(app: FastAPI, config: Config) -> StreamableHTTPSessionManager:
    """The manager must run for as long as the app does."""

    async def check(message: Draft, log: Log) -> Annotated[CallToolResult, Checked]:
        pool: Pool = app.state.pool
        try:
            job = pasted(message, log, config.max_size)
            return await pool.submit(job, lambda judged: result_of(judged.report))
        except SaysoError as error:
            raise ToolError(problem(error)[1]) from None

    server = MCPServer("sayso", version=__version__, log_level=None)
    server.add_tool(check, description=CHECK_DESCRIPTION, annotations=READS)
    inner = server.streamable_http_app(
        stateless_http=True,  # any of several processes can answer
        json_response=True,
        max_request_body_size=config.max_size,
        # `Guards` checks the host, the origin and the role.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    app.add_route("/mcp", inner, methods=["POST"], include_in_schema=False)  # type: ignore[arg-type]
    return server.session_manager
