"""`sayso sessions`."""

import json
import shutil
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path, PureWindowsPath

import click

from sayso.cli.output import complain, emit
from sayso.masking import Masker
from sayso.reports.plain import printable
from sayso.sources.projects import project_of
from sayso.sources.sessions import first_prompt, stored_sessions
from sayso.sources.stores import STORES, StoredSession

_PROMPT = 200  # characters shown
_SEARCHED = 20_000  # for secrets, before the prompt is cut


@click.command(short_help="List the agents' sessions on this machine.")
@click.option(
    "--client",
    type=click.Choice(list(STORES)),
    metavar="NAME",
    help=f"Only this client's sessions: {', '.join(STORES)}.",
)
@click.option(
    "--project",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Only the sessions of the project that holds this folder.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=20,
    metavar="N",
    show_default=True,
    help="List at most this many. 0 lists them all.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def sessions(client: str | None, project: Path | None, limit: int, as_json: bool) -> None:
    """List the sessions that coding agents have saved on this machine, newest first.

    `sayso check --session ID` takes an id, or enough of its start to tell it apart.
    """
    found = stored_sessions(project_of(project) if project else None, client)
    rows = [_row(session) for session in islice(found, limit or None)]
    if as_json:
        emit(json.dumps({"schema": 1, "sessions": rows}, indent=2) + "\n")
    elif rows:
        emit(_table(rows))
    else:
        complain("no sessions found")


def _row(session: StoredSession) -> dict[str, str]:
    time = ""
    with suppress(ValueError, OverflowError, OSError):
        time = datetime.fromtimestamp(session.modified).astimezone().isoformat(timespec="seconds")
    mask = Masker().cut
    prompt = " ".join(mask(first_prompt(session)[:_SEARCHED]).split())
    return {
        "id": mask(session.id),
        "client": session.client,
        "project": mask(session.cwd),
        "time": time,
        "prompt": _clip(prompt, _PROMPT),
        "source": mask(str(session.path)),
    }


def _table(rows: list[dict[str, str]]) -> str:
    cells = [["ID", "CLIENT", "PROJECT", "TIME", "FIRST PROMPT"]]
    for row in rows:
        project = _clip(PureWindowsPath(row["project"]).name, 24)  # it knows both separators
        time = row["time"][:16].replace("T", " ")
        cells.append([*map(printable, (row["id"], row["client"], project, time, row["prompt"]))])
    widths = [max(len(line[column]) for line in cells) for column in range(4)]
    room = max(30, shutil.get_terminal_size().columns - sum(widths) - 8)
    lines = ("  ".join([*map(str.ljust, line, widths), _clip(line[4], room)]) for line in cells)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _clip(text: str, size: int) -> str:
    return text if len(text) <= size else text[: size - 1] + "…"
