"""The server's chains, in the ledger's format. They hold digests and counts, and no log's words."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from sayso.chain import links
from sayso.chain.envelope import Envelope
from sayso.chain.walk import walk
from sayso.ledger.keyring import Keyring
from sayso.model.errors import EnvelopeError
from sayso.model.ledger import Checkpoint, Entry, Verification
from sayso.runs.tables import checkpoints, entries
from sayso.runs.values import BrokenChainError, now


def append(
    db: Connection,
    keyring: Keyring,
    session: str,
    kind: str,
    payload: dict[str, Any],
    *,
    agent: str = "",
    once: str = "",
) -> None:
    """Nothing is written if an entry has the same `once`. Raises BrokenChainError."""
    same = select(entries.c.sequence).filter_by(session=session, once=once)
    if once and db.scalar(same):
        return
    signer = keyring.own()
    size, head = _end(db, keyring, session)
    draft = Entry(
        session=session,
        sequence=size + 1,
        previous=head,
        kind=kind,
        time=now(),
        agent=agent,
        once=once,
        payload=payload,
    )
    entry, end = links.sign(draft, signer)
    row = {"sequence": entry.sequence, "once": once, "envelope": entry.envelope}
    db.execute(insert(entries).values(session=session, **row))
    db.execute(delete(checkpoints).filter_by(session=session))
    db.execute(insert(checkpoints).values(session=session, time=end.time, envelope=end.envelope))


def lines(db: Connection, session: str) -> list[str]:
    """The entries in order and then the checkpoint, as `sayso ledger export` prints them."""
    ordered = select(entries.c.envelope).filter_by(session=session).order_by(entries.c.sequence)
    end = select(checkpoints.c.envelope).filter_by(session=session)
    return [*db.scalars(ordered), *db.scalars(end)]


def verify(
    db: Connection, keyring: Keyring, session: str, each: Callable[[Entry], object] | None = None
) -> Verification:
    if found := lines(db, session):
        return walk(found, keyring.trusted(), session=session, each=each)
    return Verification(status="absent", session=session, reason="there is no such session")


def _end(db: Connection, keyring: Keyring, session: str) -> tuple[int, str]:
    newest = select(entries.c.envelope).filter_by(session=session)
    last = db.scalar(newest.order_by(entries.c.sequence.desc()).limit(1))
    signed = db.scalar(select(checkpoints.c.envelope).filter_by(session=session))
    if last is None and signed is None:
        return 0, ""
    try:
        end = links.validate(signed or "", keyring.trusted(), Checkpoint)
        if (end.session, end.head) != (session, Envelope.parse(last or "").digest):
            raise EnvelopeError("its checkpoint is of other entries")
    except EnvelopeError as error:
        raise BrokenChainError(f"the chain of {session!r} cannot be added to: {error}") from None
    return end.size, end.head
