"""`sayso parse`."""

import click

from sayso.checking.reading import masked_record
from sayso.cli import completion
from sayso.cli.options import format_option
from sayso.cli.output import emit
from sayso.reports.plain import printable


@click.command(short_help="Show a log as it was read.")
@click.argument("log", shell_complete=completion.files)
@click.option("--all", "everything", is_flag=True, help="Show long texts and outputs whole.")
@format_option
def parse(log: str, everything: bool, format: str) -> None:
    """Show the turns, commands, results and edits in LOG, each with its line number.

    Use it when a verdict surprises you. - is standard input.
    """
    from sayso.reports.terminal import Screen
    from sayso.reports.terminal.events import render_events

    record = masked_record(log, format)
    emit(f"{printable(log)}: {record.format}\n")
    for piece in render_events(record.events, log, Screen.of_stdout(), everything=everything):
        if not emit(piece):
            break
