"""Another machine's ledger export as evidence. Only its receipts count, and never its verdicts."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from sayso.chain.keys import PublicKey
from sayso.chain.walk import walk
from sayso.ledger.receipts import RECEIPT, START, receipt_of
from sayso.model.errors import EnvelopeError, InputError, RefusedError
from sayso.model.ledger import Entry
from sayso.model.receipt import Receipt, Request
from sayso.model.record import Piece
from sayso.sources.receipts import Witnessed, piece_of

SOURCE = "ledger.jsonl"


def piece_of_export(text: str, keys: Sequence[str]) -> Piece:
    """Raises RefusedError unless it verifies under `keys`. No path in it is opened."""
    entries: list[Entry] = []
    lines = text.removeprefix("\ufeff").rstrip().splitlines()
    found = walk(lines, [PublicKey.parse(key) for key in keys], each=entries.append)
    if not found.verified:
        raise RefusedError(f"the export does not verify under a registered key: {found.reason}")
    try:
        receipts = [_without_trees(receipt_of(e)) for e in entries if e.kind == RECEIPT]
        finished = {receipt.start for receipt in receipts}
        starts = (e for e in entries if e.kind == START and e.sequence not in finished)
        unfinished = {e.sequence: msgspec.convert(e.payload, Request) for e in starts}
    except (EnvelopeError, msgspec.ValidationError) as error:
        raise InputError(SOURCE, str(error)) from None
    return piece_of(Witnessed(SOURCE, found.session, receipts, unfinished))


def _without_trees(receipt: Receipt) -> Receipt:
    """Comparing two digests runs git in the folder that they name."""
    why = "it is on another machine" if receipt.tree else receipt.no_tree
    return replace(receipt, tree=None, before=None, no_tree=why)
