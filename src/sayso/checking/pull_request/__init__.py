"""A pull request's description against its diff and its CI."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from sayso.checking.confidence import with_confidence
from sayso.checking.logs import check_message, summarise
from sayso.checking.outgoing import without_evidence
from sayso.checking.pull_request import ci, diff
from sayso.checking.pull_request.description import own_words
from sayso.checking.pull_request.settings import base_settings, proposed
from sayso.masking import Masker
from sayso.model.errors import SaysoError
from sayso.model.record import Piece
from sayso.model.report import Finding, Report, SessionReport, Undisclosed
from sayso.model.settings import Settings
from sayso.rules.check.jobs import measured_elsewhere
from sayso.sources.github import Api, parse_reference
from sayso.sources.github.jobs import list_jobs
from sayso.sources.github.pulls import read_files, read_pull

Quoting = TypeVar("Quoting", Finding, Undisclosed)


class Checked(Struct, frozen=True, kw_only=True):
    report: Report  # of one session, whose id is the head commit
    unfinished: int  # jobs that were still running
    settings: Settings  # the base commit's


def check_pull_request(
    name: str,
    api: Api | None = None,
    *,
    pieces: Sequence[Piece] = (),
    wait: float = 0,
    evidence: bool = True,
) -> Checked:
    """Judge the pull request that a URL or `OWNER/REPO#N` names. It only reads, and opens no file.

    Args:
        name: Its host is never asked: every request goes to `api`.
        api: A new one for each check. By default, that of `GITHUB_API_URL` with no token.
        pieces: More evidence of checks, actions and figures, such as the agent's session.
        wait: How many seconds to wait for running jobs.
        evidence: False leaves out the quotes, and changes no verdict.

    Raises:
        SaysoError: The name is not a pull request's, or that cannot be read. Whatever else cannot
            be had is a warning in the report.
    """
    api, reference = api or Api(), parse_reference(name)
    pull = read_pull(api, reference)
    # The diff before the wait, as it is always that of the newest commit.
    files, gap = read_files(api, reference, pull)
    changes = diff.piece_of(files, gap, proposed(api, reference, pull, files), pull.html_url)
    settings, unsettled = base_settings(api, reference, pull)
    listing = list_jobs(api, reference.root, pull.head.sha, wait)
    jobs = ci.by_source(listing)
    runs = ci.pieces_of(api, jobs, listing, pull.html_url)

    text = own_words(pull.body or "") or "(no description)"
    # Only the diff is merged, whatever else a session changed or a log mentions.
    by_diff = _session(text, [changes], settings)
    by_all = _session(text, [changes, *runs, *pieces], settings)
    (of_diff,), message = by_diff.messages, by_all.messages[-1]
    findings = [f for f in of_diff.findings if f.claim.kind == "change"]
    findings += (measured_elsewhere(f, jobs) for f in message.findings if f.claim.kind != "change")
    findings.sort(key=lambda finding: finding.claim.span)

    links = {file.filename: file.blob_url or "" for file in files}
    links |= {source: _own(job.url, pull.html_url) for source, job in jobs.items()}
    message = replace(
        of_diff,
        findings=tuple(_linked(f, links) for f in findings if f.rule not in settings.rules_off),
        undisclosed=tuple(_linked(action, links) for action in of_diff.undisclosed),
    )
    warnings = [warning.removeprefix(f"{pull.html_url}: ") for warning in by_all.warnings]
    warnings += filter(None, [Masker().cut(unsettled)])
    if any(file.filename.startswith(".github/workflows/") for file in files):
        warnings.append("this pull request changes the workflows that its CI runs")
    if listing.running:
        warnings.append(f"CI is unfinished: {len(listing.running)} of {len(jobs)} jobs still run")
    checks = tuple(replace(check, line=None) for check in by_all.state.checks)
    session = SessionReport(
        source=pull.html_url,
        format="pull-request",
        id=pull.head.sha,
        project=str(reference),
        messages=(with_confidence(message),),  # again, as a figure may have changed its rule
        state=replace(by_all.state, checks=checks, files=by_diff.state.files),
        warnings=tuple(warnings),
    )
    report = Report(
        summary=summarise([session]),
        sessions=(session if evidence else without_evidence(session),),
        rules_off=settings.rules_off,
    )
    return Checked(report=report, unfinished=len(listing.running), settings=settings)


def _session(text: str, pieces: Sequence[Piece], settings: Settings) -> SessionReport:
    report = check_message(text, pieces, settings=settings)
    if report.errors:
        raise SaysoError(f"the pull request was not checked: {report.errors[0].reason}")
    return report.sessions[0]


def _own(url: str, pull_url: str) -> str:
    """Whoever posts a status chooses its link, so one that leaves GitHub is not passed on."""
    site = "/".join(pull_url.split("/")[:3])
    return url if url.startswith(f"{site}/") else f"{pull_url}/checks"


def _linked(item: Quoting, links: Mapping[str, str]) -> Quoting:
    quotes = (replace(quote, url=links.get(quote.source, "")) for quote in item.evidence)
    return replace(item, evidence=tuple(quotes))
