"""DSSE envelopes: https://github.com/secure-systems-lab/dsse/blob/master/protocol.md

An envelope has one spelling. DSSE leaves the key id and the JSON around the payload unsigned, so
allowing a second spelling would let a changed line verify.
"""

import base64
import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from msgspec import Struct

from sayso.chain.keys import Signer, Verifier
from sayso.model.errors import EnvelopeError


class Envelope(Struct, frozen=True, dict=True):
    type: str
    body: bytes
    key_id: str
    signature: bytes

    @classmethod
    def seal(cls, type: str, body: bytes, signer: Signer) -> Self:
        return cls(type, body, signer.id, signer.sign(_signed_bytes(type, body)))

    @classmethod
    def parse(cls, line: str) -> Self:
        """The envelope, with its signature unchecked. Raises EnvelopeError."""
        try:
            fields = json.loads(line)
            (signed,) = fields["signatures"]
            body, signature = base64.b64decode(fields["payload"]), base64.b64decode(signed["sig"])
            envelope = cls(str(fields["payloadType"]), body, str(signed["keyid"]), signature)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise EnvelopeError("it is not a signed envelope") from None
        if envelope.line != line or not (envelope.type + envelope.key_id).isascii():
            raise EnvelopeError("its envelope was altered")
        return envelope

    @cached_property
    def line(self) -> str:
        signed = {"keyid": self.key_id, "sig": base64.b64encode(self.signature).decode()}
        payload = base64.b64encode(self.body).decode()
        return compact({"payload": payload, "payloadType": self.type, "signatures": [signed]})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(_signed_bytes(self.type, self.body)).hexdigest()

    def verify(self, keys: Iterable[Verifier]) -> None:
        """Raises EnvelopeError unless one of the keys signed it."""
        named = [key for key in keys if key.id == self.key_id]
        if not named:
            raise EnvelopeError(f"it is signed by key {self.key_id[:40]!r}, which is not trusted")
        data = _signed_bytes(self.type, self.body)
        if not any(key.verifies(data, self.signature) for key in named):
            raise EnvelopeError("its signature does not match")


def compact(value: object) -> str:
    """JSON on one line of ASCII, so that even a lone surrogate survives."""
    return json.dumps(value, separators=(",", ":"), sort_keys=True, allow_nan=False)


def _signed_bytes(type: str, body: bytes) -> bytes:
    label = type.encode()
    return b"DSSEv1 %d %b %d %b" % (len(label), label, len(body), body)
