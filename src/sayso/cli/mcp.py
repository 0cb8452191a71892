"""`sayso mcp`."""

import os

import click

from sayso.checking.settings import settings_for
from sayso.cli.options import duration
from sayso.cli.witnessing import agent_option, sandbox_option
from sayso.model.errors import UsageError
from sayso.settings.extras import how_to_get


@click.command(short_help="Serve sayso's checks to an agent over MCP.")
@agent_option
@click.option(
    "--client",
    metavar="NAME",
    help="Without --agent, take the identity that the hook gives this client.",
)
@click.option(
    "--timeout",
    type=duration,
    default="5m",
    show_default=True,
    help="Stop a command after this long.",
)
@sandbox_option
def mcp(agent: str | None, client: str | None, timeout: float, sandbox: bool) -> None:
    """Serve check, check_session and run_and_check on standard input and output.

    The options apply to the commands of run_and_check.
    """
    from sayso.witness import Runtime

    try:
        from sayso.mcp import local_server
    except ImportError as error:  # also where an older SDK is installed
        if (error.name or "").partition(".")[0] not in ("mcp", "pydantic"):
            raise
        raise UsageError(f"the MCP server needs an extra: {how_to_get('mcp')}") from None
    if client and not agent:
        agent = os.environ.get("SAYSO_AGENT") or client
    local_server(Runtime(agent=agent, sandbox=sandbox), timeout, settings_for()).run()
