"""Findings that a person found wrong. Their chain holds only ids, and is never pruned."""

from sayso.ledger import trust
from sayso.ledger.store import OWN, Ledger

_CHAIN = "dismissed"


def dismiss(ledger: Ledger, finding: str) -> list[str]:
    """Record it, and name the agents whose trust it had counted against. It is safe to repeat."""
    ledger.append_own(_CHAIN, "dismissal", {"finding": finding}, once=finding)
    agents = [agent for agent in trust.agents(ledger) if trust.counted(ledger, agent, finding)]
    for agent in agents:
        trust.dismiss(ledger, agent, finding)
    return agents


def dismissed(ledger: Ledger) -> frozenset[str]:
    """The ids. Raises SaysoError if their chain is broken."""
    entries = ledger.newest_first(OWN + _CHAIN, lambda _: False)
    return frozenset(entry.payload["finding"] for entry in entries if entry.kind == "dismissal")


def dismissed_in(ledger: Ledger, session: str) -> set[tuple[str, str, str]]:
    """The claim, rule and reason of each of the session's recorded findings that is dismissed."""
    ids = dismissed(ledger)
    return {
        (finding["claim"], finding["rule"], finding["reason"])
        for entry in (ledger.newest_first(session, lambda _: False) if ids else ())
        if entry.kind == "verdict"
        for finding in entry.payload["findings"]
        if finding["id"] in ids
    }
