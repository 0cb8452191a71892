"""The command line. Each command is a module here, and has no verdict logic of its own."""

from importlib import import_module

import click

from sayso import __version__
from sayso.cli.output import FAILED, INTERRUPTED, complain
from sayso.model.errors import SaysoError

# Each is a function in the module of the same name, which is loaded only when it is asked for.
COMMANDS = (
    "api-key",
    "audit",
    "check",
    "dismiss",
    "doctor",
    "explain",
    "hook",
    "install",
    "key",
    "ledger",
    "live",
    "mcp",
    "parse",
    "pr",
    "push",
    "run",
    "serve",
    "sessions",
    "trust",
    "uninstall",
    "verify-evidence",
    "write",
)


def _load(name: str) -> click.Command:
    name = name.replace("-", "_")
    command: click.Command = getattr(import_module(f"sayso.cli.{name}"), name)
    return command


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a misspelt name, click suggests the nearest of those that are loaded.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(_load(name))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SaysoError as error:
            complain(str(error))
            ctx.exit(FAILED)
        except KeyboardInterrupt:  # click would exit 1, which here means that a claim failed
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Group,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="sayso %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Check what a coding agent says it did against the record of what it did.

    Without a command, check the newest session of the current project.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(_load("check"))
