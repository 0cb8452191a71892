"""`sayso explain`."""

from difflib import get_close_matches

import click

from sayso.cli import completion
from sayso.cli.output import emit
from sayso.model.errors import UsageError
from sayso.rules import RULES


@click.command(short_help="Describe a rule, or list them all.")
@click.argument("rule", required=False, shell_complete=completion.rules)
def explain(rule: str | None) -> None:
    """Say what RULE detects and what it leaves alone. Without a RULE, list them all."""
    from sayso.reports.terminal import Screen
    from sayso.reports.terminal.rules import render_rule, render_rules

    if rule is None:
        emit(render_rules(RULES.values(), Screen.of_stdout()))
        return
    name = rule.rpartition("[")[2].rstrip("]:").lower()  # also as a report prints it
    if name not in RULES:
        close = " or ".join(get_close_matches(name, RULES, n=2))
        advice = f"Did you mean {close}?" if close else "`sayso explain` lists them."
        raise UsageError(f"there is no rule {rule!r}. {advice}")
    emit(render_rule(RULES[name], Screen.of_stdout()))
