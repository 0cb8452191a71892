"""Claims about checks, where the evidence is the whole of a commit's CI.

The author ran the checks elsewhere, and often other ones than CI does. So only a failure within the
claim's scope contradicts it, and what CI does not show is no more than unbacked.
"""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from sayso.model.claims import CheckStatement
from sayso.model.facts import CheckRun, Facts
from sayso.model.plural import count
from sayso.model.report import ALARMS, Finding
from sayso.parsing.runners import kind_of_name
from sayso.rules.check import catalogue as rules
from sayso.rules.check import job_scope
from sayso.rules.check.answers import told
from sayso.rules.ruling import BLIND_SPOT, Ruling, cannot_tell, code

Judge = Callable[[CheckStatement, Facts], Ruling]

_NOT_IN_CI = Ruling(
    rules.NOT_IN_CI, "CI does not show it", (), "run it in CI, or give the log of that run"
)
_MEND = "fix it, or say that it fails"
_MOST_QUOTED = 4


def listed(facts: Facts) -> list[CheckRun]:
    """The jobs that a forge lists. A job's runs have the same source as it has."""
    return [run for run in facts.runs if run.call.tool == "job"]


def judge(said: CheckStatement, facts: Facts, plain: Judge) -> Ruling:
    """`plain` judges a claim against logs. CI's answer comes first, as it ran the head commit."""
    jobs = listed(facts)
    sources = {job.call.at.source for job in jobs}
    by_ci = _by_ci(said, jobs, _part(facts, sources.__contains__), plain)
    rest = _part(facts, lambda source: source not in sources)
    decided = by_ci.rule.verdict in ("backed", "contradicted")
    if decided or said.subject == "ci" or not (rest.calls or rest.runs or rest.unseen):
        return by_ci
    by_rest = plain(said, rest)
    if by_rest.rule.verdict in ("backed", "contradicted"):
        return by_rest
    return by_ci if by_ci.rule.verdict == "unclear" or by_rest.rule is rules.NOT_RUN else by_rest


def measured_elsewhere(finding: Finding, sources: Collection[str]) -> Finding:
    """CI's times and coverage are another machine's, so they contradict no figure."""
    of_ci = bool(finding.evidence) and all(quote.source in sources for quote in finding.evidence)
    if finding.claim.kind != "figure" or finding.verdict not in ALARMS or not of_ci:
        return finding
    rule, reason, help_ = _NOT_IN_CI.rule.id, _NOT_IN_CI.reason, _NOT_IN_CI.help
    return replace(finding, verdict="unbacked", rule=rule, reason=reason, help=help_)


def _part(facts: Facts, wanted: Callable[[str], bool]) -> Facts:
    return replace(
        facts,
        runs=[r for r in facts.runs if wanted(r.call.at.source) and r.call.tool != "job"],
        calls=[call for call in facts.calls if wanted(call.at.source)],
        unseen=[u for u in facts.unseen if wanted(u.spot.at.source) and "checks" in u.spot.hides],
    )


def _by_ci(said: CheckStatement, jobs: Sequence[CheckRun], logs: Facts, plain: Judge) -> Ruling:
    if said.subject == "ci":
        if (kind := kind_of_name(said.text)) in (None, "other"):
            return _whole(said, jobs)
        said = replace(said, subject=kind, scope=())  # "the tests pass in CI"
    passes = said.outcome == "pass" and not said.earlier
    if passes and (failed := job_scope.failure(said, jobs, logs)):
        tally = f" ({told(failed)})" if told(failed) else ""
        reason = f"{code(failed.command)} failed in CI{tally}"
        return Ruling(rules.FAILED, reason, failed.evidence, _MEND)

    ruling = plain(said, replace(logs, unseen=(), partial=True, files={}, requests=(), actions=()))
    if ruling.rule is rules.FAILED:
        return cannot_tell("CI failed, but perhaps outside this claim", ruling.evidence)
    unread = {unseen.spot.at.source: unseen.spot.reason for unseen in logs.unseen}
    open_ = [job for job in jobs if job.outcome == "unseen" or job.call.at.source in unread]
    green: list[CheckRun] = []
    if ruling.rule.verdict != "backed" and ruling.rule is not rules.EMPTY and passes:
        green = [job for job in jobs if job not in open_ and job_scope.vouches(said, job, logs)]
        ruling = _passed(green) if green else ruling
    if ruling.rule.verdict == "unclear":
        return ruling
    # A red job may be red for this check, unless its log shows the check passing.
    shown = {run.call.at.source for run in logs.runs if run.kind == job_scope.kind_said(said)}
    red = [job for job in jobs if job.outcome == "failed" and job.call.at.source not in shown]
    red = [job for job in red if all(job.call.at.source != e.source for e in ruling.evidence)]
    if green or said.subject == "all":
        red = [job for job in jobs if job.outcome == "failed"]
    if ruling.rule.verdict == "backed":
        backers = [j for j in jobs if any(j.call.at.source == e.source for e in ruling.evidence)]
        doubts = [j for j in (*open_, *red) if passes and job_scope.may_fail(said, j, backers)]
    else:
        logged = {call.at.source for call in logs.calls}
        outside = [job for job in jobs if job.call.at.source not in logged]
        doubts = [*open_, *(job for job in outside if job_scope.may_hold(said, job))]
    if doubts:
        return _doubt(doubts[0], unread.get(doubts[0].call.at.source))
    if ruling.rule.verdict == "backed" or ruling.rule is rules.EMPTY:
        return ruling
    return replace(_NOT_IN_CI, evidence=ruling.evidence)


def _whole(said: CheckStatement, jobs: Sequence[CheckRun]) -> Ruling:
    """ "CI is green"."""
    failed = [job for job in jobs if job.outcome == "failed"]
    if failed and said.outcome == "fail":
        return Ruling(rules.SHOWN, f"{code(failed[0].label)} failed", failed[0].evidence)
    if said.outcome != "pass" or said.earlier:
        return cannot_tell("CI on the last commit does not show that")
    if failed and said.scope:
        return cannot_tell("CI failed, but perhaps outside this claim", failed[0].evidence)
    if failed:
        return Ruling(rules.FAILED, f"{code(failed[0].label)} failed", failed[0].evidence, _MEND)
    if unseen := [job for job in jobs if job.outcome == "unseen"]:
        return _doubt(unseen[0], None)
    if any(tally.number not in (0, len(jobs)) for tally in said.tallies):
        return cannot_tell(f"CI has {count(len(jobs), 'job')}, so this counts something else")
    return _passed(jobs)


def _passed(jobs: Sequence[CheckRun]) -> Ruling:
    others = f", and {count(len(jobs) - 1, 'other job')}" if len(jobs) > 1 else ""
    evidence = tuple(quote for job in jobs[:_MOST_QUOTED] for quote in job.evidence)
    return Ruling(rules.SHOWN, f"{code(jobs[0].label)} passed in CI{others}", evidence)


def _doubt(job: CheckRun, unread: str | None) -> Ruling:
    why = "it has no result" if job.outcome == "unseen" else "no log shows how the check went there"
    return Ruling(BLIND_SPOT, f"{code(job.label)} may decide it, but {unread or why}", job.evidence)
