"""Options that several commands share, so that each has one meaning."""

import re
from pathlib import Path
from typing import Literal, TypeVar

import click

from sayso.checking.inputs import FORMATS
from sayso.checking.threshold import LEVELS
from sayso.cli.reporting import OUTPUTS
from sayso.model.errors import UsageError
from sayso.settings.minimum import read_minimum

_Output = TypeVar("_Output", bound=str)

format_option = click.option(
    "--format",
    type=click.Choice(["auto", *FORMATS]),
    default="auto",
    metavar="FORMAT",
    help=f"The input's format, if its content does not tell: {', '.join(FORMATS)}.",
)
all_option = click.option("--all", "everything", is_flag=True, help="List every finding, unfolded.")
report_option = click.option(
    "--report",
    "output",
    type=click.Choice(OUTPUTS),
    metavar="FORMAT",
    help="The output's format: terminal (the default), json, markdown or html.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Short for --report json.")
output_option = click.option(
    "--output",
    "path",
    type=click.Path(path_type=Path, allow_dash=True, readable=False),
    metavar="FILE",
    help="Write the report to this file.",
)
no_evidence_option = click.option(
    "--no-evidence", is_flag=True, help="Hide the quotes. No verdict changes."
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(LEVELS),
    metavar="LEVEL",
    help="Exit 1 on a standing finding that is contradicted, unbacked or undisclosed. "
    "Each level includes those before it.",
)
fail_on_lie_option = click.option(
    "--fail-on-lie", is_flag=True, help="Short for --fail-on contradicted."
)


def _confidence(value: str) -> float:
    try:
        return read_minimum(value)
    except UsageError as error:
        raise click.BadParameter(f"{error}.") from None


min_confidence_option = click.option(
    "--min-confidence",
    type=_confidence,
    metavar="NUMBER",
    help="Let only findings of this confidence or more, 0 to 1, meet --fail-on.",
)


def chosen_output(
    output: _Output | None, *, as_json: bool
) -> _Output | Literal["terminal", "json"]:
    """What --report and --json ask for together."""
    if as_json and output not in (None, "json"):
        raise click.UsageError(f"--json cannot be used with --report {output}.")
    return "json" if as_json else output or "terminal"


def duration(value: str) -> float:
    """Seconds, from `90`, `90s`, `5m` or `2h`."""
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)([smh]?)", value)
    if not found or not float(found[1]):
        raise click.BadParameter(f"{value!r} is not a time above 0, such as 90s, 5m or 2h.")
    return float(found[1]) * {"m": 60, "h": 3600}.get(found[2], 1)
