"""`sayso doctor`."""

import click

from sayso.cli.install import say
from sayso.cli.output import MET


@click.command(short_help="Check that the hook is registered and works.")
@click.pass_context
def doctor(ctx: click.Context) -> None:
    """Check each registration, send a sample through the hook, and list its recent failures.

    Exits 1 if there is a problem.
    """
    from sayso.clients.install.doctor import examine

    healthy = True
    for result in examine():
        say(f"{result.level:<8} {result.subject}: {result.text}")
        healthy = healthy and result.level != "problem"
    if not healthy:
        ctx.exit(MET)
