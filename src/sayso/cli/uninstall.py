"""`sayso uninstall`."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from sayso.cli.install import client_option, dry_run_option, say, scope_option, setup_for
from sayso.cli.output import FAILED, complain
from sayso.model.errors import InputError, UsageError
from sayso.model.settings import DEFAULTS
from sayso.settings.home import sayso_home

if TYPE_CHECKING:
    from sayso.clients.install.places import Client, Scope


@click.command(short_help="Take out what install registered.")
@client_option
@scope_option
@click.option("--purge", is_flag=True, help="Also delete the ledger, the keys and all other data.")
@dry_run_option
@click.pass_context
def uninstall(
    ctx: click.Context, names: tuple[str, ...], scope: "Scope", purge: bool, dry_run: bool
) -> None:
    """Take sayso's hook and MCP server out of the agents' settings, and nothing else."""
    from sayso.clients.install.changes import unregister
    from sayso.clients.install.places import CLIENTS

    if purge and names:
        raise UsageError("--purge deletes the data of all clients, so it takes no --client")
    setup = setup_for(scope, DEFAULTS)  # broken settings must not keep anyone from leaving
    clients = [client for client in CLIENTS.values() if not names or client.name in names]
    removed = failed = False
    for client in clients:
        for entry in reversed(client.entries(setup)):  # two may share a file
            try:
                if unregister(entry, dry_run=dry_run):
                    removed = True
                    verb = "would be removed" if dry_run else "removed"
                    say(f"{client.name}: {entry.what} {verb} from {entry.path}")
            except InputError as error:
                failed = True
                complain(f"{error}; it is left as it was")
    if not removed and not failed:
        say(f"Nothing is registered in the {scope} scope.")
    _mention_other_scopes(clients, scope)
    if failed and purge:
        complain("the data is kept until that is mended")
    if failed:
        ctx.exit(FAILED)
    if purge:
        _purge(dry_run)


def _mention_other_scopes(clients: list["Client"], scope: "Scope") -> None:
    from sayso.clients.install.changes import state
    from sayso.clients.install.setups import setups

    for other, setup in setups().items():
        entries = (entry for client in clients for entry in client.entries(setup))
        with suppress(InputError):
            if other != scope and any(state(entry) != "absent" for entry in entries):
                say(f"It is still registered in the {other} scope: use --scope {other}.")


def _purge(dry_run: bool) -> None:
    from sayso.clients.install.purge import purge

    home = sayso_home()
    count = purge(home, dry_run=dry_run)
    verb = "Would delete" if dry_run else "Deleted"
    say(f"{verb} {count} file{'s' * (count != 1)} of sayso's data in {home}.")
