"""Which step printed which summary."""

from sayso.facts.checks.slots import VIEWERS, Slot
from sayso.model.facts import Call
from sayso.model.shell import Step
from sayso.parsing.runners import Summary
from sayso.parsing.runners.summary import pattern

_BRIEF = frozenset(
    ("--oneline", "--stat", "--name-only", "--name-status", "--check", "--shortstat")
)


def attribute(call: Call, slots: list[Slot], found: tuple[Summary, ...]) -> None:
    """Give each summary to the slot that printed it. One that no slot can claim is dropped."""
    viewed = [index for index, step in enumerate(call.steps) if _replays(call, step)]
    flat = [each for slot in slots for each in (slot, *slot.children)]
    typed = any(step.program in ("echo", "printf") for step in call.steps)
    position = 0
    for summary in found:
        if typed and summary.line in call.text:
            continue
        candidates = _candidates(call, flat, summary, doubtful=bool(viewed))
        if candidates:
            slot = _nearest(candidates, summary, position)
            slot.summaries.append(summary)
            position = slot.index
    repeated = pattern(r"\b(?:for|while|until|xargs)\b").search(call.text) is not None
    for slot in slots:
        if slot.role == "tool" and not repeated:
            _keep_own(slot, viewed)


def _replays(call: Call, step: Step) -> bool:
    """Whether the step shows text that this command line did not make."""
    if step.program not in VIEWERS or step.piped_from or not step.shown or step.stdin is not None:
        return False
    if step.program == "git":
        return not {"log", "show", "diff", "grep"}.isdisjoint(step.argv) and _BRIEF.isdisjoint(
            step.argv
        )
    if step.program == "gh":
        return step.argv[1:3] in (("pr", "view"), ("issue", "view"), ("pr", "diff"))
    return not any(_reads_log(other, step) for other in call.steps)


def _reads_log(writer: Step, reader: Step) -> bool:
    names = {output.path.rpartition("/")[2] for output in writer.outputs}
    return (
        writer.program not in (*VIEWERS, "echo", "printf")
        and reader.program in VIEWERS
        and any(word.rpartition("/")[2] in names for word in reader.argv[1:])
    )


def _candidates(call: Call, slots: list[Slot], summary: Summary, doubtful: bool) -> list[Slot]:
    slots = [slot for slot in slots if slot.step.shown]
    if summary.label:
        return [s for s in slots if not s.owner and s.role in ("hook", "task", "script")]
    if not summary.tool:
        return [] if doubtful else [s for s in slots if s.kind == "tests" and not s.owner]
    tools = (summary.tool, *summary.also)
    exact = [s for s in slots if s.check.tool in tools]
    open_ = [s for s in slots if not s.owner and s.role != "tool"]
    fitting = [s for s in open_ if s.kind == summary.kind]
    if exact:
        # `pytest a.py && make test`: the second summary is the task's.
        return exact + [s for s in fitting if not any(e.owner is s for e in exact)]
    if fitting:
        return fitting
    if summary.kind == "tests":
        # `deno test` or `gotestsum` may speak in another runner's words.
        alike = [s for s in slots if s.role == "tool" and s.kind == "tests" and not s.heard]
        if alike and not open_ and not summary.weak and not doubtful:
            return alike
    if summary.weak and not _at_home(summary, call.output):
        return [s for s in open_ if s.kind and summary.outcome == "failed" and s.kind != "tests"]
    named = [s for s in open_ if s.kind]
    if doubtful:
        return [s for s in named if s.kind == "other"]
    return named or open_


def _at_home(summary: Summary, output: str) -> bool:
    """Whether the rest of the output makes a weak summary's tool likely."""
    signs = (" passed in ", " source files", "already formatted") if summary.tool == "ruff" else ()
    return any(sign in output for sign in (summary.tool, *signs))


def _nearest(candidates: list[Slot], summary: Summary, position: int) -> Slot:
    # Some runners print their echoes on standard error, which a client may put last.
    before = [
        slot
        for slot in candidates
        if slot.echo and slot.echo.offset < summary.offset and slot.echo.stream == summary.stream
    ]
    if before:
        latest = [slot for slot in before if slot.echo is before[-1].echo]
        if unheard := [slot for slot in latest if not slot.summaries]:
            return _likeliest(unheard, summary)
    onward = [slot for slot in candidates if slot.index >= position] or candidates
    unheard = [slot for slot in onward if not _has(slot, summary)]
    if unheard:
        return _likeliest(unheard, summary)
    return before[-1] if before else onward[-1]


def _has(slot: Slot, summary: Summary) -> bool:
    if slot.role == "tool":
        return any(s.kind == summary.kind or s.weak for s in slot.summaries)
    return not summary.label and any(s.tool == summary.tool for s in slot.summaries)


def _likeliest(slots: list[Slot], summary: Summary) -> Slot:
    if summary.kind == "tests":
        slots = [slot for slot in slots if slot.role != "script" or not _installs(slot)] or slots
    if summary.outcome == "failed" or summary.label:
        slots = [slot for slot in slots if slot.step.result != "succeeded"] or slots
    if summary.outcome == "failed":
        # Tools that share their words of success still differ in how they complain.
        slots = [slot for slot in slots if slot.check.tool == summary.tool] or slots
    return slots[0]


def _installs(slot: Slot) -> bool:
    return "install" in slot.step.argv[1:4]


def _keep_own(slot: Slot, viewed: list[int]) -> None:
    """A runner closes once. Other summaries are its tests' own output, or were read from a file."""
    closing = [s for s in slot.summaries if s.kind == "tests" and s.closing]
    if len(closing) > 1 and len({s.stream for s in closing}) == 1:
        own = closing[0] if viewed and viewed[0] > slot.index else closing[-1]
        if viewed or own.tool in ("pytest", "unittest"):
            slot.summaries = [own]
