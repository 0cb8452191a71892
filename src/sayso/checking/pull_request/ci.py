"""A commit's jobs as evidence. Each job is its own source, and GitHub says how it ended."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sayso.model.errors import InputError
from sayso.model.record import BlindSpot, Event, Piece, Place, Result, Sight
from sayso.readers.evidence import read_piece
from sayso.rules.check.job_scope import UNLISTED
from sayso.settings.limits import LIMITS
from sayso.sources.github import Api, GitHubError
from sayso.sources.github.jobs import Job, Listing

MOST_LOGS = 100
_CHECKS: frozenset[Sight] = frozenset({"checks"})
_UNAVAILABLE = {
    403: "the token may not read the log (it needs `actions: read`)",
    404: "the log is not available",
    410: "the log has expired",
}


def by_source(listing: Listing) -> dict[str, Job]:
    """Failed jobs first, so that a limit costs the logs that matter least."""
    named: dict[str, Job] = {}
    for job in sorted(listing.jobs, key=lambda job: job.state != "failed"):
        source = f"{job.workflow or 'CI'}: {job.name}"
        named[f"{source} ({len(named) + 1})" if source in named else source] = job
    return named


def pieces_of(api: Api, jobs: Mapping[str, Job], listing: Listing, url: str) -> list[Piece]:
    logs: dict[str, Piece] = {}
    for source, job in jobs.items():
        if job.log and job.state in ("passed", "failed"):
            size = sum(len(log.text) for log in logs.values())
            full = len(logs) >= MOST_LOGS or size >= LIMITS.text
            logs[source] = (
                _unread(source, "too many logs to read") if full else _log(api, job, source)
            )
    if listing.gaps:
        name = UNLISTED if listing.has_actions else "CI"
        jobs = {**jobs, url: Job(name=name, state="stopped", words="not all listed")}
    events: list[Event] = [_spot(url, gap) for gap in listing.gaps]
    # Failed jobs last, since the last run of each kind is where the work stands.
    for source, job in reversed(list(jobs.items())):
        events += _events(source, job, logs.get(source))
    # With no job at all, nothing would have shown a check.
    whole = Piece(source=url, format="ci", sees=_CHECKS if jobs else frozenset(), events=events)
    return [whole, *(replace(log, events=()) for log in logs.values())]  # to find quotes' lines


def _events(source: str, job: Job, log: Piece | None) -> Iterator[Event]:
    # Any step can print the marks from which a log's reader tells the job's end.
    yield from (event for event in (log.events if log else ()) if not isinstance(event, Result))
    ok = {"passed": True, "failed": False}.get(job.state)
    yield Result(
        at=Place(source), name=job.name, ok=ok, quote=job.words, listed=True, idle=job.idle
    )
    if ok and job.idle:
        yield replace(_spot(source, "it is green, but its work was skipped"), hides=frozenset())
    if job.failed_before:
        reason = "it failed in an earlier attempt, and only the latest counts"
        yield replace(_spot(source, reason), hides=frozenset())


def _log(api: Api, job: Job, source: str) -> Piece:
    try:
        return read_piece(api.download(job.log), source, "github-actions")
    except GitHubError as error:
        return _unread(source, _UNAVAILABLE.get(error.status or 0, f"no log ({error})"))
    except InputError as error:
        return _unread(source, f"the log cannot be read ({error.reason})")


def _unread(source: str, reason: str) -> Piece:
    return Piece(source=source, format="ci", sees=_CHECKS, events=[_spot(source, reason)])


def _spot(source: str, reason: str) -> BlindSpot:
    return BlindSpot(at=Place(source), reason=reason, hides=_CHECKS, warn=True)
