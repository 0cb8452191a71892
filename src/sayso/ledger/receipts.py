"""Receipts as entries of the ledger."""

import msgspec

from sayso.model.errors import EnvelopeError
from sayso.model.ledger import Entry
from sayso.model.receipt import Receipt

START = "start"  # written before the deed, so that a crash shows
RECEIPT = "receipt"


def receipt_of(entry: Entry) -> Receipt:
    """Raises EnvelopeError if the entry holds none."""
    place = {"session": entry.session, "sequence": entry.sequence, "agent": entry.agent}
    fields = entry.payload | place | {"id": entry.digest, "envelope": entry.envelope}
    try:
        if entry.kind == RECEIPT:
            return msgspec.convert(fields, Receipt)
    except msgspec.ValidationError:
        pass
    raise EnvelopeError(f"entry {entry.sequence} is not a receipt")
