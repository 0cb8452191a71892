"""`sayso api-key`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from sayso.cli.output import complain, emit
from sayso.cli.serve import database_option, needing_web
from sayso.model.errors import UsageError
from sayso.reports.plain import printable
from sayso.settings.home import sayso_home

if TYPE_CHECKING:
    from sayso.runs.access import Access
    from sayso.runs.values import Role


@click.group("api-key", short_help="Make, list and revoke the server's API keys.")
def api_key() -> None:
    """Manage the API keys in a server's database. A running server sees a change at once."""


@api_key.command(short_help="Make a key, and print it.")
@click.argument("name")
@click.option("--role", type=click.Choice(["submit", "read", "admin"]), required=True)
@database_option
def create(name: str, role: "Role", database: str | None) -> None:
    """Make a key and print it, this once. From then on the server asks everyone for a key."""
    with _access(database) as access:
        key, secret = access.create_key(name, role)
    emit(f"{secret}\n")
    complain(f"key {key.id} has the role {role}. Keep it now: only its hash is stored")


@api_key.command("list", short_help="List the keys.")
@database_option
def list_keys(database: str | None) -> None:
    """List each key's id, role, day and name."""
    with _access(database) as access:
        keys = access.all_keys()
    for key in keys:
        role = "revoked" if key.revoked else key.role
        emit(f"{key.id}  {role:<7}  {key.created[:10]}  {printable(key.name)}\n")
    if not keys:
        complain("there are no keys")


@api_key.command(short_help="Revoke a key.")
@click.argument("id")
@database_option
def revoke(id: str, database: str | None) -> None:
    """Revoke the key with this ID, and sign out the browsers that used it."""
    with _access(database) as access:
        if not access.revoke_key(id):
            raise UsageError("no key has that id: `sayso api-key list` shows them")


@contextmanager
def _access(database: str | None) -> Iterator["Access"]:
    with needing_web():
        from sayso.runs import Store

        store = Store(sayso_home(), database)
    with closing(store):
        yield store.access
