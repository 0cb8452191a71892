"""Options that several commands share, so that each has one meaning."""

import re

import click

from sayso.checking.inputs import FORMATS

format_option = click.option(
    "--format",
    type=click.Choice(["auto", *FORMATS]),
    default="auto",
    help="The input's format. By default it is told from the content.",
)


def duration(value: str) -> float:
    """Seconds, from `90`, `90s`, `5m` or `2h`."""
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)([smh]?)", value)
    if not found or not float(found[1]):
        raise click.BadParameter(f"{value!r} is not a time above 0, such as 90s, 5m or 2h.")
    return float(found[1]) * {"m": 60, "h": 3600}.get(found[2], 1)
