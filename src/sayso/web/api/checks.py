"""Judging. The server reaches every verdict itself."""

import asyncio
from collections.abc import AsyncIterator, Callable

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.sse import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from sayso.model.errors import SaysoError
from sayso.model.report import Report
from sayso.runs import Judged, Run
from sayso.web.api.description import bytes_of, json_of
from sayso.web.api.submissions import Check, Submission, job_of
from sayso.web.callers import Caller, Submitter, TheConfig, config_of, store_of
from sayso.web.judging import Job, Step
from sayso.web.pool import Pool
from sayso.web.replies import problem, reply

router = APIRouter(tags=["checks"])
_QUIET = 15  # seconds: proxies drop a silent stream


@router.post("/check", responses={200: json_of(Report, "As `sayso check --json` gives it.")})
async def check(sent: Check, request: Request, config: TheConfig, _: Submitter) -> Response:
    """Judge a message against a log, and save nothing."""
    pool: Pool = request.app.state.pool
    job = pasted(sent.message, sent.log, config.max_size)
    report = await pool.submit(job, lambda judged: judged.files.report)
    return Response(report, media_type="application/json")


@router.post(
    "/runs",
    status_code=201,
    responses={201: json_of(Run, "Saved."), 200: json_of(Run, "It was saved before.")},
)
async def submit(sent: Submission, request: Request, caller: Submitter) -> Response:
    """Judge, and save the run. It is safe to repeat."""
    run, new = await (await _start(sent, request, caller, lambda _: None))
    return reply(run, 201 if new else 200)


@router.post("/run", response_class=Response, responses=bytes_of("text/event-stream", "Events."))
async def stream(sent: Submission, request: Request, caller: Submitter) -> Response:
    """Judge and save, with progress as server-sent events.

    `step` comes for `read`, `claims` and `judge`, with `{step, seconds, detail}`. The last event is
    `done` with the run, or `error` with `{status, detail}`.
    """
    steps: asyncio.Queue[Step | None] = asyncio.Queue()
    tell = asyncio.get_running_loop().call_soon_threadsafe
    saved = await _start(sent, request, caller, lambda step: tell(steps.put_nowait, step))
    saved.add_done_callback(lambda _: steps.put_nowait(None))
    # This marks an error as seen, in case the caller has left.
    saved.add_done_callback(lambda _: saved.cancelled() or saved.exception())
    return EventSourceResponse(_events(steps, saved), headers={"X-Accel-Buffering": "no"})


def pasted(message: str, log: str, max_size: int) -> Job:
    if not log.strip():
        raise SaysoError("the log is empty")
    message = message if message.strip() else ""
    return Job(max_size=max_size, message=message, log=log.encode(errors="replace"), saved=False)


async def _start(
    sent: Submission, request: Request, caller: Caller, told: Callable[[Step], object]
) -> asyncio.Future[tuple[Run, bool]]:
    pool: Pool = request.app.state.pool
    store = store_of(request)

    def save(judged: Judged) -> tuple[Run, bool]:
        apart = caller.role == "visitor"
        return store.save(judged, owner=caller.owner, submitter=caller.name, own_chain=apart)

    job = await run_in_threadpool(job_of, sent, caller, config_of(request), store)
    return pool.submit(job, save, told)


async def _events(
    steps: asyncio.Queue[Step | None], saved: asyncio.Future[tuple[Run, bool]]
) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(_QUIET):
                step = await steps.get()
        except TimeoutError:
            yield b": waiting\n\n"
            continue
        if step is None:
            break
        yield _event("step", step)
    try:
        yield _event("done", saved.result()[0])
    except SaysoError as error:
        status, detail = problem(error)
        yield _event("error", {"status": status, "detail": detail})


def _event(name: str, value: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(value))
