"""The two kinds of key: Ed25519, and a shared secret for HMAC-SHA256."""

import base64
import hashlib
import hmac
from typing import Protocol, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_LABEL = "ed25519:"


class Signer(Protocol):
    id: str

    def sign(self, data: bytes) -> bytes: ...


class Verifier(Protocol):
    id: str

    def verifies(self, data: bytes, signature: bytes) -> bool: ...


class PublicKey:
    """An Ed25519 public key. `str` gives the one line that `parse` reads."""

    def __init__(self, raw: bytes) -> None:
        self._key = Ed25519PublicKey.from_public_bytes(raw)
        self.raw = raw
        self.id = hashlib.sha256(raw).hexdigest()[:16]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError."""
        if not text.startswith(_LABEL):
            raise ValueError("not an Ed25519 public key")
        return cls(base64.b64decode(text.removeprefix(_LABEL), validate=True))

    def __str__(self) -> str:
        return _LABEL + base64.b64encode(self.raw).decode()

    def verifies(self, data: bytes, signature: bytes) -> bool:
        try:
            self._key.verify(signature, data)
        except InvalidSignature:
            return False
        return True


class PrivateKey:
    """An Ed25519 signing key, from its 32 secret bytes."""

    def __init__(self, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = PublicKey(self._key.public_key().public_bytes_raw())
        self.id = self.public.id

    def sign(self, data: bytes) -> bytes:
        return self._key.sign(data)


class SharedSecret:
    """An HMAC key. Whoever can verify with it can also sign."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.id = "hmac-" + self.sign(b"sayso key id").hex()[:16]

    def sign(self, data: bytes) -> bytes:
        return hmac.digest(self._secret, data, "sha256")

    def verifies(self, data: bytes, signature: bytes) -> bool:
        return hmac.compare_digest(self.sign(data), signature)
