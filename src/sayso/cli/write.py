"""`sayso write`."""

import sys

import click

from sayso.cli import completion
from sayso.cli.output import complain
from sayso.cli.witnessing import agent_option, announce, recording, sandbox_option, session_option
from sayso.model.errors import InputError


@click.command(short_help="Write a file and sign a receipt for it.")
@click.argument("path", shell_complete=completion.files)
@agent_option
@session_option
@sandbox_option
@click.pass_context
def write(
    ctx: click.Context, path: str, agent: str | None, session: str | None, sandbox: bool
) -> None:
    """Write standard input to PATH, whole or not at all, and record a signed receipt.

    Exits 1 if the file could not be written, and 125 for a refusal.
    """
    with recording(agent, session, sandbox) as recorder:
        if sys.stdin is None:
            raise InputError("-", "standard input is closed")
        receipt = recorder.write(path, sys.stdin.buffer.read())
    if not receipt.ok:
        complain(f"cannot write {path}: {receipt.output}")
    announce(receipt)
    ctx.exit(receipt.exit_code)
