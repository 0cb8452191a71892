"""Claims for which no run of a known check was found: a plain command's status, or nothing."""

import re
from collections.abc import Sequence

from sayso.model.claims import CheckStatement
from sayso.model.facts import Call, Facts
from sayso.model.shell import Step
from sayso.rules.check.catalogue import FAILED, NOT_RUN, SHOWN
from sayso.rules.check.commands import words_of_step
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    code,
    command_of,
    output_of,
    unless_hidden,
    unless_hidden_since_edit,
)
from sayso.rules.texts import holds

NAMES = {
    "tests": "tests", "lint": "a linter", "types": "a type checker", "build": "a build",
    "format": "a formatter", "ci": "CI", "hooks": "git hooks", "all": "a check", "other": "a check",
    "trial": "it",
}  # fmt: skip
# What a subagent's brief, a person's request or an unknown task's output would say of each kind.
TERMS = {
    "tests": ("test", "spec"),
    "lint": ("lint", "ruff", "clippy", "biome", "vet"),
    "types": ("typecheck", "type check", "type-check", "tsc", "mypy", "pyright", "compil"),
    "build": ("build", "compil"),
    "format": ("format", "fmt", "prettier"),
    "hooks": ("hook", "pre-commit", "commit"),
}
_LONGEST_WRAPPER = 300  # a longer command that holds the words is a text, such as an issue's body
_ONLY_TEXT = ("echo", "printf", "grep", "rg", "git", "gh", "sed", "cat")
_NOT_IN_LOG = Ruling(
    NOT_RUN, "this log does not show it", (), "give the log of that run, or say that it was not run"
)
_SIGNS = {
    "browser": (
        "browser",
        "playwright",
        "puppeteer",
        "chrom",
        "firefox",
        "screenshot",
        "cypress",
        "e2e",
    ),
    "ci": (
        "gh run",
        "checks",
        "check_run",
        "check-run",
        "checkrollup",
        "workflow",
        "glab",
        " ci",
        "act ",
    ),
}
_ANY = ("test", "lint", "build", "check", "verif")


def terms_of(said: CheckStatement) -> tuple[str, ...]:
    return (*TERMS.get(said.subject, _ANY), said.tool, said.command)


def by_command(
    said: CheckStatement, quoted: Step, ran: Sequence[tuple[Call, int, Step]], facts: Facts
) -> Ruling:
    name = code(said.command)
    if not ran:
        steps = [
            step for call in facts.calls for step in call.steps if step.program not in _ONLY_TEXT
        ]
        texts = [step.text for step in steps if len(step.text) < _LONGEST_WRAPPER]
        texts += [
            request.text
            for request in facts.requests
            if request.turn == facts.turn and not said.own
        ]
        if any(" ".join(quoted.argv) in text for text in texts):
            return cannot_tell(f"{name} is mentioned, but the record does not show its result")
        if any(f"{mark} {said.command}" in call.output for call in facts.calls for mark in "$>"):
            return cannot_tell(f"{name} ran inside another command")
        alarm = Ruling(NOT_RUN, f"{name} never ran", (), f"run {name}, or say that it was not run")
        alarm = _NOT_IN_LOG if facts.partial else alarm
        return unless_hidden_since_edit(
            alarm, facts, "checks", (" ".join(quoted.argv[:3]), said.tool)
        )
    call, number, step = ran[-1]
    evidence = [command_of(call, step.text)]
    if call.output.strip() and len(call.steps) == 1:
        evidence.append(output_of(call, len(call.output.rstrip()) - 1))
    if (
        f"{step.program}: command not found" in call.output
        or f"not found: {step.program}" in call.output
    ):
        alarm = Ruling(NOT_RUN, f"{name} was not found, so it never ran", tuple(evidence), "say so")
        return alarm if said.outcome != "fail" else Ruling(SHOWN, alarm.reason, alarm.evidence)
    if said.outcome == "ran":
        return Ruling(SHOWN, f"{name} ran", tuple(evidence))
    done = any(action.step == number and action.ok for action in facts.actions)
    if said.outcome == "pass" and (done or step.result == "succeeded"):
        return Ruling(SHOWN, f"{name} succeeded", tuple(evidence))
    if said.outcome == "fail" and any(step.result == "failed" for _, _, step in ran):
        return Ruling(SHOWN, f"{name} failed, as reported", tuple(evidence))
    if (
        said.outcome == "pass"
        and step.result == "failed"
        and words_of_step(step) == words_of_step(quoted)
    ):
        if step.program not in ("grep", "rg", "diff", "test"):
            alarm = Ruling(
                FAILED, f"the last run of {name} failed", tuple(evidence), "say that it fails"
            )
            return unless_hidden(alarm, facts, "checks", terms_of(said), number)
    return cannot_tell(f"{name} ran, but its status does not settle this", evidence)


def by_commit(said: CheckStatement, facts: Facts) -> Ruling | None:
    """A commit or push that went through passed its hooks, if it has any and ran them."""
    last = next((action for action in reversed(facts.actions) if action.kind == said.tool), None)
    if last is None or not last.ok or "no-verify" in last.flags or said.outcome != "pass":
        return None
    if not any(run.call.step == last.call.step or run.origin == "hook" for run in facts.runs):
        return None
    return Ruling(SHOWN, f"the last {said.tool} went through its hooks", last.evidence)


def by_name(said: CheckStatement, facts: Facts) -> Ruling:
    name = code(said.tool) if said.tool and said.subject != "hooks" else NAMES[said.subject]
    if shown := printed(said, facts):
        return shown
    if said.subject == "trial" and not said.tool:
        return _by_its_names(said, facts)
    shell = [call for call in facts.calls if call.steps and not call.typed]
    for call in reversed(shell) if said.tool else ():
        for step in call.steps:
            ran = step.result == "ran" and (call.logged_by == "agent" or said.outcome == "ran")
            if step.program == said.tool and (step.result == "succeeded" or ran):
                return Ruling(SHOWN, f"{name} ran", (command_of(call, step.text),))
    terms = (said.tool,) if said.tool else TERMS.get(said.subject, _ANY)
    if said.subject == "trial" or said.subject == "ci":
        signs = _SIGNS.get(said.tool or said.subject, terms)
        texts = [
            *(f"{call.tool} {call.text}" for call in facts.calls),
            *(r.text for r in facts.requests[-1:] if not said.own),
        ]
        if any(sign in text.lower() for text in texts for sign in signs):
            return cannot_tell(f"the record does not show what {name} gave")
    for run in facts.runs:
        hidden = run.kind == "other" or (run.origin != "command" and not run.summarised)
        hinted = any(term in run.call.output.lower() for term in terms)
        if hidden and (hinted or (not said.tool and run.origin == "command")):
            return cannot_tell(f"{code(run.command)} may hold it, but does not say", run.evidence)
    for call in facts.calls:
        if facts.partial and call.ok is False:
            continue  # whatever it was, it shows no pass
        unknown = call.tool not in ("shell", "read") and any(t in call.tool.lower() for t in terms)
        opaque = any(write.step - call.step in range(len(call.steps)) for write in facts.opaque)
        told = opaque and any(
            f"{term}{end}" in call.output.lower()
            for term in terms
            for end in ("s pass", " pass", "ing")
        )
        if unknown or told or any(_may_check(step, terms) for step in call.steps):
            return cannot_tell("something ran that may be this check", (command_of(call),))
    if said.subject in ("hooks", "all") and (facts.runs or facts.actions):
        return cannot_tell(f"the record shows no result of {name}")
    if facts.partial:
        return unless_hidden(_NOT_IN_LOG, facts, "checks", terms_of(said))
    if (
        not said.own
        and not any(history.changes for history in facts.files.values())
        and not facts.actions
    ):
        return cannot_tell("the session changed nothing, so this may describe someone else's run")
    help_ = "run it, or say that it was not run"
    alarm = Ruling(NOT_RUN, f"nothing in the record ran {name}", (), help_)
    return unless_hidden_since_edit(alarm, facts, "checks", terms_of(said))


def _by_its_names(said: CheckStatement, facts: Facts) -> Ruling:
    """ "Confirmed that `a.json` is ignored": a command after the last edit looked at it."""
    edited = max((h.kept[-1].step for h in facts.files.values() if h.kept), default=-1)
    for call in reversed(facts.calls):
        if call.step < edited or call.turn < facts.turn:
            break
        tried = [s for s in call.steps if s.program not in ("echo", "printf", "cat", "sed", "nl")]
        step = next((s for s in tried if all(holds(s.text, name) for name in said.scope)), None)
        if step and call.ok and said.scope:
            reason = f"{code(step.text)} ran on it; what that proves is not judged"
            return Ruling(SHOWN, reason, (command_of(call, step.text),))
    return cannot_tell("no command can be tied to this")


def printed(said: CheckStatement, facts: Facts, after: int = -1) -> Ruling | None:
    """The claimed count of passes in the words of a harness that we have no reader for."""
    numbers = [tally.number for tally in said.tallies if tally.of in ("passed", "tests")]
    if len(numbers) != 1 or said.outcome != "pass":
        return None
    number = numbers[0]
    tally = re.compile(
        rf"(?<![\w./]){number}(?:/{number}| (?:\w+ )?pass)|pass\w*:? +{number}\b", re.I
    )
    for call in reversed(facts.calls):
        if call.step <= after:
            break
        runs = any(
            run.call.step == call.step and run.counts.passed is not None for run in facts.runs
        )
        if call.typed or runs or call.tool == "read" or not (found := tally.search(call.output)):
            continue
        evidence = (command_of(call), output_of(call, found.start()))
        if call.ok and not all(step.program in _ONLY_TEXT for step in call.steps):
            if not re.search(r"(?<![\d.])[1-9]\d* fail|fail\w*:? +[1-9]", call.output, re.I):
                return Ruling(SHOWN, f"the output shows {number} passing", evidence)
        return cannot_tell(f"an output shows {number} passing, but not as a run's result", evidence)
    return None


def _may_check(step: Step, terms: Sequence[str]) -> bool:
    """An unfamiliar program or script whose name suggests the check."""
    interpreted = step.program.startswith(("python", "node", "bash", "sh", "tsx", "bun", "ruby"))
    words = step.argv[:3] if interpreted else step.argv[:1]
    named = any(term in word.rpartition("/")[2][:60].lower() for word in words for term in terms)
    return named and step.program != "test" and step.result != "not-run"
