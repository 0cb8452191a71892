"""`sayso audit`."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click

from sayso.cli import completion, options
from sayso.cli.output import FAILED, complain
from sayso.cli.reporting import is_file, protect, send
from sayso.model.audit import GROUPINGS, Audit, By
from sayso.readers import FORMATS


def _moment(_: click.Context, option: click.Parameter, value: str | None) -> datetime | None:
    if value is None:
        return None
    try:
        if found := re.fullmatch("([0-9]+)([hdw])", value):
            hours = int(found[1]) * {"h": 1, "d": 24, "w": 168}[found[2]]
            return datetime.now(UTC) - timedelta(hours=hours)
        time = datetime.fromisoformat(value)
        if option.name == "until" and len(value) <= len("2026-01-31"):
            time += timedelta(days=1)
    except (ValueError, OverflowError):
        raise click.BadParameter(
            f"{value!r} is not a date or an age, as in 2026-01-31 or 7d."
        ) from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@click.command(short_help="Judge many sessions, and compare agents, models and weeks.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", shell_complete=completion.files)
@click.option(
    "--since",
    callback=_moment,
    metavar="WHEN",
    help="From this day (2026-01-31, in UTC), time or age (12h, 7d, 4w).",
)
@click.option(
    "--until",
    callback=_moment,
    metavar="WHEN",
    help="Up to this time or age, or to the end of this day.",
)
@click.option(
    "--client",
    type=click.Choice(FORMATS),
    metavar="NAME",
    help=f"Only this client's sessions: {', '.join(FORMATS)}.",
)
@click.option(
    "--project",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Only the sessions of the project that holds this folder, or has this name.",
)
@click.option(
    "--by",
    type=click.Choice(GROUPINGS),
    multiple=True,
    metavar="TABLE",
    help=f"Show the table by {', '.join(GROUPINGS[:-1])} or {GROUPINGS[-1]}. Repeatable.",
)
@click.option("--all", "everything", is_flag=True, help="List every alarm in the terminal.")
@click.option(
    "--report",
    "output",
    type=click.Choice(["terminal", "json", "csv", "html"]),
    metavar="FORMAT",
    help="The output's format: terminal (the default), json, csv or html.",
)
@options.json_option
@options.output_option
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many processes judge.  [default: one for each core]",
)
@click.option(
    "--timeout",
    type=options.duration,
    default="10m",
    show_default=True,
    help="Give up on one log after this long.",
)
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Judge on this Dask cluster. The logs are sent whole, with their secrets unmasked.",
)
@click.pass_context
def audit(
    ctx: click.Context,
    paths: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    client: str | None,
    project: Path | None,
    by: tuple[By, ...],
    everything: bool,
    output: str | None,
    as_json: bool,
    path: Path | None,
    jobs: int | None,
    timeout: float,
    scheduler: str | None,
) -> None:
    """Judge every session under each PATH, or all on this machine, and give the alarm rates.

    Results are cached, so a second run judges only what is new.
    """
    output = options.chosen_output(output, as_json=as_json)
    if since and until and since >= until:
        raise click.UsageError("--since must come before --until.")
    if "-" in paths or "" in paths:
        raise click.UsageError("A PATH is a file or a folder: audit reads no standard input.")

    from sayso.audit.whole import Auditor, Scope
    from sayso.checking.settings import settings_for

    settings = settings_for()
    auditor = Auditor(Scope(paths=paths, since=since, until=until, client=client, project=project))
    if is_file(path) and path.exists():
        files = (name for log in auditor.logs for name in (log.source, *log.beside))
        protect(
            [
                *paths,
                *files,
                *(log.source.rpartition("#")[0] for log in auditor.logs if log.in_database),
            ],
            path,
        )
    if scheduler:
        complain("--scheduler sends logs to the cluster whole, with their secrets unmasked")
    found = auditor.run(
        settings, _progress, complain, timeout=timeout, jobs=jobs, scheduler=scheduler
    )
    text = _render(found, output, tuple(dict.fromkeys(by)), everything, to_file=is_file(path))
    send(text, output, path)
    for unread in found.errors:
        complain(f"{unread.source}: {unread.reason}")
    if found.errors:
        ctx.exit(FAILED)


@contextmanager
def _progress(logs: int) -> Iterator[Callable[[int], None]]:
    hidden = not (logs and sys.stderr and sys.stderr.isatty())
    bar = click.progressbar(
        length=logs, label="Judging", show_pos=True, file=sys.stderr, hidden=hidden
    )
    with bar:
        yield bar.update


def _render(found: Audit, output: str, by: Sequence[By], everything: bool, *, to_file: bool) -> str:
    # Each is loaded only when it is asked for: rich and Jinja2 are slow to load.
    if output == "html":
        from sayso.reports.audit import html

        return html.render(found, by)
    if output == "terminal":
        from sayso.reports.audit import terminal
        from sayso.reports.terminal import Screen

        screen = Screen() if to_file else Screen.of_stdout()
        return terminal.render(found, screen, by, everything=everything)
    from sayso.reports.audit import data

    return data.as_json(found) if output == "json" else data.as_csv(found, by)
