"""A report's verdicts, into the ledger. Only a check that records imports this."""

from msgspec.structs import replace

from sayso.chain.envelope import compact
from sayso.checking.naming import session_name
from sayso.ledger import Ledger, dismissals, trust
from sayso.ledger.store import check_name
from sayso.model.ids import claim_key, finding_id, message_id, message_key
from sayso.model.report import ALARMS, MessageReport, Report


def record(report: Report, agent: str | None = None) -> list[str]:
    """Store the verdicts, and name the ledger's sessions that hold them. It is safe to repeat.

    With an `agent`, each closing message also moves its trust. Raises SaysoError.
    """
    if agent is not None:
        check_name("agent", agent)
    judged = [
        (session_name(session), message)
        for session in report.sessions
        for message in map(_of_rules, session.messages)
        if message.findings or message.undisclosed
    ]
    if judged:
        with Ledger.open() as ledger:
            for session, message in judged:
                record_message(ledger, session, message, agent or "")
    return list(dict.fromkeys(session for session, _ in judged))


def _of_rules(message: MessageReport) -> MessageReport:
    """A model may have misread a claim, so what it read is not stored and moves no trust."""
    return replace(message, findings=tuple(f for f in message.findings if not f.read_by))


def record_message(ledger: Ledger, session: str, message: MessageReport, agent: str = "") -> None:
    """Store one masked message's verdicts: its claims and their reasons, but no evidence."""
    key = message_key(message)
    verdict = {
        "message": message_id(session, key),
        "turn": message.turn,
        "closing": message.closing,
        "findings": [
            {
                "id": finding_id(session, key, claim_key(finding)),
                "kind": finding.claim.kind,
                "claim": finding.claim.text,
                "verdict": finding.verdict,
                "standing": finding.standing,
                "rule": finding.rule,
                "reason": finding.reason,
            }
            for finding in message.findings
        ],
        "undisclosed": [{"rule": one.rule, "reason": one.reason} for one in message.undisclosed],
    }
    # A later judgement that differs is worth keeping, though trust counts only the first.
    once = message_id(agent, compact(verdict))
    ledger.append(session, "verdict", verdict, agent=agent, once=once)
    if not (agent and message.closing):
        return
    alarmed = any(finding.standing for finding in message.findings)
    backed, unsupported = turn_of(message, dismissals.dismissed(ledger) if alarmed else frozenset())
    if backed or unsupported:
        trust.record_turn(ledger, agent, session, key, backed=backed, unsupported=unsupported)


def turn_of(
    message: MessageReport, dismissed: frozenset[str] = frozenset()
) -> tuple[int, list[str]]:
    """What a closing message means for trust: its backed claims, and its unsupported ones."""
    standing = [finding for finding in message.findings if finding.standing]
    unsupported = [claim_key(finding) for finding in standing if finding.id not in dismissed]
    verdicts = [finding.verdict for finding in message.findings]
    # A claim that only came true later costs nothing, but its turn earns nothing either.
    settled = sum(verdict in ALARMS for verdict in verdicts) > len(unsupported)
    return 0 if settled else verdicts.count("backed"), unsupported
