"""Judging what an AgentLens server sent. Its word can fail a chain, and never pass one."""

from collections.abc import Sequence

from sayso.model.errors import VerifyError
from sayso.model.verification import Break, Result, VerifyReport
from sayso.sources.agentlens.hashing import Number, event_hash
from sayso.sources.agentlens.server import Evidence


def judge(evidence: Evidence, *, run_id: str | None, pinned: str | None) -> VerifyReport:
    """`pinned` is the hash of an event that the chain must still hold."""
    events = evidence.events or ()
    hashes = [_text(event, "hash") for event in events]
    return VerifyReport(
        source="agentlens",
        session_id=evidence.session,
        run_id=run_id,
        presence="present" if events else "absent" if evidence.events is None else "empty",
        entries=len(events),
        first_hash=hashes[0] if hashes else None,
        last_hash=hashes[-1] if hashes else None,
        broken=_walk(events, evidence.session) or _compare(evidence, hashes, pinned),
        result=None if run_id is None else _result(events, run_id),
    )


def _walk(events: Sequence[object], session: str) -> Break | None:
    previous = None
    for index, event in enumerate(events):
        if reason := _fault(event, session, previous):
            return Break(failed_at_index=index, failed_event_id=_text(event, "id"), reason=reason)
        previous = _text(event, "hash")
    return None


def _fault(event: object, session: str, previous: str | None) -> str | None:
    if not isinstance(event, dict):
        return "it is not an event"
    try:
        if event.get("hash") != event_hash(event):
            return "its content does not match its hash"
    except RecursionError:
        raise VerifyError("an event on AgentLens is nested too deeply to hash") from None
    if event.get("sessionId") != session:
        return "it belongs to another session"
    # The server excuses a chain with no links at all, which hides any deletion.
    if event.get("prevHash") != previous:
        if previous is None:
            return "it comes first, and links to an earlier event"
        return "it does not link to the event before it"
    return None


def _compare(evidence: Evidence, hashes: Sequence[str | None], pinned: str | None) -> Break | None:
    """Where a chain that is sound in itself differs from what else is known of it."""
    audit, count = evidence.audit, len(hashes)
    if audit.broken_chains:
        return audit.broken_chains[0]
    if not audit.verified:
        return Break(reason="the server's audit calls it broken")
    if audit.total_events != count:
        return Break(
            reason=f"the server's audit counts {audit.total_events}, and its timeline has {count}"
        )
    if hashes and audit.last_hash != hashes[-1]:
        return Break(reason="the server's audit and its timeline end in different events")
    if evidence.received > count:
        reason = f"it is gone: the session received {evidence.received} and holds {count}"
        return Break(failed_at_index=count, reason=reason)
    if pinned and pinned not in hashes:
        return Break(reason="it does not hold the pinned event")
    return None


def _result(events: Sequence[object], run_id: str) -> Result:
    found = {result for event in events if (result := _result_in(event, run_id))}
    if "truncated" in found:
        return "truncated"
    return "conflicting" if len(found) > 1 else next(iter(found), "missing")


def _result_in(event: object, run_id: str) -> Result | None:
    # Clients cannot send this type, but can have the server append one with another scorer.
    if _text(event, "eventType") != "eval_result":
        return None
    match event:
        case {"payload": {"scorerType": "agenteval", "evalRunId": run, **rest}} if run == run_id:
            if rest.get("passed") is not True:
                return "failed"
            return "empty" if rest.get("rulesEvaluated") == Number("0") else "passed"
        # Metadata proves nothing, but is enough to cast doubt.
        case {"payload": {"type": "_truncated"}, "metadata": {"runId": run}} if run == run_id:
            return "truncated"
    return None


def _text(event: object, name: str) -> str | None:
    value = event.get(name) if isinstance(event, dict) else None
    return value if isinstance(value, str) else None
