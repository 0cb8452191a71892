"""The command line. Each command is a module here, and has no verdict logic of its own."""

import os
from importlib import import_module

import click

from sayso import __version__
from sayso.cli.output import FAILED, INTERRUPTED, complain
from sayso.model.errors import SaysoError
from sayso.reports.plain import printable

# Each is a function in the module of the same name, which is loaded only when it is asked for.
_SECTIONS = {
    "Checking": ("check", "pr", "audit", "sessions", "parse", "explain", "dismiss"),
    "In your agents": ("install", "doctor", "uninstall", "hook", "mcp"),
    "Signed records": ("run", "write", "verify-evidence", "ledger", "key", "trust"),
    "The web app and the server": ("serve", "api-key", "push", "live"),
}
COMMANDS = tuple(sorted(name for names in _SECTIONS.values() for name in names))


def _load(name: str) -> click.Command:
    name = name.replace("-", "_")
    command: click.Command = getattr(import_module(f"sayso.cli.{name}"), name)
    return command


def _belongs_to_check(word: str) -> bool:
    if word.startswith("--"):
        return any(word.partition("=")[0] in option.opts for option in _load("check").params)
    return os.path.isfile(word)  # noqa: PTH113 (Path raises on a name that is too long)


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a misspelt name, click suggests the nearest of those that are loaded.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(_load(name))
        return super().get_command(ctx, cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Bare `sayso` checks, so people expect it to take what `check` takes."""
        first = "" if ctx.resilient_parsing or not args else args[0]
        if first == "help":
            raise click.UsageError("For help, run `sayso --help` or `sayso COMMAND --help`.")
        if first and first not in COMMANDS and _belongs_to_check(first):
            raise click.UsageError(f"Name the command first: `sayso check {printable(first)}`.")
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(n.ljust(width), _load(n).short_help or "") for n in names])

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
    epilog="`sayso COMMAND --help` lists a command's options.",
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
