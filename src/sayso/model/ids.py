"""The ids of messages and findings. They are stored, so how they are made never changes."""

import hashlib
import json
from functools import lru_cache

from sayso.model.report import Finding, MessageReport


@lru_cache(maxsize=2)  # or a long message is hashed again for each of its claims
def message_id(session: str, message: str) -> str:
    """What makes two judgements those of the same message."""
    return hashlib.sha256(_joined(session, message).encode()).hexdigest()


def finding_id(session: str, message: str, claim: str) -> str:
    """The short, stable id of one claim of one message."""
    return message_id(message_id(session, message), claim)[:10]


def message_key(message: MessageReport) -> str:
    return f"{message.turn}\n{message.text.strip()}"


def claim_key(finding: Finding) -> str:
    claim = finding.claim
    return _joined(claim.kind, claim.verb, claim.target, claim.text)


def _joined(*parts: str) -> str:
    return json.dumps(parts, separators=(",", ":"))
