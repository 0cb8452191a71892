"""A live agent: a model works on a ticket, its tests run, and its message is judged.

`attempt` asks the model and runs its code; `judge_attempt` is pure, so a server can hand it to a
worker. Each reports two of the four steps.
"""

from sayso.live.attempts import Attempt, attempt, check_ready
from sayso.live.judging import judge_attempt
from sayso.live.tickets import SHIPPED, Ticket, ticket_of

__all__ = ["SHIPPED", "Attempt", "Ticket", "attempt", "check_ready", "judge_attempt", "ticket_of"]
