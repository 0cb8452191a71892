"""`sayso install`. Its parts are loaded on use, so that a plain check never pays for them."""

from typing import TYPE_CHECKING

import click

from sayso.checking.settings import settings_for
from sayso.cli.output import FAILED, complain, emit
from sayso.model.errors import InputError, UsageError
from sayso.model.settings import Settings
from sayso.reports.plain import printable

if TYPE_CHECKING:
    from sayso.clients.install.places import Client, Scope, Setup

_CLIENTS = ("claude-code", "codex", "gemini-cli", "opencode", "copilot-cli", "cursor")

client_option = click.option(
    "--client",
    "names",
    multiple=True,
    type=click.Choice(_CLIENTS),
    metavar="NAME",
    help=f"Only this client: {', '.join(_CLIENTS)}. Repeatable.",
)
scope_option = click.option(
    "--scope",
    type=click.Choice(["user", "local", "project"]),
    default="user",
    show_default=True,
    help="user: you, in every project. local: you, in this one. project: everyone, in this one.",
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Say what would change, and change nothing."
)


@click.command(short_help="Register the hook and the MCP server with your agents.")
@client_option
@scope_option
@dry_run_option
@click.pass_context
def install(ctx: click.Context, names: tuple[str, ...], scope: "Scope", dry_run: bool) -> None:
    """Register sayso's hook and MCP server with each coding agent found on this machine.

    Everything else in their settings stays as it is. `sayso uninstall` undoes it.
    """
    settings = settings_for()
    setup = setup_for(scope, settings)
    clients = _clients(names, scope)
    done = [_register(client, setup, dry_run) for client in clients]
    say("")
    for note in _notes(setup):
        say(note)
    _preview(clients, settings)
    if not all(done):
        ctx.exit(FAILED)


def setup_for(scope: "Scope", settings: Settings) -> "Setup":
    from sayso.clients.install.setups import setups

    if setup := setups(settings).get(scope):
        return setup
    raise UsageError(f"--scope {scope} needs a project, and this is your home folder")


def say(line: str) -> None:
    emit(f"{printable(line)}\n")


def _clients(names: tuple[str, ...], scope: "Scope") -> list["Client"]:
    from sayso.clients.install.places import CLIENTS

    able = {name: client for name, client in CLIENTS.items() if scope in client.scopes}
    if unable := [name for name in names if name not in able]:
        raise UsageError(f"{unable[0]} has no {scope} settings: use --scope user or project")
    chosen = [c for c in able.values() if (c.name in names if names else c.is_installed())]
    if not chosen:
        raise UsageError(f"found none of {', '.join(able)}; name one with --client")
    return chosen


def _register(client: "Client", setup: "Setup", dry_run: bool) -> bool:
    from sayso.clients.install.changes import register
    from sayso.clients.install.setups import has_mcp

    say(client.name)
    verbs = {
        "absent": "would be added to" if dry_run else "added to",
        "outdated": "would be updated in" if dry_run else "updated in",
        "current": "already in",
    }
    entries = [entry for entry in client.entries(setup) if entry.what == "hook" or has_mcp()]
    states = []
    for entry in entries:
        try:
            states.append(register(entry, dry_run=dry_run, private=setup.scope != "project"))
            say(f"  {entry.what} {verbs[states[-1]]} {entry.path}")
        except InputError as error:
            complain(f"{error}; it is left as it was, without the {entry.what}")
    if set(states) - {"current"}:
        say(f"  next: {client.next_step}")
    return len(states) == len(entries)


def _notes(setup: "Setup") -> list[str]:
    from sayso.clients.install.setups import GET_MCP, has_mcp

    notes = []
    if setup.scope == "project":
        notes.append("Commit these files. They do nothing where sayso is not on PATH.")
        notes.append("The MCP server is left to each person's own `sayso install`.")
    elif not has_mcp():
        notes.append(f"The MCP server is not registered: {GET_MCP}.")
    if setup.scope == "local":
        notes.append("Keep .claude/settings.local.json out of git: it holds this machine's path.")
    if setup.scope != "project" and "/archive-v0/" in setup.program[0]:
        notes.append("This sayso is in uv's cache, which gets cleaned: use `uv tool install`.")
    return notes


def _preview(clients: list["Client"], settings: Settings) -> None:
    from sayso.clients.install.preview import preview

    past = preview([client.name for client in clients], settings)
    if not past.turns:
        say("There are no earlier sessions to show how often the hook would block.")
        return
    count = f"{len(past.blocked)} of {past.turns} recent turn{'s' * (past.turns > 1)}"
    say(f"{count} would have been blocked, in {past.sessions} session{'s' * (past.sessions > 1)}.")
    if past.blocked:
        say(f"See one with `sayso check --session {past.blocked[0]}`.")
