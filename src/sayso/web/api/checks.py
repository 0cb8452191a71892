"""Judging. The server reaches every verdict itself."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from sayso.model.errors import SaysoError
from sayso.model.judged import Step
from sayso.model.report import Report
from sayso.runs import Run
from sayso.web.api.description import bytes_of, json_of
from sayso.web.api.progress import Progress
from sayso.web.api.submissions import Check, Submission, job_of
from sayso.web.callers import Caller, Submitter, TheConfig, config_of, store_of
from sayso.web.judging import Job
from sayso.web.pool import Pool
from sayso.web.replies import reply

router = APIRouter(tags=["checks"])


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
    progress = Progress()
    return progress.stream(await _start(sent, request, caller, progress.tell))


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
    job = await run_in_threadpool(job_of, sent, caller, config_of(request), store)
    return pool.submit(job, lambda judged: caller.save(judged, store), told)
