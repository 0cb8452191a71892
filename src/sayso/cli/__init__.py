"""The command line. Each command is a module here, and has no verdict logic of its own."""

import click

from sayso import __version__
from sayso.cli.check import check
from sayso.cli.dismiss import dismiss
from sayso.cli.doctor import doctor
from sayso.cli.explain import explain
from sayso.cli.hook import hook
from sayso.cli.install import install
from sayso.cli.key import key
from sayso.cli.ledger import ledger
from sayso.cli.mcp import mcp
from sayso.cli.output import FAILED, INTERRUPTED, complain
from sayso.cli.parse import parse
from sayso.cli.pr import pr
from sayso.cli.run import run
from sayso.cli.sessions import sessions
from sayso.cli.trust import trust
from sayso.cli.uninstall import uninstall
from sayso.cli.verify_evidence import verify_evidence
from sayso.cli.write import write
from sayso.model.errors import SaysoError


class _Group(click.Group):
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
    commands=[
        check,
        dismiss,
        doctor,
        explain,
        hook,
        install,
        key,
        ledger,
        mcp,
        parse,
        pr,
        run,
        sessions,
        trust,
        uninstall,
        verify_evidence,
        write,
    ],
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
        ctx.invoke(check)
