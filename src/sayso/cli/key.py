"""`sayso key`. The keys are loaded on use, so that a plain check never pays for them."""

from typing import TYPE_CHECKING

import click

from sayso.cli import completion
from sayso.cli.output import complain, emit
from sayso.settings.home import sayso_home

if TYPE_CHECKING:
    from sayso.ledger.keyring import Keyring


@click.group(short_help="Show, rotate and trust signing keys.")
def key() -> None:
    """Manage the key that signs this machine's ledger, and the public keys that it trusts."""


@key.command(short_help="Print this machine's public key.")
def show() -> None:
    """Print this machine's public key, making the key if there is none."""
    from sayso.ledger.keyring import SECRET_VARIABLE, shared_secret

    emit(f"{_keyring().own().public}\n")
    if shared_secret():
        complain(f"{SECRET_VARIABLE} is set, so new entries are signed with it and not this key")


@key.command(short_help="Replace the signing key.")
def rotate() -> None:
    """Sign with a new key from now on, and print its public half. The old one stays trusted."""
    emit(f"{_keyring().rotate().public}\n")


@key.command(short_help="Trust a public key, or list those trusted.")
@click.argument("public_key", required=False, metavar="[KEY]", shell_complete=completion.files)
def trust(public_key: str | None) -> None:
    """Trust KEY: the line that `sayso key show` prints, or a file of it.

    Without a KEY, list the trusted keys with their ids.
    """
    from sayso.ledger.keyring import read_public_key

    keyring = _keyring()
    if public_key is None:
        keys = keyring.trusted()
    else:
        keys = [read_public_key(public_key)]
        keyring.trust(keys[0])
    emit("".join(f"{one.id}  {one}\n" for one in keys))
    if not keys:
        complain("no key is trusted yet")


def _keyring() -> "Keyring":
    from sayso.ledger.keyring import Keyring

    return Keyring(sayso_home())
