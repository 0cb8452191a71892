"""`sayso ledger`. The store is loaded on use, so that a plain check never pays for it."""

import json
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from sayso.cli import completion
from sayso.cli.output import MET, complain, emit
from sayso.cli.tables import listing, table
from sayso.model.errors import UsageError
from sayso.model.ledger import Entry, Verification
from sayso.model.plural import count
from sayso.reports.plain import printable

if TYPE_CHECKING:
    from sayso.ledger import Ledger

_BLANK: tuple[object, ...] = (None, "", [])
_GIST = 80  # characters
_TELLING = (
    "kind", "granted", "exit_code", "argv", "path", "target", "findings", "undisclosed", "by",
    "reason",
)  # fmt: skip

_session = click.option(
    "--session",
    "--session-id",
    required=True,
    metavar="ID",
    shell_complete=completion.recorded,
    help="Its whole id, as `sayso ledger list` shows it.",
)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group(short_help="List, show, export and prune the ledger.")
def ledger() -> None:
    """Read this machine's signed record of receipts, verdicts, violations and approvals."""


@ledger.command("list", short_help="List the sessions.")
@_json
def list_sessions(as_json: bool) -> None:
    """List the sessions, the latest first. It verifies nothing."""
    with _open() as store:
        sessions = store.sessions()
    if as_json:
        emit(listing("sessions", sessions))
    elif sessions:
        rows = ((s.session, s.entries, _short(s.last), ", ".join(s.agents)) for s in sessions)
        emit(table(("SESSION", "ENTRIES", "LAST (UTC)", "AGENTS"), rows))
    else:
        complain("the ledger is empty")


@ledger.command(short_help="Show a session's entries.")
@_session
@_json
def show(session: str, as_json: bool) -> None:
    """Show a session's entries. If its chain is broken, stop there and exit 1."""
    entries: list[Entry] = []
    with _open() as store:
        result = store.verify(session, each=entries.append)
    if result.status == "absent":
        raise UsageError(f"there is no session {session!r} in the ledger")
    if as_json:
        emit(listing("entries", entries))
    else:
        rows = ((e.sequence, _short(e.time), e.kind, e.agent, _gist(e)) for e in entries)
        emit(table(("ENTRY", "TIME (UTC)", "KIND", "AGENT", "WHAT"), rows))
    _require(result)


@ledger.command(short_help="Print a session for verifying elsewhere.")
@_session
def export(session: str) -> None:
    """Print a session as JSON Lines that end in a checkpoint.

    A broken chain is printed as it is, and the exit status is 1.
    """
    with _open() as store:
        for line in store.export(session):
            if not emit(f"{line if line.isprintable() else printable(line)}\n", "utf-8"):
                break
        _require(store.verify(session))


@ledger.command(short_help="Delete old sessions.")
@click.option(
    "--before",
    required=True,
    type=click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%S%z"]),
    metavar="DATE",
    help="Such as 2026-01-31, in local time.",
)
def prune(before: datetime) -> None:
    """Delete each session whose last entry is older than DATE. Trust stays as it was."""
    try:
        before = before.astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"--before {before.date()} is out of range") from None
    pruned = []
    with _open() as store:
        empty = not store.sessions()
    if not empty:  # pruning nothing should not make a ledger
        with _open(read_only=False) as store:
            pruned = store.prune(before)
    emit(f"pruned {count(len(pruned), 'session')}\n")


def _open(*, read_only: bool = True) -> "AbstractContextManager[Ledger]":
    from sayso.ledger import Ledger

    return Ledger.open(read_only=read_only)


def _require(result: Verification) -> None:
    if not result.verified:
        complain(f"session {result.session!r} does not verify: {result.reason}")
        raise click.exceptions.Exit(MET)


def _short(time: str) -> str:
    return time[:19].replace("T", " ")


def _gist(entry: Entry) -> str:
    """One line of the payload, with the fields that say most first."""
    telling = {
        name: entry.payload[name] for name in _TELLING if entry.payload.get(name) not in _BLANK
    }
    text = " ".join(f"{name}={_brief(value)}" for name, value in (telling or entry.payload).items())
    return text if len(text) <= _GIST else text[: _GIST - 1] + "…"


def _brief(value: object) -> str:
    if isinstance(value, list):
        items = (v.get("rule", v) if isinstance(v, dict) else v for v in value)
        return f"[{' '.join(map(_brief, items))}]"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
