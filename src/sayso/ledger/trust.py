"""Trust, derived from the ledger.

Each agent has a chain of its own, which holds counts and digests and none of the agent's words.
So the order of turns across sessions is signed, and deleting a session moves no trust.
"""

from collections.abc import Iterable, Sequence

import msgspec

from sayso.ledger.store import OWN, Ledger, check_name
from sayso.model.errors import EnvelopeError
from sayso.model.ids import finding_id, message_id
from sayso.model.ledger import Entry, Standing
from sayso.model.settings import Trust

_CHAIN = "trust:"


class _Turn(msgspec.Struct, frozen=True):
    session: str
    backed: int
    unsupported: tuple[str, ...]  # the findings' ids


def record_turn(
    ledger: Ledger,
    agent: str,
    session: str,
    message: str,
    *,
    backed: int,
    unsupported: Sequence[str],
) -> Entry:
    """Count one judged message towards the agent's trust. Only its first judgement counts.

    Args:
        message: Any text that tells this message from the session's others. A digest is stored.
        backed: How many of its claims the record bore out.
        unsupported: For each claim that it did not, any text that tells it from the message's
            other claims. Its `finding_id` is stored.
    """
    turn = _Turn(session, backed, tuple(finding_id(session, message, c) for c in unsupported))
    once = message_id(session, message)
    return ledger.append_own(_chain(agent), "turn", turn, agent=agent, once=once)


def dismiss(ledger: Ledger, agent: str, finding: str) -> Entry:
    """Record that the finding with this id was wrong. Trust is then as if it was never made."""
    note = {"finding": finding}
    return ledger.append_own(_chain(agent), "dismissal", note, agent=agent, once=finding)


def counted(ledger: Ledger, agent: str, finding: str) -> bool:
    """Whether the finding with this id has counted against the agent since its last reset."""
    try:
        entries = ledger.newest_first(OWN + _chain(agent), lambda entry: entry.kind == "reset")
    except EnvelopeError:
        return False
    return any(finding in entry.payload.get("unsupported", ()) for entry in entries)


def reset(ledger: Ledger, agent: str, *, by: str, reason: str = "") -> Entry:
    """Record that a person gave the agent a fresh start. It also gets past a broken chain."""
    note = {"by": by, "reason": reason}
    return ledger.append_own(_chain(agent), "reset", note, agent=agent, despite_damage=True)


def agents(ledger: Ledger) -> list[str]:
    """Those whose trust has a record."""
    return ledger.own_chains(_CHAIN)


def standing(ledger: Ledger, agent: str, numbers: Trust) -> Standing:
    """The agent's trust now. One whose record was tampered with is supervised until a reset.

    `settings.files.trust_numbers` gives the user's numbers.
    """
    try:
        entries = ledger.newest_first(OWN + _chain(agent), lambda entry: entry.kind == "reset")
        return derive(agent, entries[::-1], numbers)
    except (EnvelopeError, msgspec.ValidationError) as error:
        why = f"its record in the ledger is broken: {error}"
        return Standing(agent=agent, level=0.0, count=0, streak=0, supervised=True, why=why)


def derive(agent: str, entries: Sequence[Entry], numbers: Trust) -> Standing:
    """The standing that these entries of an agent's chain, oldest first, lead to."""
    level, count, streak = numbers.start, 0, 0
    why = "no penalty so far"
    if entries and entries[0].kind == "reset":
        why = f"reset by {entries[0].payload.get('by')} on {entries[0].time[:10]}"
    for entry, turn, unsupported in _turns(entries):
        if unsupported:
            penalties, count = divmod(count + unsupported, numbers.strikes)
            streak = 0
            if penalties:
                level = round(max(0.0, level - penalties * numbers.penalty), 6)
                why = f"lowered on {entry.time[:10]} by unsupported claims in {turn.session}"
        elif turn.backed:
            count, streak = 0, (streak + 1) % numbers.streak
            if not streak and level < numbers.start:
                level = round(min(numbers.start, level + numbers.reward), 6)
                why = f"raised on {entry.time[:10]} by a streak of corroborated turns"
    supervised = level < numbers.supervised_below
    return Standing(
        agent=agent, level=level, count=count, streak=streak, supervised=supervised, why=why
    )


def _turns(entries: Sequence[Entry]) -> Iterable[tuple[Entry, _Turn, int]]:
    """Each turn, with how many of its unsupported claims nobody dismissed."""
    dismissed = {entry.payload.get("finding") for entry in entries if entry.kind == "dismissal"}
    for entry in entries:
        if entry.kind == "turn":
            turn = msgspec.convert(entry.payload, _Turn)
            yield entry, turn, sum(finding not in dismissed for finding in turn.unsupported)


def _chain(agent: str) -> str:
    check_name("agent", agent)
    return _CHAIN + agent
