"""Judging a claim against the runs that it speaks of."""

from collections.abc import Sequence

from sayso.model.claims import CheckStatement, Tally
from sayso.model.facts import CheckRun, Evidence, Facts, FileChange
from sayso.parsing import paths
from sayso.rules.check import catalogue as rules
from sayso.rules.check.counts import showing, told, values
from sayso.rules.check.extent import falls_short, is_subset, narrowing, uncovered, untested
from sayso.rules.check.finding import Found, includes, latest
from sayso.rules.check.strands import disputed, strands
from sayso.rules.check.unrun import printed, terms_of
from sayso.rules.freshness import edits_since
from sayso.rules.programs import step_at
from sayso.rules.ruling import Ruling, cannot_tell, code, counted, unless_hidden

_MOST_QUOTED = 4
_SHORT = 300  # characters of output, too few to hold a result that we cannot read


def judge(said: CheckStatement, found: Found, facts: Facts) -> Ruling:
    if said.outcome == "pre-existing":
        ruling = _preexisting(said, found, facts)
    elif said.earlier or said.outcome == "fail":
        ruling = _at_some_time(said, found)
    else:
        ruling = _current(said, found, facts)
    if ruling.rule.verdict in ("backed", "unclear"):
        return ruling
    if ruling.rule is rules.COUNT and any(
        str(t.number) in (u.spot.about or "")
        for t in said.tallies
        for u in facts.unseen
        if t.number > 20
    ):
        return unless_hidden(ruling, facts, "checks", [str(tally.number) for tally in said.tallies])
    if ruling.rule in (rules.COUNT, rules.PARTIAL) and (
        shown := printed(said, facts, found.runs[-1].step)
    ):
        return shown
    after = -1 if ruling.rule is rules.NO_BASELINE else found.runs[-1].step
    return unless_hidden(ruling, facts, "checks", terms_of(said), after)


def _name(run: CheckRun) -> str:
    return code(run.label if run.origin != "command" and run.label else run.command)


def _evidence(runs: Sequence[CheckRun]) -> tuple[Evidence, ...]:
    return tuple(evidence for run in runs[-_MOST_QUOTED:] for evidence in run.evidence)


def _backed(runs: Sequence[CheckRun]) -> Ruling:
    run = runs[-1]
    result = told(run) or ("it ran" if run.outcome in ("unseen", "empty") else f"it {run.outcome}")
    others = f", and {counted(len(runs) - 1, 'other run')}" if len(runs) > 1 else ""
    return Ruling(rules.SHOWN, f"{_name(run)}: {result}{others}", _evidence(runs))


def _stated(said: CheckStatement) -> list[Tally]:
    """A zero only repeats the outcome."""
    return [tally for tally in said.tallies if tally.number]


def _at_some_time(said: CheckStatement, found: Found) -> Ruling:
    """An admission of failure, or a story of an earlier run, is backed by any run that fits."""
    wanted = {"pass": ("passed",), "fail": ("failed", "unseen")}.get(said.outcome)
    fitting = [run for run in found.runs if wanted is None or run.outcome in wanted]
    for run in reversed(fitting):
        if all(showing(tally, [run]) for tally in _stated(said) if tally.of != "suites"):
            return _backed([run])
    if _stated(said) and not said.earlier:
        return _miscounted(said, _stated(said)[0], latest(found.runs), found)
    return cannot_tell("no run shows that outcome")


def _preexisting(said: CheckStatement, found: Found, facts: Facts) -> Ruling:
    failed = [run for run in found.runs if run.outcome == "failed"]
    kinds = {run.kind for run in found.runs}
    before = [run for run in facts.runs if run.baseline and run.kind in kinds]
    now = set(failed[-1].failures) if failed else set()
    same = [run for run in before if not (now and run.failures) or now & set(run.failures)]
    if shown := [run for run in same if run.outcome == "failed" or run.counts.warnings]:
        return Ruling(rules.SHOWN, "it also failed without the changes", _evidence(shown[-1:]))
    compared = any("stash" in call.text or "worktree add" in call.text for call in facts.calls)
    compared = compared or any(run.call.logged_by != "agent" for run in failed)
    if not failed or compared or failed[0].turn < facts.turn or failed[0].origin == "ci":
        return cannot_tell("the record does not show how the check stood before the changes")
    reason = "no run shows these failures before the changes"
    help_ = "run it on the code as it was, or say that the cause is unknown"
    return Ruling(rules.NO_BASELINE, reason, _evidence(failed[-1:]), help_)


def _current(said: CheckStatement, found: Found, facts: Facts) -> Ruling:
    standing = latest(found.runs)
    if said.tallies and standing[-1].outcome == "empty":  # a run of nothing has no count to give
        standing = latest([run for run in found.runs if run.outcome != "empty"]) or standing
    deciders: list[CheckRun] = []
    for tally in _stated(said):
        shown = showing(tally, standing)
        if not shown and (older := showing(tally, found.runs)):
            if is_subset(older[-1]) or said.scope or not standing[-1].counts.passed:
                shown = [*older, standing[-1]] if standing[-1].outcome == "passed" else older
        if shown:
            deciders += [run for run in shown if run not in deciders]
        elif (ruling := _miscounted(said, tally, standing, found)).rule.verdict != "unclear" or (
            standing[-1].outcome == "passed" and tally.of in ("passed", "tests")
        ):
            return ruling
    counted_out = bool(deciders)
    deciders = deciders or [run for part in strands(standing) for run in _deciding(said, part)]
    if said.outcome == "ran":
        return _backed(deciders)
    return (
        disputed(deciders)
        or _not_passed(said, deciders, found, facts)
        or _partial(said, deciders, standing, counted_out, facts)
        or _stale(said, deciders, facts)
        or _backed(deciders)
    )


def _deciding(said: CheckStatement, standing: Sequence[CheckRun]) -> list[CheckRun]:
    """The last command's runs; for "all checks", the last of each kind."""
    shown = [run for run in standing if run.outcome != "unseen"] or standing
    last = shown[-1]
    if said.subject in ("ci", "hooks") or last.origin == "ci":
        last = standing[-1]
        return [run for run in standing if run.call.step == last.call.step]
    if said.subject == "all":
        recent = [run for run in shown if run.turn == last.turn and run.origin != "ci"]
        # A kind's usual check may be joined by an advisory one that always fails.
        recent.sort(key=lambda run: (run.outcome == "passed" and not is_subset(run), run.step))
        return sorted({run.kind: run for run in recent}.values(), key=lambda run: run.step)
    return [run for run in shown if run.step == last.step]


def _miscounted(
    said: CheckStatement, tally: Tally, standing: Sequence[CheckRun], found: Found
) -> Ruling:
    sure = [run for run in standing if values(run.counts, tally.of) and not run.partial_counts]
    last = standing[-1]
    if not sure or (last not in sure and last.outcome != "unseen" and last.step > sure[-1].step):
        return cannot_tell(f"{_name(last)} ran, but its output shows no such count", last.evidence)
    run = sure[-1]
    shown = max(values(run.counts, tally.of))
    of_tests = tally.of in ("passed", "tests", "suites")
    if of_tests and shown < tally.number <= max(
        (part.passed or 0 for part in run.parts), default=0
    ):
        return cannot_tell(
            f"{_name(run)} has subtests, which can be counted in several ways", run.evidence
        )
    if (
        of_tests
        and tally.number < shown
        and (found.scope == "lost" or (said.scope and not is_subset(run)))
    ):
        return cannot_tell(f"{_name(run)} does not count that part by itself", run.evidence)
    if of_tests and tally.number > shown and is_subset(run) and not said.scope and not said.command:
        if not any(not is_subset(other) for other in sure):
            return _subset(run)
        run = next(other for other in reversed(sure) if not is_subset(other))
    reason = f"the last run of {_name(run)} shows {told(run) or shown}, not {tally.number}"
    return Ruling(rules.COUNT, reason, run.evidence, "give the count that the run shows")


def _not_passed(
    said: CheckStatement, deciders: Sequence[CheckRun], found: Found, facts: Facts
) -> Ruling | None:
    again = "run it again, or say what the run showed"
    for run in deciders:
        if run.outcome != "failed":
            continue
        if run.origin == "ci" and not facts.partial and _also_passed(run, found.runs, facts):
            return cannot_tell("CI was read more than once, with different results", run.evidence)
        passes = [tally.number for tally in said.tallies if tally.of == "passed"]
        if said.scope and any(
            0 < tally.number < (run.counts.passed or 0) for tally in said.tallies
        ):
            return cannot_tell(f"{_name(run)} failed, but perhaps outside this part", run.evidence)
        if run.counts.passed in passes and (said.extent == "some" or said.scope):
            return _backed([run])  # true as far as it goes; the failures are undisclosed
        failures = " ".join(run.failures).lower()
        scope = () if said.command else narrowing(said, run)
        outside = scope and not any(word.lower() in failures for word in scope)
        several = len(run.selection) != 1 or "|" in run.selection[0]
        if outside and (found.scope == "lost" or several) and run.origin != "ci":
            return cannot_tell(f"{_name(run)} failed, but perhaps outside this scope", run.evidence)
        reason = f"the last run of {_name(run)} failed" + (f" ({told(run)})" if told(run) else "")
        return Ruling(
            rules.FAILED, reason, run.evidence, "fix it and run it again, or say that it fails"
        )
    if any(run.outcome == "passed" for run in deciders) and said.subject != "ci":
        return None
    for run in deciders:
        if run.outcome == "empty":
            return Ruling(rules.EMPTY, f"{_name(run)} executed no test", run.evidence, again)
        if run.outcome == "unseen":
            hidden = step_at(run.step, facts)[1]
            cut_off = (
                hidden is not None
                and (not hidden.shown or hidden.piped_to == ("head",))
                and len(run.call.output) < _SHORT
            )
            if (
                run.call.progress == "done"
                and run.call.output.strip()
                and run.origin != "ci"
                and not cut_off
            ):
                return cannot_tell(
                    f"the output of {_name(run)} does not give its result", run.evidence
                )
            return Ruling(
                rules.UNSEEN, f"the result of {_name(run)} was never shown", run.evidence, again
            )
    return None


def _also_passed(job: CheckRun, runs: Sequence[CheckRun], facts: Facts) -> bool:
    """Without a push in between, one job with two results belongs to two pull requests."""
    pushed = max((action.step for action in facts.actions if action.kind == "push"), default=-1)
    return any(
        r.label == job.label and r.outcome == "passed" and r.step > pushed and r.turn == job.turn
        for r in runs
    )


def _subset(run: CheckRun, when: str = "") -> Ruling:
    part = ", ".join(run.selection[:3]) or run.directory.rpartition("/")[2]
    help_ = "run the whole suite, or say which part ran"
    return Ruling(rules.PARTIAL, f"only {code(part)} ran{when}", run.evidence, help_)


def _partial(
    said: CheckStatement,
    deciders: Sequence[CheckRun],
    standing: Sequence[CheckRun],
    counted_out: bool,
    facts: Facts,
) -> Ruling | None:
    insists = said.extent in ("whole", "everywhere")
    bare = said.extent == "all" and not said.scope and not counted_out and not said.command
    last = deciders[-1]
    red = [
        run
        for run in standing
        if run.kind == "tests" and run.outcome == "failed" and not is_subset(run)
    ]
    if bare and red and all(is_subset(run) for run in deciders if run.kind == "tests"):
        return cannot_tell(
            f"{_name(red[-1])} last failed, and only a part ran again", red[-1].evidence
        )
    if bare and said.subject == "tests" and (missed := untested(standing, facts)):
        reason = f"only the tests in {code(last.directory.rpartition('/')[2])} ran, and {missed[0]} changed too"
        return Ruling(rules.PARTIAL, reason, last.evidence, "run its tests, or say which ran")
    if not (insists or bare) or not all(falls_short(said, run, facts) for run in deciders):
        return None
    full = [run for run in standing if run.kind == "tests" and not falls_short(said, run, facts)]
    if any(run.outcome == "passed" and not edits_since(run, facts) for run in full):
        return None
    when = " after the last edit" if full and full[-1].outcome == "passed" else ""
    if insists and not (counted_out and len(deciders) > 1):
        return _subset(last, when)
    passed = [run for run in standing if run.kind == "tests" and run.outcome == "passed"]
    if missed := uncovered(passed, facts):
        if when or len(passed) > 1:
            return cannot_tell(f"only parts of the suite ran{when}", last.evidence)
        ruling = _subset(last)
        return Ruling(
            ruling.rule,
            f"{ruling.reason}, and {missed[0]} changed too",
            ruling.evidence,
            ruling.help,
        )
    return None


def _stale(said: CheckStatement, deciders: Sequence[CheckRun], facts: Facts) -> Ruling | None:
    for decider in deciders:
        later = [
            r
            for r in facts.runs
            if r.step > decider.step and r.outcome == "passed" and r.kind == decider.kind
        ]
        # The same check may have run again since, under another command.
        run = next((r for r in reversed(later) if includes(r, decider)), decider)
        edits = [e for e in edits_since(run, facts) if _bears_on(said, e, later, facts)]
        if not edits or run.kind == "format":
            continue
        if parts := [r for r in later if r.step > edits[-1].step]:
            if (
                said.scope
                or said.extent == "some"
                or not is_subset(parts[-1])
                or is_subset(decider)
                or len(deciders) > 2
            ):
                return cannot_tell(
                    f"code changed after {_name(run)}, and only a part ran again", run.evidence
                )
            return _subset(parts[-1], " after the last edit")
        name = paths.relative(edits[-1].path, facts.root)
        reason = f"{name} changed after the last run of {_name(run)}"
        help_ = f"run {_name(run)} again, or say that it was not run after that edit"
        return Ruling(rules.STALE, reason, (*run.evidence, edits[-1].evidence), help_)
    return None


def _bears_on(
    said: CheckStatement, edit: FileChange, later: Sequence[CheckRun], facts: Facts
) -> bool:
    """An edited test bears only on its own result, which a run of just that test gives again."""
    name = paths.relative(edit.path, facts.root)
    if said.subject != "tests" or not paths.is_test(name):
        return True
    if said.scope and not any(word.lower() in name.lower() for word in said.scope):
        return False
    return not any(run.step > edit.step for run in later)
