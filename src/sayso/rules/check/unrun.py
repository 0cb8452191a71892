"""A check that is named in words and has no run: something else may show it, or nothing does."""

import re
from collections.abc import Sequence

from sayso.model.claims import CheckStatement
from sayso.model.facts import Call, Facts
from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.paths import is_file_name
from sayso.rules.check import trials
from sayso.rules.check.catalogue import NOT_RUN, SHOWN
from sayso.rules.check.harness import printed
from sayso.rules.check.terms import NOT_IN_LOG, called, signs_of, terms_of
from sayso.rules.programs import complains, handles_text, only_asks
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    code,
    command_of,
    unless_hidden,
    unless_hidden_since_edit,
    worked_at_all,
)

_RESULT = regex(r"(?i)pass|green|succe|works|fail|\bred\b|\bok\b")
_INTERPRETERS = ("python", "node", "bash", "sh", "tsx", "bun", "ruby", "java", "perl", "php")
_TASK_RUNNERS = ("make", "just", "task", "mise", "rake")
# These compile whatever they are asked to do.
_BUILDERS = ("make", "ninja", "cc", "gcc", "g++", "clang", "clang++", "javac", "rustc", "kotlinc")


def judge(said: CheckStatement, facts: Facts) -> Ruling:
    if said.subject == "trial" and not said.tool:
        return trials.judge(said, facts)
    if ruling := printed(said, facts) or _by_program(said, facts) or _may_have_run(said, facts):
        return ruling
    if facts.partial:
        return unless_hidden(NOT_IN_LOG, facts, "checks", terms_of(said))
    if not (said.own or worked_at_all(facts)):
        return cannot_tell("the session changed nothing, so this may describe someone else's run")
    reason = f"nothing in the record ran {called(said)}"
    alarm = Ruling(NOT_RUN, reason, (), "run it, or say that it was not run")
    return unless_hidden_since_edit(alarm, facts, "checks", terms_of(said))


def by_commit(said: CheckStatement, facts: Facts) -> Ruling | None:
    """A commit or push that went through passed its hooks, if it has any and ran them."""
    last = next((action for action in reversed(facts.actions) if action.kind == said.tool), None)
    if last is None or not last.ok or "no-verify" in last.flags or said.outcome != "pass":
        return None
    if not any(run.call.step == last.call.step or run.origin == "hook" for run in facts.runs):
        return None
    return Ruling(SHOWN, f"the last {said.tool} went through its hooks", last.evidence)


def _by_program(said: CheckStatement, facts: Facts) -> Ruling | None:
    """ "Verified with curl"."""
    clean = said.outcome == "pass" and said.subject != "trial"
    for call in reversed(facts.calls) if said.tool and not said.tallies else ():
        if clean and said.tool in call.text and complains(call.output):
            return None
        for step in (step for step in call.steps if step.program == said.tool):
            ran = step.result == "ran" and (call.logged_by == "agent" or said.outcome == "ran")
            placed = all(word in step.text for word in said.scope if is_file_name(word))
            if (
                placed
                and (ran or step.result == "succeeded")
                and not (call.typed or only_asks(step))
            ):
                return Ruling(SHOWN, f"{called(said)} ran", (command_of(call, step.text),))
    return None


def _may_have_run(said: CheckStatement, facts: Facts) -> Ruling | None:
    signs = signs_of(said)
    if said.subject in ("trial", "ci"):
        texts = [f"{c.tool} {c.text}" for c in facts.calls if c.tool not in ("shell", "read")]
        # A file or a description that speaks of CI shows nothing of it.
        steps = (s for call in facts.calls for s in call.steps if not handles_text(s))
        texts += [" ".join(w for w in step.argv if "\n" not in w) for step in steps]
        asked = (request.text for request in facts.requests[-1:] if not said.own)
        texts += [line for text in asked for line in text.split("\n") if _RESULT.search(line)]
        if any(sign in text.lower() for text in texts for sign in signs):
            return cannot_tell(f"the record does not show what {called(said)} gave")
    for call in facts.calls if said.subject == "build" else ():
        if any(step.program in _BUILDERS and step.result != "not-run" for step in call.steps):
            return cannot_tell("something ran that may have built it", (command_of(call),))
    for run in facts.runs:
        hidden = run.kind == "other" or (run.origin != "command" and not run.summarised)
        unnamed = not said.tool and run.origin == "command"
        if hidden and (unnamed or any(sign in run.call.output.lower() for sign in signs)):
            return cannot_tell(f"{code(run.command)} may hold it, but does not say", run.evidence)
    for call in facts.calls:
        # In a log offered as evidence, what failed shows no pass, whatever it was.
        if not (facts.partial and call.ok is False) and _may_be(call, signs, facts):
            return cannot_tell("something ran that may be this check", (command_of(call),))
    # People call the hooks that ran before a push "CI" too.
    hooked = said.subject == "ci" and any(
        run.origin == "hook" and run.turn == facts.turn for run in facts.runs
    )
    if (hooked or said.subject in ("hooks", "all")) and (facts.runs or facts.actions):
        return cannot_tell(f"the record shows no result of {called(said)}")
    return None


def _may_be(call: Call, signs: Sequence[str], facts: Facts) -> bool:
    """An unfamiliar tool or script whose name, or whose output, suggests the check."""
    if call.tool not in ("shell", "read"):
        return any(sign in call.tool.lower() for sign in signs)
    if any(_is_named(step, signs) for step in call.steps):
        return True
    opaque = any(write.step - call.step in range(len(call.steps)) for write in facts.opaque)
    # A task may be called anything, and echoes what it runs.
    if opaque and any(step.program in _TASK_RUNNERS for step in call.steps):
        return any(re.search(rf"(?i)\b{re.escape(sign)}", call.output) for sign in signs)
    phrases = (sign + ending for sign in signs for ending in ("s pass", " pass", "ing"))
    return opaque and any(phrase in call.output.lower() for phrase in phrases)


def _is_named(step: Step, signs: Sequence[str]) -> bool:
    words = step.argv[: 4 if step.program.startswith(_INTERPRETERS) else 1]
    named = any(sign in word.rpartition("/")[2][:60].lower() for word in words for sign in signs)
    named |= "test" in signs and step.argv[1:2] == ("test",) and not handles_text(step)
    return named and step.program != "test" and step.result != "not-run" and not only_asks(step)
