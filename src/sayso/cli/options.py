"""Options that several commands share, so that each has one meaning."""

import click

from sayso.checking.inputs import FORMATS

format_option = click.option(
    "--format",
    type=click.Choice(["auto", *FORMATS]),
    default="auto",
    help="The input's format. By default it is told from the content.",
)
