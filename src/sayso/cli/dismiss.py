"""`sayso dismiss`."""

import re

import click

from sayso.cli.output import emit
from sayso.reports.plain import printable


@click.command(short_help="Record that a finding is wrong.")
@click.argument("finding", metavar="ID")
def dismiss(finding: str) -> None:
    """Record that the finding with this id is wrong.

    It stops blocking the agent, and no longer counts against its trust.
    """
    finding = finding.lower()
    if not re.fullmatch("[0-9a-f]{10}", finding):
        raise click.UsageError("A finding's id is 10 hexadecimal digits.")

    from sayso.ledger import Ledger, dismissals

    with Ledger.open() as ledger:
        agents = dismissals.dismiss(ledger, finding)
    trust = f" It no longer counts against {', '.join(agents)}." if agents else ""
    emit(printable(f"Dismissed {finding}.{trust}") + "\n")
