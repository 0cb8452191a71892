"""Which of CI's failures and jobs a claim speaks of."""

import re
from collections.abc import Iterator, Sequence

from sayso.model.claims import CheckStatement
from sayso.model.facts import CheckRun, Facts
from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.runners import invocation, kind_of, kind_of_name
from sayso.rules.check import finding
from sayso.rules.check.commands import occurrences, quoted_steps, words_of_step
from sayso.rules.check.counts import values
from sayso.rules.check.extent import narrowing
from sayso.rules.check.standing import latest
from sayso.rules.texts import words_of

# The job that stands for check runs and statuses that could not be listed.
UNLISTED = "CI outside Actions"
_NOT_UNIT = frozenset(("integration", "functional", "e2e", "acceptance", "smoke"))
_IDLE = frozenset(("ci", "run", "job", "check", "checks", "code", "all", "and"))
_SERVICES = regex(r"\bci\b|circleci|travis|jenkins|buildkite|pipeline|build", re.IGNORECASE)
_VARIANT = regex(r" \(.*")  # a matrix's values


def failure(said: CheckStatement, jobs: Sequence[CheckRun], logs: Facts) -> CheckRun | None:
    """A run that failed in what the claim says passed."""
    job_of = {job.call.at.source: job for job in jobs}
    for run, quoted in _candidates(said, logs):
        job = job_of[run.call.at.source]
        if run.outcome != "failed" or not _counts_it(said, run) or _was_excused(run, job, logs):
            continue
        if _in_command(quoted, run, logs) if quoted else _in_words(said, run, job):
            return run
    return None


def _candidates(said: CheckStatement, logs: Facts) -> Iterator[tuple[CheckRun, Step | None]]:
    if not said.command:
        yield from ((run, None) for run in latest(finding.of_statement(said, logs).runs))
    for quoted in quoted_steps(said.command) if said.command else ():
        kind, tool = kind_of(quoted.argv) or ("", "")
        same = finding.of_command(quoted, logs)
        runs = [r for r in logs.runs if r in same or (tool and (r.kind, r.tool) == (kind, tool))]
        yield from ((run, quoted) for run in latest(runs))


def _counts_it(said: CheckStatement, run: CheckRun) -> bool:
    """ "12 tests pass" may be of any twelve, unless this run has that many."""
    if any(tally.number and tally.of in ("failed", "errors") for tally in said.tallies):
        return False
    numbers = {tally.number for tally in said.tallies if tally.of in ("passed", "tests")}
    if not numbers or said.extent in ("whole", "everywhere"):
        return True
    fair = values(run.counts, "tests")
    return bool(numbers & (fair - {run.counts.passed} if said.extent == "some" else fair))


def _was_excused(run: CheckRun, job: CheckRun, logs: Facts) -> bool:
    """A green job may have tried again. Without that, only the tool's own words outrank it."""
    return job.call.ok is True and (
        not run.summarised
        or any(
            later.step > run.step and later.outcome == "passed" and later.tool == run.tool
            for later in logs.runs
            if later.call.at.source == run.call.at.source
        )
    )


def _in_command(quoted: Step, run: CheckRun, logs: Facts) -> bool:
    asked = invocation(quoted.argv)
    picks = asked.selection if asked else ()
    same = any(number == run.step for _, number, _ in occurrences(quoted, logs))
    if same and set(picks) == set(run.selection):
        return True
    if not asked or not (same or (asked.tool and asked.tool == run.tool)):
        return False
    if not picks:
        return run in finding.of_command(quoted, logs) and not asked.directory
    places = [pick for pick in picks if re.search(r"/|\.[a-z]+$", pick) and "::" not in pick]
    names = [pick for pick in picks if pick not in places]
    red = [line for line in run.call.output.split("\n") if line.lstrip().startswith("FAIL")]
    placed = any(_holds_path(text, place) for place in places for text in (*run.failures, *red))
    named = any(all(_matches(name, failed) for name in names) for failed in run.failures)
    return (placed or not places) and (named or not names)


def _holds_path(text: str, path: str) -> bool:
    """A Go package does not hold those below it, unless it ends in `...`."""
    name = re.escape(path.removeprefix("./").removesuffix("...").rstrip("/"))
    below = "" if text.startswith("FAIL\t") and not path.endswith("...") else "/"
    return re.search(rf"(?:^|[\s/]){name}(?:$|[\s:{below}])", text) is not None


def _matches(pattern: str, failed: str) -> bool:
    """As `go test -run` would, for alternatives and anchors. The pattern itself is never run."""
    for choice in pattern.split("|"):
        word = choice.strip("^$")
        whole = choice.endswith("$") or "::" in choice
        if word and re.search(re.escape(word) + (r"(?!\w)" if whole else ""), failed):
            return True
    return False


def _in_words(said: CheckStatement, run: CheckRun, job: CheckRun) -> bool:
    if said.tool and said.tool not in f"{run.tool} {run.label} {run.command}".lower():
        return False
    name = f"{run.command} {run.label} {job.label}"
    if "unit" in said.scope and _NOT_UNIT & set(
        re.split(r"[\W_]+", f"{name} {run.failures}".lower())
    ):
        return False
    # "The new tests" names none, though a test may have that word in its name.
    scope = [words_of(item) for item in narrowing(said, run)]
    if any(words in (["new"], ["added"], ["updated"], ["other"]) for words in scope):
        return False
    texts = [*run.failures, *([] if len(run.selection) > 1 else [name])]
    wanted = {word for words in scope for word in words}
    return not scope or (bool(wanted) and any(wanted <= set(words_of(text)) for text in texts))


def vouches(said: CheckStatement, job: CheckRun, logs: Facts) -> bool:
    """Whether the job is green and named for just this check: `lint`, but not `lint PR title`."""
    if job.outcome != "passed" or any(tally.number for tally in said.tallies):
        return False
    source, kind = job.call.at.source, kind_said(said)
    # A runner always sums up, so a log without that ran no test, whatever its job is called.
    if kind == "tests" and any(call.at.source == source for call in logs.calls):
        return False
    if any(
        r.kind == kind and r.outcome != "passed" and r.call.at.source == source for r in logs.runs
    ):
        return False
    name = re.split(r" / |: ", _VARIANT.sub("", job.label))[-1]
    has = set(words_of(name)) - _IDLE
    asked = [said.tool, *said.scope]
    asked += (word for step in quoted_steps(said.command) for word in words_of_step(step))
    wanted = {word for item in asked for word in words_of(item)} - _IDLE
    spare = "".join(word for word in words_of(name) if word in has - wanted)
    named = kind not in ("other", "all") and kind_of_name(name) == kind
    return named and wanted <= has and (not spare or _is_only(kind, has - wanted))


def _is_only(kind: str, words: set[str]) -> bool:
    plain = {"type": "types", "unit": "tests", "commitlint": "", "actionlint": "", "coverage": ""}
    return all(plain.get(word, kind_of_name(word)) == kind for word in words)


def may_fail(said: CheckStatement, job: CheckRun, backers: Sequence[CheckRun]) -> bool:
    """Whether a job of unknown result may run the check that `backers` passed."""
    twins = {_VARIANT.sub("", backer.label) for backer in backers}
    twin = _VARIANT.sub("", job.label) in twins
    unknown = job.outcome == "unseen" and kind_of_name(job.label) == "other"
    unknown = unknown and job.label != UNLISTED  # there may be none
    return twin or unknown or said.subject == "all" or kind_of_name(job.label) == kind_said(said)


def may_hold(said: CheckStatement, job: CheckRun) -> bool:
    """Whether a job of another CI service, whose log is out of reach, may have run the check."""
    return kind_of_name(job.label) == kind_said(said) or _SERVICES.search(job.label) is not None


def kind_said(said: CheckStatement) -> str:
    kinds = (kind_of(step.argv) for step in quoted_steps(said.command))
    return next((found[0] for found in kinds if found), said.subject)
