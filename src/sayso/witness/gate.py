"""The trust gate: a supervised agent needs a person's approval for each command and write."""

from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from sayso.ledger import Ledger, trust
from sayso.model.errors import RefusedError
from sayso.model.ledger import Standing
from sayso.model.receipt import Request
from sayso.settings.files import trust_numbers

Approver = Callable[[Request, Standing], bool]


def admit(request: Request, agent: str, session: str, home: Path, approve: Approver | None) -> None:
    """Raises RefusedError unless the agent may go ahead. Either answer is recorded."""
    if not agent:
        return
    with Ledger.open(home) as ledger:
        standing = trust.standing(ledger, agent, trust_numbers())
        if not standing.supervised:
            return
        # Only True: an answer of "no", or a coroutine that nobody awaits, is truthy too.
        granted = approve is not None and approve(request, standing) is True
        answer = structs.asdict(request) | {"granted": granted, "level": standing.level}
        ledger.append(session, "approval", answer, agent=agent)
    if not granted:
        raise RefusedError(
            f"{agent} is supervised (trust {standing.level:g}, {standing.why}), "
            f"and this {request.action} was not approved"
        )
