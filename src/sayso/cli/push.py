"""`sayso push`."""

import base64
import gzip
import json
import time
from pathlib import Path

import click

from sayso.checking.uploads import Upload, uploads_of
from sayso.cli.output import FAILED, complain, emit
from sayso.http import Client, Reply
from sayso.http.team import complaint, team_client
from sayso.model.errors import InputError, SaysoError
from sayso.reports.plain import printable
from sayso.sources.projects import project_of

_TRIES = 5
_LONGEST_PAUSE = 60  # seconds: the server's window


@click.command(short_help="Upload projects' sessions to a team's server.")
@click.argument(
    "projects",
    nargs=-1,
    required=True,
    metavar="PROJECT...",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "--server", metavar="URL", envvar="SAYSO_SERVER", help="The server.  [default: SAYSO_SERVER]"
)
@click.option("--agent", default="", metavar="NAME", help="Move this agent's trust on the server.")
@click.option("--dry-run", is_flag=True, help="List what would be sent, and send nothing.")
@click.pass_context
def push(
    ctx: click.Context, projects: tuple[Path, ...], server: str | None, agent: str, dry_run: bool
) -> None:
    """Upload the sessions of each PROJECT folder, masked, for the server to judge.

    The API key comes from SAYSO_API_KEY. It is safe to repeat. Exit 2 if anything was refused.
    """
    if not (server or dry_run):
        raise click.UsageError("Name the server, with --server URL or SAYSO_SERVER.")
    client = team_client(server) if server and not dry_run else None
    seen, failed = set(), False
    for upload in (one for folder in projects for one in uploads_of(project_of(folder))):
        if upload in seen:
            continue
        seen.add(upload)
        try:
            emit(printable(f"{upload.session}  {_push(upload, client, agent)}") + "\n")
        except InputError as error:
            complain(f"{upload.session}: {error.reason}")
            failed = True
    if not seen:
        complain("no sessions found")
    ctx.exit(FAILED if failed else 0)


def _push(upload: Upload, client: Client | None, agent: str) -> str:
    """What came of it. Raises InputError for this session, and SaysoError if all would fail."""
    if upload.path and not upload.path.exists():
        return "skipped: its client keeps it in a database, and not in a log"
    log, subagents = upload.logs()
    if client is None:
        parts = [f"{upload.path} ({len(log):,} bytes)"] if upload.path else []
        if subagents:
            size = sum(len(text.encode(errors="replace")) for text in subagents.values())
            parts.append(f"its subagents' logs ({size:,} bytes)")
        return "would send " + " and ".join(parts + ["its ledger export"] * bool(upload.export))
    file = base64.b64encode(gzip.compress(log, 6)).decode() if log else ""
    name = upload.path.name if upload.path else ""
    sent: dict[str, object] = {"file": file, "name": name, "agent": agent, "subagents": subagents}
    reply, note = _post(client, sent | {"export": upload.export}), ""
    if reply.status == 413 and subagents:
        sent["subagents"], note = {}, ", without its subagents' logs, which are over --max-size"
        reply = _post(client, sent | {"export": upload.export})
    if reply.status == 403 and upload.export:
        why = complaint(client, reply)
        if "registered key" in why:
            why += "; an admin must register what `sayso key show` prints"
        alone = f"; the log alone is {_outcome(client, _post(client, sent))}{note}" if log else ""
        raise InputError(upload.session, why + alone)
    return _outcome(client, reply) + note


def _post(client: Client, sent: dict[str, object]) -> Reply:
    headers, body = {"Content-Type": "application/json"}, json.dumps(sent).encode()
    for left in reversed(range(_TRIES)):
        reply = client.request("POST", "/api/runs", headers=headers, body=body)
        pause = reply.headers.get("retry-after", "")[:9]
        if not (left and reply.status in (429, 503) and pause.isdecimal()):
            break
        time.sleep(min(int(pause), _LONGEST_PAUSE))
    return reply


def _outcome(client: Client, reply: Reply) -> str:
    if reply.status in (409, 413, 422):
        raise InputError("", complaint(client, reply))
    if reply.status not in (200, 201):
        raise SaysoError(complaint(client, reply))
    try:
        link = f"{client.base}/runs/{json.loads(reply.body)['id']}"
    except (ValueError, LookupError, TypeError):
        raise SaysoError(f"{client.base} does not answer as a sayso server does") from None
    return f"{'saved' if reply.status == 201 else 'unchanged'} at {link}"
