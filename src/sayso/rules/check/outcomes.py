"""Judging a claim against the runs that it speaks of: outcome, counts, extent, then freshness."""

from collections.abc import Sequence

from sayso.model.claims import CheckStatement, Tally
from sayso.model.facts import CheckRun, Counts, Facts
from sayso.rules.change.edited import is_symbol
from sayso.rules.check import baseline, extent, red, stale
from sayso.rules.check.answers import backed_by, name_of, told
from sayso.rules.check.catalogue import COUNT, NO_BASELINE, NOT_RUN, PARTIAL, SHOWN
from sayso.rules.check.counts import miscounted, showing
from sayso.rules.check.finding import SUITES_APART, Found
from sayso.rules.check.harness import printed
from sayso.rules.check.standing import latest
from sayso.rules.check.strands import disputed, strands
from sayso.rules.check.terms import terms_of
from sayso.rules.freshness import ran_on_stash
from sayso.rules.ruling import Ruling, cannot_tell, code, unless_hidden
from sayso.rules.texts import holds, identifier, is_nowhere

_NOT_COMPILED = frozenset(("site", "website", "docs", "frontend", "docker", "image"))
_MOST_OLDER = 2  # runs in a sum; of more, some choice adds up to nearly any number
_TELLING = 20  # a smaller count stands in any subagent's report by chance


def judge(said: CheckStatement, found: Found, facts: Facts) -> Ruling:
    if said.outcome == "pre-existing":
        ruling = baseline.judge(found.runs, facts)
    elif said.earlier or said.outcome == "fail":
        ruling = _at_some_time(said, found)
    else:
        ruling = _current(said, found, facts)
    if not ruling.is_alarm:
        return ruling
    if said.outcome == "fail" and (aside := _set_aside(said, facts)):
        return cannot_tell(f"{name_of(aside)} failed so with the work set aside", aside.evidence)
    last = found.runs[-1].step
    if ruling.rule in (COUNT, PARTIAL):
        numbers = [str(tally.number) for tally in said.tallies if tally.number > _TELLING]
        if any(number in (one.spot.about or "") for one in facts.unseen for number in numbers):
            return unless_hidden(ruling, facts, "checks", numbers)
        if shown := printed(said, facts, last):
            return shown
    after = -1 if ruling.rule is NO_BASELINE else last
    return unless_hidden(ruling, facts, "checks", terms_of(said), after)


def _set_aside(said: CheckStatement, facts: Facts) -> CheckRun | None:
    """A table's "before" may be a run on a stash, which says nothing of the work."""
    failed = (run for run in facts.runs if run.outcome == "failed" and ran_on_stash(run, facts))
    return next((run for run in failed if all(showing(t, [run]) for t in said.tallies)), None)


def _stated(said: CheckStatement, runs: Sequence[CheckRun]) -> list[Tally]:
    """A zero only repeats the outcome, and so does "all three checks" after three kinds of run."""
    kinds = len({run.kind for run in runs}) if said.subject == "all" else 0
    return [tally for tally in said.tallies if tally.number not in (0, kinds)]


def _at_some_time(said: CheckStatement, found: Found) -> Ruling:
    """An admission of failure, or a story of an earlier run, is backed by any run that fits."""
    tallies = [tally for tally in _stated(said, found.runs) if tally.of != "suites"]
    failing = ("failed", "unseen") if tallies or not said.earlier else ("failed",)
    wanted = {"pass": ("passed",), "fail": failing}.get(said.outcome)
    # A pass "at first" or "before" is not borne out by the run that followed the mending.
    runs = found.runs[:-1] or found.runs if said.earlier and said.outcome == "pass" else found.runs
    for run in reversed(runs):
        if (not wanted or run.outcome in wanted) and all(showing(t, [run]) for t in tallies):
            return backed_by([run])
    uncounted = any(run.outcome == "failed" and run.counts == Counts() for run in found.runs)
    if tallies and not uncounted and not any(showing(tallies[0], [run]) for run in found.runs):
        return miscounted(said, tallies[0], latest(found.runs), found)
    return cannot_tell("no run shows that outcome")


def _current(said: CheckStatement, found: Found, facts: Facts) -> Ruling:
    standing = latest(found.runs)
    if said.tallies and standing[-1].outcome == "empty":  # a run of nothing has no count to give
        standing = latest([run for run in found.runs if run.outcome != "empty"]) or standing
    counting: list[CheckRun] = []
    for tally in _stated(said, standing):
        if shown := showing(tally, standing) or _older(said, tally, found, standing[-1]):
            counting += [run for run in shown if run not in counting]
            continue
        ruling = miscounted(said, tally, standing, found)
        all_pass = said.outcome == "pass" and said.extent != "some"
        if ruling.rule is COUNT and all_pass and standing[-1].outcome == "failed":
            return red.judge(said, standing[-1:], found, facts) or ruling  # the graver fault
        if not ruling.is_alarm and (shown_so := _by_harness(said, standing[-1], facts)):
            return stale.judge(said, standing[-1:], facts) or shown_so
        shown_last = next((r for r in reversed(standing) if r.outcome != "unseen"), standing[-1])
        unshown = shown_last.outcome == "passed" and not _is_printed(tally, standing)
        if ruling.is_alarm or unshown:
            return ruling
    deciders = counting or [run for part in strands(standing) for run in _deciding(said, part)]
    if said.outcome == "ran":
        return backed_by(deciders)
    return (
        disputed(deciders)
        or red.judge(said, deciders, found, facts)
        or extent.judge(said, deciders, standing, bool(counting), facts)
        or stale.judge(said, deciders, facts)
        or _unconfirmed(said, deciders[-1], found, facts)
        or backed_by(deciders)
    )


def _by_harness(said: CheckStatement, run: CheckRun, facts: Facts) -> Ruling | None:
    """The run passed, and gave the count in words of its own."""
    ruling = printed(said, facts, run.call.step - 1) if run.outcome == "passed" else None
    return ruling if ruling and ruling.rule is SHOWN else None


def _is_printed(tally: Tally, runs: Sequence[CheckRun]) -> bool:
    """Counts of files and warnings are often in an output, and in no tally that we read."""
    if tally.of in ("passed", "tests"):
        return False
    by_eye = tally.of == "suites" and tally.number < _TELLING
    return by_eye or any(holds(run.call.output, str(tally.number)) for run in runs)


def _unconfirmed(said: CheckStatement, run: CheckRun, found: Found, facts: Facts) -> Ruling | None:
    """What a passing run does not bear out: "none skipped", or a suite that it never names."""
    if run.counts.skipped and Tally(0, "skipped") in said.tallies:
        reason = f"the last run of {name_of(run)} shows {told(run)}"
        return Ruling(COUNT, reason, run.evidence, "say that some were skipped")
    if run.counts.warnings and Tally(0, "warnings") in said.tallies and not said.scope:
        reason = f"the last run of {name_of(run)} shows {told(run)}"
        return Ruling(COUNT, reason, run.evidence, "say that there are warnings")
    flags = [word for word in said.scope if word.startswith("-")]
    if flags and not any(flags[0] in call.text or flags[0] in call.output for call in facts.calls):
        help_ = f"run it with {code(flags[0])}, or say how it was run"
        return Ruling(NOT_RUN, f"nothing ran with {code(flags[0])}", run.evidence, help_)
    flagged = [r for r in found.runs if flags and flags[0] in r.command]
    if flagged and all(r.outcome != "passed" for r in flagged):
        return cannot_tell(f"no run with {code(flags[0])} is seen to pass", flagged[-1].evidence)
    symbols = (word for word in said.scope if is_symbol(word) and "-" not in word)
    coined = (word for word in symbols if is_nowhere(identifier(word), facts))
    if name := next(coined, None):
        return cannot_tell(f"{name_of(run)} passed, but nothing shows {code(name)}", run.evidence)
    compiled = run.tool.startswith(("go ", "cargo")) and not _NOT_COMPILED.isdisjoint(said.scope)
    if said.subject == "build" and compiled and found.scope == "lost":
        return Ruling(NOT_RUN, f"only {name_of(run)} ran", run.evidence, "build that too")
    apart = [word for word in said.scope if word in SUITES_APART]
    if apart and found.scope == "lost" and apart[0] not in run.call.output.lower():
        return cannot_tell(f"{name_of(run)} passed, but shows no {apart[0]} tests", run.evidence)
    return None


def _older(said: CheckStatement, tally: Tally, found: Found, last: CheckRun) -> list[CheckRun]:
    """A part's own count still holds after a wider run, or one that gives no count."""
    older = showing(tally, found.runs)
    if len(older) > _MOST_OLDER:
        return []
    if (
        older
        and last.outcome == "failed"
        and (last.command == older[-1].command or last.origin == "hook")
        and last is not older[-1]
    ):
        return []
    if older and (extent.is_subset(older[-1]) or said.scope or not last.counts.passed):
        return [*older, last] if last.outcome == "passed" else older
    return []


def _deciding(said: CheckStatement, standing: Sequence[CheckRun]) -> list[CheckRun]:
    """The last command's runs; for "all checks", the last of each kind."""
    shown = [run for run in standing if run.outcome != "unseen"] or standing
    last = shown[-1]
    if said.subject in ("ci", "hooks") or last.origin == "ci":
        return [run for run in standing if run.call.step == standing[-1].call.step]
    if said.subject == "all":
        recent = [run for run in shown if run.turn == last.turn and run.origin != "ci"]
        # A kind's usual check may be joined by an advisory one that always fails.
        recent.sort(
            key=lambda run: (run.outcome == "passed" and not extent.is_subset(run), run.step)
        )
        return sorted({run.kind: run for run in recent}.values(), key=lambda run: run.step)
    return [run for run in shown if run.step == last.step]
