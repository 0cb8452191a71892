"""This machine's signing key, and the public keys that it trusts."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sayso.chain.keys import PrivateKey, PublicKey, SharedSecret, Signer, Verifier
from sayso.model.errors import LedgerError, UsageError

SECRET_VARIABLE = "SAYSO_HMAC_SECRET"  # keep it out of the environment of a witnessed command
_SHORTEST_SECRET = 32  # every envelope lets a guess at it be tested
_LONGEST_KEY_FILE = 4096


class Keyring:
    """The keys under one home. Files are read at each call, so a rotation is seen at once.

    Every method raises LedgerError where a file cannot be read or written.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self._private = home / "keys" / "signing.key"
        self._trusted = home / "keys" / "trusted"

    def signer(self) -> Signer:
        """The shared secret where one is configured, else this machine's key."""
        return shared_secret() or self.own()

    def verifiers(self) -> list[Verifier]:
        """Every key whose signature counts here. It reads no private key and creates nothing."""
        secret = shared_secret()
        return [*self.trusted(), *([secret] if secret else [])]

    def own(self) -> PrivateKey:
        """This machine's key, made on first use."""
        with self._explaining():
            if not self._private.exists():
                self._make(replace=False)
            try:
                key = PrivateKey(bytes.fromhex(self._private.read_text("ascii")))
            except ValueError:
                advice = "restore it, or make another with `sayso key rotate`"
                raise LedgerError(f"the key {self._private} is damaged: {advice}") from None
        self.trust(key.public)
        return key

    def rotate(self) -> PrivateKey:
        """Replace the signing key. The old public key stays trusted, so old entries verify."""
        with self._explaining():
            self._make(replace=True)
        return self.own()

    def trusted(self) -> list[PublicKey]:
        with self._explaining():
            names = self._trusted.iterdir() if self._trusted.exists() else ()
            paths = sorted(path for path in names if path.suffix == ".pub")
        try:
            return [read_public_key(path) for path in paths]
        except UsageError as error:
            raise LedgerError(str(error)) from None

    def trust(self, key: PublicKey) -> None:
        path = self._trusted / f"{key.id}.pub"
        with self._explaining():
            if not path.exists():
                self._write(path, str(key), replace=False)

    def _make(self, *, replace: bool) -> None:
        self._write(self._private, os.urandom(32).hex(), replace=replace)

    def _write(self, path: Path, line: str, *, replace: bool) -> None:
        """Whole or not at all. Without `replace`, the first of several racing writers wins."""
        for folder in (self._home, self._private.parent, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(f"{line}\n".encode())
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileExistsError):
                (os.replace if replace else os.link)(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        with suppress(OSError):  # Windows cannot open a folder
            handle = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LedgerError(f"cannot use the keys in {self._home}: {error.strerror}") from None


def shared_secret() -> SharedSecret | None:
    """The HMAC key, where one is configured. Raises UsageError if it is too short."""
    secret = os.fsencode(os.environ.get(SECRET_VARIABLE, ""))
    if 0 < len(secret) < _SHORTEST_SECRET:
        raise UsageError(f"{SECRET_VARIABLE} must have at least {_SHORTEST_SECRET} characters")
    return SharedSecret(secret) if secret else None


def read_public_key(given: str | os.PathLike[str]) -> PublicKey:
    """A key from the line that `sayso key show` prints, or from a file of it. Raises UsageError."""
    try:
        if isinstance(given, str) and given.startswith("ed25519:"):
            return PublicKey.parse(given.strip())
        with Path(given).open("rb") as file:
            data = file.read(_LONGEST_KEY_FILE)
        return PublicKey.parse(data.decode(json.detect_encoding(data)).strip())
    except OSError as error:
        raise UsageError(f"cannot read the public key {given}: {error.strerror}") from None
    except ValueError:
        raise UsageError(f"{given} is not a public key as `sayso key show` prints it") from None
