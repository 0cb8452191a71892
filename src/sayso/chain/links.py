"""Entries and checkpoints, into envelopes and out of them."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from sayso.chain.envelope import Envelope, compact
from sayso.chain.keys import Signer, Verifier
from sayso.model.errors import EnvelopeError, LedgerError
from sayso.model.ledger import Checkpoint, Entry

VERSION = 1  # rises only when an older release would misread; a new field or kind does not raise it
ENTRY = "application/vnd.sayso.entry+json"
CHECKPOINT = "application/vnd.sayso.checkpoint+json"

_Link = TypeVar("_Link", Entry, Checkpoint)


def sign(draft: Entry, signer: Signer) -> tuple[Entry, Checkpoint]:
    """The entry as it will be read back, and the checkpoint of the chain that it ends."""
    entry = read(_seal(ENTRY, draft, signer), Entry)
    end = Checkpoint(session=entry.session, size=entry.sequence, head=entry.digest, time=entry.time)
    return entry, read(_seal(CHECKPOINT, end, signer), Checkpoint)


def validate(line: str, keys: Iterable[Verifier], shape: type[_Link]) -> _Link:
    """What one of the keys signed. Raises EnvelopeError."""
    envelope = Envelope.parse(line)
    envelope.verify(keys)
    return read(envelope, shape)


def read(envelope: Envelope, shape: type[_Link]) -> _Link:
    """What the envelope says, whoever signed it. Raises EnvelopeError."""
    expected, name = (ENTRY, "an entry") if shape is Entry else (CHECKPOINT, "a checkpoint")
    if envelope.type != expected:
        raise EnvelopeError(f"it is not {name}")
    try:
        fields = json.loads(envelope.body)
        if fields["version"] > VERSION:
            raise LedgerError(f"{name} has format version {fields['version']}: upgrade sayso")
        derived = {"digest": envelope.digest, "envelope": envelope.line}
        return msgspec.convert(fields | derived, shape)
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
        raise EnvelopeError(f"it lacks the fields of {name}") from None


def _seal(type: str, link: Entry | Checkpoint, signer: Signer) -> Envelope:
    fields: dict[str, Any] = msgspec.structs.asdict(link) | {"version": VERSION}
    fields.pop("digest", None)
    del fields["envelope"]
    return Envelope.seal(type, compact(fields).encode(), signer)
