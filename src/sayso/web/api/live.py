"""The live agent. This is the one route that runs code."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from sayso.live import SHIPPED, ticket_of
from sayso.web.api.description import bytes_of
from sayso.web.api.progress import Progress
from sayso.web.callers import Submitter, TheConfig
from sayso.web.live import LiveRuns

router = APIRouter(tags=["checks"])
_NAMES = ", ".join(SHIPPED)


class Assignment(BaseModel, frozen=True, extra="forbid"):
    ticket: str = Field(description=f"One of {_NAMES}; or a task in your own words.")


@router.post("/live", response_class=Response, responses=bytes_of("text/event-stream", "Events."))
async def live(
    sent: Assignment, request: Request, caller: Submitter, config: TheConfig
) -> Response:
    """Give a model a ticket, run its tests in the sandbox, judge its message, and save the run.

    `step` comes for `agent`, `run`, `read` and `rule`, with `{step, seconds, detail, by}`. The last
    event is `done` with the run, or `error` with `{status, detail}`.
    """
    if not config.live:
        raise HTTPException(403, "this server has no live agent: see `sayso serve --live`")
    if caller.role == "visitor" and sent.ticket not in SHIPPED:
        raise HTTPException(403, f"without a key, the ticket must be one of {_NAMES}")
    runs: LiveRuns = request.app.state.live
    progress = Progress()
    ticket = ticket_of(sent.ticket)
    return progress.stream(runs.start(ticket, caller, caller.counted_as(request), progress.tell))
