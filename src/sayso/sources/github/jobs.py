"""Every job of a commit, once each: Actions' jobs, other check runs, and statuses."""

import os
import re
import time
from collections.abc import Iterator
from typing import Literal, TypeVar

from msgspec import Struct

from sayso.parsing.runners import kind_of_name
from sayso.sources.github.api import Api, GitHubError

T = TypeVar("T")
# "stopped": it ended without a verdict, as when it is cancelled or awaits approval.
State = Literal["passed", "failed", "running", "stopped", "skipped"]

POLL_SECONDS = 30
_STATES: dict[str | None, State] = {
    "success": "passed",
    **dict.fromkeys(("failure", "error"), "failed"),
    **dict.fromkeys(("skipped", "neutral"), "skipped"),
    "pending": "running",
}
# A job of this name is a check like this one. Its log quotes the others, and its result is ours.
_OURS = re.compile(r"(?:.* / )?sayso", re.IGNORECASE)
# Steps that prepare for a job's work or tidy up after it.
_CHORE = re.compile(
    r"^(?:post|complete|stop) |set ?up|install|cache|checkout|upload|download|filter|change|skip",
    re.IGNORECASE,
)


class Job(Struct, frozen=True, kw_only=True):
    name: str
    state: State
    words: str  # GitHub's own, for the state
    url: str = ""
    workflow: str = ""
    log: str = ""  # the path of its log, for a job of Actions
    failed_before: bool = False  # in an earlier attempt
    idle: bool = False  # the step that does its work was skipped


class Listing(Struct, frozen=True):
    jobs: tuple[Job, ...]
    gaps: tuple[str, ...]  # why there may be more
    has_actions: bool  # every job of Actions is listed, whatever else is not

    @property
    def running(self) -> tuple[Job, ...]:
        return tuple(job for job in self.jobs if job.state == "running")


class _Suite(Struct, frozen=True):
    id: int


class _Check(Struct, frozen=True, kw_only=True):
    id: int
    name: str | None = None
    status: str | None = None
    conclusion: str | None = None
    html_url: str | None = None


class _CheckRun(_Check, frozen=True, kw_only=True):
    check_suite: _Suite | None = None


class _Run(_Check, frozen=True, kw_only=True):
    workflow_id: int | None = None
    event: str = ""
    check_suite_id: int | None = None


class _Step(Struct, frozen=True):
    name: str = ""
    conclusion: str | None = None


class _Job(_Check, frozen=True, kw_only=True):
    run_attempt: int = 1
    check_run_url: str = ""
    runner_name: str | None = None
    steps: list[_Step] | None = None


class _Status(Struct, frozen=True):
    context: str
    state: str
    target_url: str | None = None


def list_jobs(api: Api, root: str, sha: str, wait: float = 0) -> Listing:
    """The jobs once none is running, or when `wait` seconds are over."""
    deadline = time.monotonic() + wait
    while (listing := _Lister(api, root).listing(sha)).running:
        if (left := deadline - time.monotonic()) <= 0:
            break
        time.sleep(min(POLL_SECONDS, left))
    return listing


class _Lister:
    def __init__(self, api: Api, root: str) -> None:
        self._api = api
        self._root = root
        self._gaps: list[str] = []
        self._counted: set[str] = set()  # the check runs that are jobs of Actions

    def listing(self, sha: str) -> Listing:
        runs = self._list("workflow runs", "/actions/runs", _Run, "workflow_runs", head_sha=sha)
        # An edited description starts a workflow again on the same commit, often to skip it all.
        runs.sort(key=lambda run: (run.conclusion != "skipped", run.id))
        latest = {(run.workflow_id or run.name or run.id, run.event): run for run in runs}.values()
        jobs = [job for run in latest if run.event != "workflow_run" for job in self._jobs(run)]
        has_actions = bool(jobs) and not self._gaps
        replaced = {run.check_suite_id for run in runs} - {run.check_suite_id for run in latest}
        for check in self._list(
            "check runs", f"/commits/{sha}/check-runs", _CheckRun, "check_runs"
        ):
            old = check.check_suite is not None and check.check_suite.id in replaced
            if not old and str(check.id) not in self._counted:
                jobs.append(_job(check))
        # The reply's own `state` is "pending" when there is no status at all.
        for status in self._list("statuses", f"/commits/{sha}/status", _Status, "statuses"):
            state, url = _STATES.get(status.state, "stopped"), status.target_url or ""
            jobs.append(Job(name=status.context, state=state, words=status.state, url=url))
        kept = (job for job in jobs if job.state != "skipped" and not _OURS.fullmatch(job.name))
        return Listing(tuple(kept), tuple(dict.fromkeys(self._gaps)), has_actions)

    def _jobs(self, run: _Run) -> Iterator[Job]:
        tries = self._list("jobs", f"/actions/runs/{run.id}/jobs", _Job, "jobs", filter="all")
        self._counted |= {job.check_run_url.rpartition("/")[2] for job in tries}
        # By name, since a partial re-run may not list the others. Two jobs can share one.
        last = {job.name: job.run_attempt for job in sorted(tries, key=lambda j: j.run_attempt)}
        jobs = [job for job in tries if job.run_attempt == last[job.name]]
        failed = {job.name for job in tries if job.conclusion == "failure" and job not in jobs}
        for job in jobs:
            if not _is_this_job(job, run):
                log = f"{self._root}/actions/jobs/{job.id}/logs"
                yield _job(job, run.name or "", log, failed_before=job.name in failed)
        # A job that needs another is not listed until that one ends.
        between = run.status != "completed" and all(job.status == "completed" for job in jobs)
        if between or not jobs:
            yield _job(run)

    def _list(self, what: str, path: str, shape: type[T], key: str, **query: str) -> list[T]:
        try:
            items, whole = self._api.pages(self._root + path, shape, key, **query)
        except GitHubError as error:
            self._gaps.append(f"CI's {what} could not be listed ({error})")
            return []
        if not whole:
            self._gaps.append(f"only the first {len(items)} of CI's {what} were listed")
        return items


def _job(check: _Check, workflow: str = "", log: str = "", *, failed_before: bool = False) -> Job:
    done = check.status == "completed"
    return Job(
        name=check.name or "CI",
        state=_STATES.get(check.conclusion, "stopped") if done else "running",
        words=(check.conclusion if done else check.status) or "unknown",
        url=check.html_url or "",
        workflow=workflow,
        log=log,
        failed_before=failed_before,
        idle=isinstance(check, _Job) and _is_idle(check),
    )


def _is_idle(job: _Job) -> bool:
    """A job is green also when a condition skipped its check."""
    work = [step for step in job.steps or () if not _CHORE.search(step.name)]
    kind = kind_of_name(job.name or "")
    own = [step for step in job.steps or () if kind and kind_of_name(step.name) == kind]
    steps = [step for step in own if step in work] or work or own
    return bool(steps) and all(step.conclusion == "skipped" for step in steps)


def _is_this_job(job: _Job, run: _Run) -> bool:
    """Actions does not tell a job its own id, but a runner has one job at a time."""
    if str(run.id) != os.environ.get("GITHUB_RUN_ID") or job.status == "completed":
        return False
    return job.runner_name == os.environ.get("RUNNER_NAME", "")
