"""`sayso run`."""

from contextlib import suppress
from pathlib import Path

import click

from sayso.cli import completion
from sayso.cli.options import duration
from sayso.cli.output import complain
from sayso.cli.witnessing import agent_option, announce, recording, sandbox_option, session_option

_NOT_FOUND = 127
_NO_SHELL = "; no shell reads it, so leave out the quotes, or put `sh -c` before them"


@click.command(
    short_help="Run a command and sign a receipt for it.",
    context_settings={"allow_interspersed_args": False},
)
@click.argument(
    "command", nargs=-1, required=True, metavar="-- COMMAND...", shell_complete=completion.files
)
@agent_option
@session_option
@click.option("--timeout", type=duration, help="Stop the command after this long, as in 90s.")
@sandbox_option
@click.option(
    "--readable",
    type=click.Path(path_type=Path),
    multiple=True,
    metavar="FOLDER",
    help="With --sandbox, let the command read this folder too.",
)
@click.pass_context
def run(
    ctx: click.Context,
    command: tuple[str, ...],
    agent: str | None,
    session: str | None,
    timeout: float | None,
    sandbox: bool,
    readable: tuple[Path, ...],
) -> None:
    """Run COMMAND, pass its output through, and record a signed receipt.

    Exits as the command did, with 124 for a time-out and 125 for a refusal.
    """
    with recording(agent, session, sandbox, readable) as recorder:
        receipt, _ = recorder.run(command, timeout, attached=True)
    with suppress(OSError):  # whoever read our errors may have left
        if receipt.ending == "not-started":
            # `sayso run -- "pytest -q"` looks for one program of that name.
            quoted = len(command) == 1 and " " in command[0] and receipt.exit_code == _NOT_FOUND
            complain(receipt.output.strip() + (_NO_SHELL if quoted else ""))
        elif receipt.ending == "timed-out":
            complain(f"stopped the command after {timeout:g} s")
        announce(receipt)
    ctx.exit(receipt.exit_code)
