"""What a session and its findings are known by, in reports and in the ledger alike."""

import os

from msgspec.structs import replace

from sayso.model.ids import claim_key, finding_id, message_id, message_key
from sayso.model.report import MessageReport, SessionReport

_LONGEST_NAME = 256


def session_name(session: SessionReport) -> str:
    """Its own id, unless the log gives none or one that the ledger does not take."""
    name = session.id
    if 0 < len(name) <= _LONGEST_NAME and name.isprintable() and not name.startswith("sayso:"):
        return name
    return "log-" + message_id(name, os.path.realpath(session.source))[:12]


def with_ids(session: SessionReport) -> SessionReport:
    """Give it masked, so that an id tells nothing of a secret."""
    name = session_name(session)

    def named(message: MessageReport) -> MessageReport:
        key = message_key(message)
        findings = (replace(f, id=finding_id(name, key, claim_key(f))) for f in message.findings)
        return replace(message, findings=tuple(findings))

    return replace(session, messages=tuple(map(named, session.messages)))
