"""The MCP door. It needs the `mcp` extra."""

from sayso.mcp.server import local_server, shared_server

__all__ = ["local_server", "shared_server"]
