"""A quoted command by its own exit status, where no run that we can read decides."""

from sayso.model.claims import CheckStatement
from sayso.model.facts import Call, CheckRun, Evidence, Facts
from sayso.model.shell import Step
from sayso.parsing.runners import kind_of
from sayso.rules.check.catalogue import FAILED, NOT_RUN, SHOWN
from sayso.rules.check.commands import BY_TASK, occurrences, words_of_step
from sayso.rules.check.terms import NOT_IN_LOG, terms_of
from sayso.rules.programs import complains, handles_text, only_asks, step_at
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    code,
    command_of,
    edited_now,
    output_of,
    unless_hidden,
    unless_hidden_since_edit,
)
from sayso.rules.texts import is_nowhere

_LONGEST_WRAPPER = 300  # a longer command that holds the words is a text, such as an issue's body
_ANSWER_BY_STATUS = ("grep", "rg", "diff", "test")  # for these, 1 is an answer and no failure


def judge(said: CheckStatement, quoted: Step, facts: Facts) -> Ruling:
    asks = only_asks(quoted) or "--check" in quoted.argv
    ran = [one for one in occurrences(quoted, facts) if asks or not only_asks(one[2])]
    if not ran:
        return _never_ran(said, quoted, facts)
    name, (call, number, step) = code(said.command), ran[-1]
    evidence: tuple[Evidence, ...] = (command_of(call, step.text),)
    if call.output.strip() and len(call.steps) == 1:
        evidence += (output_of(call, len(call.output.rstrip()) - 1),)
    missing = [f"{step.program}: command not found", f"not found: {step.program}"]
    missing += (f"no such command: `{verb}`" for verb in step.argv[1:2])
    absent = any(words in call.output for words in missing)
    if said.outcome == "fail" and (absent or any(one.result == "failed" for *_, one in ran)):
        return Ruling(SHOWN, f"{name} failed, as reported", evidence)
    if absent:
        return Ruling(NOT_RUN, f"{name} was not found", evidence, "say that it could not be run")
    if said.outcome == "ran":
        return Ruling(SHOWN, f"{name} ran", evidence)
    done = step.result == "succeeded" or any(a.step == number and a.ok for a in facts.actions)
    if said.outcome == "pass" and done:
        return Ruling(SHOWN, f"{name} succeeded", evidence)
    if said.outcome == "pass" and not said.tallies and _went_quietly(call, step):
        return Ruling(SHOWN, f"{name} ran, and its output has no complaint", evidence)
    same = words_of_step(step) == words_of_step(quoted) and step.program not in _ANSWER_BY_STATUS
    if said.outcome == "pass" and step.result == "failed" and same:
        alarm = Ruling(FAILED, f"the last run of {name} failed", evidence, "say that it fails")
        return unless_hidden(alarm, facts, "checks", terms_of(said), number)
    return cannot_tell(f"{name} ran, but its status does not settle this", evidence)


def unless_it_failed(
    ruling: Ruling, said: CheckStatement, quoted: Step, last: CheckRun, facts: Facts
) -> Ruling:
    """A task may fail after all the checks that we can read in it have passed."""
    if ruling.rule is not SHOWN or said.outcome != "pass" or said.tallies or said.earlier:
        return ruling
    step = step_at(last.step, facts)[1] if last.call.steps else None  # a test report has none
    kind, tool = kind_of(quoted.argv) or ("", "")
    if not kind or tool or step is None or step.result != "failed":
        return ruling
    reason = f"its checks passed as far as they ran, but {code(step.text)} failed"
    return cannot_tell(reason, last.evidence)


def _went_quietly(call: Call, step: Step) -> bool:
    """`git diff --check` mostly loses its status to a later step, but it lists every fault."""
    whole = step.shown and not (step.piped_to or call.cut)
    checks = step.argv[:2] == ("git", "diff") and "--check" in step.argv
    return checks and whole and step.result == "ran" and not complains(call.output)


def _never_ran(said: CheckStatement, quoted: Step, facts: Facts) -> Ruling:
    name = code(said.command)
    steps = (step for call in facts.calls for step in call.steps if not handles_text(step))
    texts = [
        step.text
        for step in steps
        if len(step.text) < _LONGEST_WRAPPER and step.result != "not-run"
        if step.program not in ("which", "command", "type", "where")
    ]
    if not (said.own or edited_now(facts)):  # it may be the user's run that is spoken of
        texts += [one.text for one in facts.requests if one.turn == facts.turn]
    if any(" ".join(quoted.argv) in text for text in texts):
        return cannot_tell(f"{name} is mentioned, but the record does not show its result")
    bare = not quoted.argv[1:] and not kind_of(quoted.argv)
    if bare and (
        any(run.tool in ("", *BY_TASK) for run in facts.runs)
        or not is_nowhere(quoted.program, facts)
    ):
        return cannot_tell(f"{name} may be no program, or may have run inside a task")
    # The program that is being written is tried as a fresh build, under any name.
    built = (s for call in facts.calls for s in call.steps if s.argv and "/" in s.argv[0])
    if quoted.argv[1:] and any(quoted.argv[1] in step.argv[1:3] for step in built):
        return cannot_tell(f"{name} may have run under another name")
    if any(f"{mark} {said.command}" in call.output for call in facts.calls for mark in "$>"):
        return cannot_tell(f"{name} ran inside another command")
    alarm = Ruling(NOT_RUN, f"{name} never ran", (), f"run {name}, or say that it was not run")
    terms = (" ".join(quoted.argv[:3]), said.tool)
    return unless_hidden_since_edit(NOT_IN_LOG if facts.partial else alarm, facts, "checks", terms)
