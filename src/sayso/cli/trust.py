"""`sayso trust`."""

import click

import sayso
from sayso.cli.output import complain, emit
from sayso.cli.tables import listing, table


@click.command(short_help="Show how far each agent is trusted, or reset one.")
@click.option("--agent", metavar="NAME", help="Only this agent.")
@click.option("--reset", is_flag=True, help="Give that agent a fresh start. This is recorded.")
@click.option("--reason", default="", metavar="TEXT", help="With --reset, why.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def trust(agent: str | None, reset: bool, reason: str, as_json: bool) -> None:
    """Show each agent's level, its count of unsupported claims in a row, and why."""
    if reset and agent is None:
        raise click.UsageError("--reset needs --agent.")
    if reason and not reset:
        raise click.UsageError("--reason needs --reset.")
    if agent is None:
        standings = sayso.trust()
    else:
        standings = (sayso.reset_trust(agent, reason),) if reset else sayso.trust(agent)
    if as_json:
        emit(listing("agents", standings))
    elif standings:
        rows = (
            (one.agent, f"{one.level:g}", one.count, "yes" if one.supervised else "no", one.why)
            for one in standings
        )
        emit(table(("AGENT", "LEVEL", "COUNT", "SUPERVISED", "WHY"), rows))
    else:
        complain("no agent has a record yet: `sayso check --record --agent NAME` starts one")
