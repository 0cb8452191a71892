"""A report's verdicts, into the ledger. Only a check that records imports this."""

import os

from sayso.chain.envelope import compact
from sayso.ledger import Ledger, trust
from sayso.ledger.store import check_name, check_session
from sayso.model.errors import UsageError
from sayso.model.report import ALARMS, Finding, MessageReport, Report, SessionReport


def record(report: Report, agent: str | None = None) -> list[str]:
    """Store the verdicts, and name the ledger's sessions that hold them. It is safe to repeat.

    With an `agent`, each closing message also moves its trust. Raises SaysoError.
    """
    if agent is not None:
        check_name("agent", agent)
    judged = [
        (session_name(session), message)
        for session in report.sessions
        for message in session.messages
        if message.findings or message.undisclosed
    ]
    if judged:
        with Ledger.open() as ledger:
            for session, message in judged:
                record_message(ledger, session, message, agent or "")
    return list(dict.fromkeys(session for session, _ in judged))


def record_message(ledger: Ledger, session: str, message: MessageReport, agent: str = "") -> None:
    """Store one masked message's verdicts: its claims and their reasons, but no evidence."""
    key = _message_key(message)
    verdict = {
        "message": trust.message_id(session, key),
        "turn": message.turn,
        "closing": message.closing,
        "findings": [
            {
                "id": trust.finding_id(session, key, _claim_key(finding)),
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
    once = trust.message_id(agent, compact(verdict))
    ledger.append(session, "verdict", verdict, agent=agent, once=once)
    if not (agent and message.closing):
        return
    unsupported = [_claim_key(finding) for finding in message.findings if finding.standing]
    verdicts = [finding.verdict for finding in message.findings]
    # A claim that only came true later costs nothing, but its turn earns nothing either.
    settled = sum(verdict in ALARMS for verdict in verdicts) > len(unsupported)
    backed = 0 if settled else verdicts.count("backed")
    if backed or unsupported:
        trust.record_turn(ledger, agent, session, key, backed=backed, unsupported=unsupported)


def session_name(session: SessionReport) -> str:
    """Its own id, unless the log gives none or one that the ledger does not take."""
    try:
        check_session(session.id)
    except UsageError:
        return "log-" + trust.message_id(session.id, os.path.realpath(session.source))[:12]
    return session.id


def _message_key(message: MessageReport) -> str:
    return f"{message.turn}\n{message.text.strip()}"


def _claim_key(finding: Finding) -> str:
    claim = finding.claim
    return compact([claim.kind, claim.verb, claim.target, claim.text])
