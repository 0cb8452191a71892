"""Verifying a session, in the local ledger or in an export. Nothing is created or changed."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from sayso.chain.keys import Verifier
from sayso.chain.links import validate
from sayso.chain.walk import walk
from sayso.ledger.keyring import Keyring, read_public_key
from sayso.ledger.store import Ledger
from sayso.model.errors import EnvelopeError, UsageError
from sayso.model.ledger import Checkpoint, Entry, Verification
from sayso.settings.home import sayso_home

_Given = str | os.PathLike[str]


def verify_session(
    session: str,
    *,
    home: _Given | None = None,
    public_keys: Sequence[_Given] | None = None,
    checkpoint: str | None = None,
    each: Callable[[Entry], object] | None = None,
) -> Verification:
    """Verify a session of the local ledger. The arguments and errors are `verify_export`'s."""
    keys = _keys(public_keys, home)
    with Ledger.open(home, read_only=True) as ledger:
        pinned = _pinned(checkpoint, keys)
        return ledger.verify(session, None if public_keys is None else keys, pinned, each)


def verify_export(
    lines: Iterable[str | bytes],
    *,
    session: str = "",
    home: _Given | None = None,
    public_keys: Sequence[_Given] | None = None,
    checkpoint: str | None = None,
    each: Callable[[Entry], object] | None = None,
) -> Verification:
    """Verify an export in one pass. Whatever the lines hold, a fault in them is a result.

    Args:
        lines: With or without their line ends; an open file will do.
        session: The session that it must be of. By default any.
        home: Whose trusted keys count, by default those of `SAYSO_HOME`.
        public_keys: Trust only these instead: each the line of `sayso key show`, or a file of it.
        checkpoint: An earlier export's last line, or that whole export. The chain must hold it.
        each: Is handed each sound entry on the way. Act on them only if the result is verified.

    Raises:
        SaysoError: It could not check: a key, the pin or the ledger is unreadable, or too new.
    """
    keys = _keys(public_keys, home)
    return walk(_bare(lines), keys, session=session, pinned=_pinned(checkpoint, keys), each=each)


def _bare(lines: Iterable[str | bytes]) -> Iterator[str]:
    """Without what Windows adds in passing: a byte order mark and carriage returns."""
    for number, line in enumerate(lines):
        text = line.decode(errors="replace") if isinstance(line, bytes) else line
        text = text.removesuffix("\n").removesuffix("\r")
        yield text if number else text.removeprefix("\ufeff")


def _keys(public_keys: Sequence[_Given] | None, home: _Given | None) -> list[Verifier]:
    if public_keys is not None:
        return [read_public_key(given) for given in public_keys]
    return Keyring(sayso_home() if home is None else Path(home)).verifiers()


def _pinned(text: str | None, keys: list[Verifier]) -> Checkpoint | None:
    if text is None:
        return None
    try:
        return validate(text.strip().rpartition("\n")[2].removeprefix("\ufeff"), keys, Checkpoint)
    except EnvelopeError as error:
        raise UsageError(f"cannot use the pinned checkpoint: {error}") from None
