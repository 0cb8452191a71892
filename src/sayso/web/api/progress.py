"""A run's steps as server-sent events."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from fastapi import HTTPException, Response
from fastapi.sse import EventSourceResponse

from sayso.model.errors import SaysoError
from sayso.model.judged import Step
from sayso.runs import Run
from sayso.web.replies import problem

_QUIET = 15  # seconds: proxies drop a silent stream


class Progress:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._steps: asyncio.Queue[Step | None] = asyncio.Queue()

    def tell(self, step: Step) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(self._steps.put_nowait, step)

    def stream(self, saved: asyncio.Future[tuple[Run, bool]]) -> Response:
        saved.add_done_callback(lambda _: self._steps.put_nowait(None))
        # This marks an error as seen, in case the caller has left.
        saved.add_done_callback(lambda _: saved.cancelled() or saved.exception())
        return EventSourceResponse(self._events(saved), headers={"X-Accel-Buffering": "no"})

    async def _events(self, saved: asyncio.Future[tuple[Run, bool]]) -> AsyncIterator[bytes]:
        while True:
            try:
                async with asyncio.timeout(_QUIET):
                    step = await self._steps.get()
            except TimeoutError:
                yield b": waiting\n\n"
                continue
            if step is None:
                break
            yield _event("step", step)
        try:
            yield _event("done", saved.result()[0])
        except (SaysoError, HTTPException) as error:
            status, detail = problem(error)
            yield _event("error", {"status": status, "detail": detail})


def _event(name: str, value: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(value))
