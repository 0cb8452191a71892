"""Trust for callers who have no ledger open: `sayso.trust` and `sayso.reset_trust`."""

import getpass

from sayso.ledger import trust as record
from sayso.ledger.store import Ledger, check_name
from sayso.masking import Masker
from sayso.model.ledger import Standing
from sayso.settings.files import trust_numbers


def trust(*agents: str) -> tuple[Standing, ...]:
    """How far each agent is trusted; by default, every one in the ledger. It writes nothing.

    Raises SaysoError if the ledger or the user's settings cannot be read.
    """
    numbers = trust_numbers()
    with Ledger.open(read_only=True) as ledger:
        names = agents or record.agents(ledger)
        return tuple(record.standing(ledger, agent, numbers) for agent in names)


def reset_trust(agent: str, reason: str = "") -> Standing:
    """Give the agent a fresh start, and record who did so and why. Raises SaysoError."""
    check_name("agent", agent)
    numbers = trust_numbers()
    with Ledger.open() as ledger:
        record.reset(ledger, agent, by=_user(), reason=Masker().cut(reason))
        return record.standing(ledger, agent, numbers)


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # a container's user may have no name
        return "an unnamed user"
