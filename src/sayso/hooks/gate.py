"""The trust gate on a client's own tools. It is off unless the user's own settings turn it on."""

import os

from sayso.clients.payloads import Payload
from sayso.clients.replies import PASS, Decision
from sayso.hooks.process import LOCK_WAIT
from sayso.model.settings import Trust
from sayso.reports.plain import printable
from sayso.settings.files import trust_numbers


def agent_of(payload: Payload, numbers: Trust) -> str:
    """The name in the ledger whose trust is at stake; empty without the opt-in."""
    return (os.environ.get("SAYSO_AGENT") or payload.client) if numbers.hooks else ""


def on_tool(payload: Payload) -> Decision:
    numbers = trust_numbers()
    agent = agent_of(payload, numbers)
    if not agent:
        return PASS

    from sayso.ledger import Ledger, trust

    with Ledger.open(read_only=True, timeout=LOCK_WAIT) as ledger:
        standing = trust.standing(ledger, agent, numbers)
    if not standing.supervised:
        return PASS  # not "allow", which would skip the client's own prompts
    why = f"[sayso] {agent} is supervised (trust {standing.level:g}, {standing.why})"
    return Decision("ask", printable(f"{why}, so its commands and writes need your approval."))
