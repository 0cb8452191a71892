"""Checking one chain. It is verified when:

1. every line is signed by a trusted key;
2. the entries are of one session, numbered from 1, and each names the digest of the one before;
3. the last line, and no other, is a checkpoint of exactly those entries;
4. it holds the entry that a pinned checkpoint ends on;
5. it is not empty.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from sayso.chain.envelope import Envelope
from sayso.chain.keys import Verifier
from sayso.chain.links import CHECKPOINT, read
from sayso.model.errors import EnvelopeError
from sayso.model.ledger import Checkpoint, Entry, Verification


def walk(
    lines: Iterable[str],
    keys: Sequence[Verifier],
    *,
    session: str = "",
    pinned: Checkpoint | None = None,
    each: Callable[[Entry], object] | None = None,
) -> Verification:
    """Check the lines in one pass, up to the first fault.

    `session` is the one that they must be of; by default, the first line's. `each` is handed every
    sound entry before the end is known, and may reject it with EnvelopeError.
    """
    sound = Verification(status="empty", session=session, reason="it holds no entry")
    end: Checkpoint | None = None
    for number, line in enumerate(lines, 1):
        if end is not None:
            return _broken(sound, number, "it comes after the checkpoint")
        try:
            envelope = Envelope.parse(line)
            envelope.verify(keys)  # 1
            if envelope.type == CHECKPOINT:
                end = read(envelope, Checkpoint)
                _check_end(end, sound)
                continue
            entry = read(envelope, Entry)
            _check_link(entry, sound, pinned)
            if each:
                each(entry)
        except EnvelopeError as error:
            return _broken(sound, number, str(error))
        first = sound.first or entry.digest
        sound = replace(
            sound, session=entry.session, entries=number, first=first, head=entry.digest
        )
    after = sound.entries + 1
    if sound.entries and end is None:  # 3
        return _broken(sound, after, "the chain ends here without a checkpoint")
    if pinned and pinned.size > sound.entries:  # 4
        return _broken(sound, after, f"it is missing: the pinned checkpoint counts {pinned.size}")
    if end is None or not sound.entries:  # 5
        return sound
    return replace(sound, status="verified", reason="", checkpoint=end.envelope)


def _check_link(entry: Entry, sound: Verification, pinned: Checkpoint | None) -> None:
    if sound.session not in ("", entry.session):  # 2
        raise EnvelopeError(f"it belongs to session {entry.session!r}")
    if entry.sequence != sound.entries + 1:
        raise EnvelopeError(f"entry {entry.sequence} stands in its place")
    if entry.previous != sound.head:
        raise EnvelopeError("it does not follow from the entry before it")
    if pinned and pinned.session != entry.session:  # 4
        raise EnvelopeError(f"the pinned checkpoint is of session {pinned.session!r}")
    if pinned and pinned.size == entry.sequence and pinned.head != entry.digest:
        raise EnvelopeError("it is not the one that the pinned checkpoint ends on")


def _check_end(end: Checkpoint, sound: Verification) -> None:  # 3
    if sound.session not in ("", end.session):
        raise EnvelopeError(f"it is the checkpoint of session {end.session!r}")
    if end.size > sound.entries:
        raise EnvelopeError(f"it is missing: the checkpoint counts {end.size}")
    if (end.size, end.head) != (sound.entries, sound.head):
        raise EnvelopeError("it is a checkpoint of other entries than those before it")


def _broken(sound: Verification, number: int, why: str) -> Verification:
    return replace(sound, status="broken", bad_entry=number, reason=f"entry {number}: {why}")
