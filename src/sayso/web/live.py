"""The live runs under way, and who may start another. All of it runs in the event loop."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

from fastapi import HTTPException

from sayso.assist.models import ModelError
from sayso.live import Ticket, attempt
from sayso.masking import Masker
from sayso.model.errors import RefusedError
from sayso.model.judged import Step
from sayso.reports.plain import printable
from sayso.runs import Run, Store
from sayso.web.callers import Caller
from sayso.web.judging import Job
from sayso.web.pool import BusyError, Pool
from sayso.web.rates import Rates

AT_ONCE = 2
PAUSE = 20  # seconds, from the start of one caller's run to the start of the next
DAY = 86_400  # seconds
_FROM_THE_MODEL = ("timeout", "refused", "cut-off")  # other reasons may name hosts and paths


class LiveRuns:
    def __init__(self, home: Path, pool: Pool, store: Store, per_day: int) -> None:
        self._home, self._pool, self._store = home, pool, store
        # One count for all: a visitor can change address, and every run spends the server's key.
        self._daily = ("visitors", per_day, DAY, "visitors have used up this server's live runs")
        self._rates = Rates()
        self._running: set[asyncio.Task[tuple[Run, bool]]] = set()

    def start(
        self, ticket: Ticket, caller: Caller, who: str, told: Callable[[Step], object]
    ) -> asyncio.Task[tuple[Run, bool]]:
        """It keeps its place, and is saved, even if the caller leaves. A refusal costs no turn."""
        is_visitor = caller.role == "visitor"
        if is_visitor:
            self._rates.check(*self._daily)
        if len(self._running) >= AT_ONCE:
            raise BusyError(f"{AT_ONCE} agents are at work already: try again in a moment")
        self._rates.admit(who, 1, PAUSE, f"you can start one agent every {PAUSE} s")
        if is_visitor:
            self._rates.admit(*self._daily)
        task = asyncio.create_task(self._run(ticket, caller, told))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def finish(self) -> None:
        """Wait for those under way, which need the pool and the store."""
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _run(
        self, ticket: Ticket, caller: Caller, told: Callable[[Step], object]
    ) -> tuple[Run, bool]:
        try:
            done = await asyncio.to_thread(attempt, ticket, self._home, told)
        except (ModelError, RefusedError) as error:
            raise _explained(error, caller) from None
        job = Job(max_size=0, attempt=done)
        return await self._pool.submit(job, lambda judged: caller.save(judged, self._store), told)


def _explained(error: ModelError | RefusedError, caller: Caller) -> HTTPException:
    reason = printable(Masker().cut(str(error)))
    logging.getLogger("sayso").error("a live run failed: %s", reason)
    if isinstance(error, RefusedError):
        status, vague = 503, "the sandbox cannot be used now: the server's log says why"
    else:
        status, vague = 502, "the model gave no usable reply: the server's log says why"
    harmless = isinstance(error, ModelError) and error.kind in _FROM_THE_MODEL
    return HTTPException(status, reason if harmless or caller.is_admin else vague)
