"""`sayso mcp`."""

import click

from sayso.checking.settings import settings_for
from sayso.cli.options import duration
from sayso.cli.witnessing import agent_option, sandbox_option
from sayso.model.errors import UsageError


@click.command(short_help="Serve sayso's checks to an agent over MCP.")
@agent_option
@click.option(
    "--timeout",
    type=duration,
    metavar="TIME",
    default="5m",
    show_default=True,
    help="Stop a command after this long.",
)
@sandbox_option
def mcp(agent: str | None, timeout: float, sandbox: bool) -> None:
    """Serve check, check_session and run_and_check on standard input and output.

    The options apply to the commands of run_and_check.
    """
    from sayso.witness import Runtime

    try:
        from sayso.mcp import local_server
    except ImportError as error:  # also where an older SDK is installed
        if (error.name or "").partition(".")[0] not in ("mcp", "pydantic"):
            raise
        advice = "uv tool install '.[mcp]' in sayso's checkout"
        raise UsageError(f"the MCP server needs an extra: {advice}") from None
    local_server(Runtime(agent=agent, sandbox=sandbox), timeout, settings_for()).run()
