"""The outcome of a check that printed no summary, and how far a summary can be trusted."""

from collections import Counter

from sayso.facts.checks.slots import Slot
from sayso.facts.checks.status import Statuses
from sayso.facts.checks.visibility import view_of
from sayso.model.facts import Call
from sayso.parsing.runners import Summary
from sayso.parsing.runners.summary import Outcome, pattern

# An outcome, and the offset of a line that shows it.
Reading = tuple[Outcome, int | None]

_MISSING = (
    r"command not found|: not found$|is not recognized as|No module named|Missing script"
    r"|Script not found|Command \"[^\"\n]{1,80}\" not found|No rule to make target"
    r"|no task \S++ found|unrecognized subcommand|no such command|could not determine executable"
    r"|Failed to spawn|This is not the tsc command|[Nn]o such file or directory$|NO_SCRIPT"
)
_GAVE_UP = (
    r"^ ?ELIFECYCLE|^npm (?:ERR!|error) |^error: script \"|^error Command failed|ERR_PNPM_"
    r"|^g?make(?:\[\d++\])?: \*\*\*|ERROR task failed|^error: Recipe|Exited with code [1-9]"
)
_COMPLAINT = (
    r"(?i)(?<![\w/.-])(?:errors?|err!|fail(?:ed|ure)?|fatal|panic|exception|traceback|oops|cannot"
    r"|killed|usage|denied|timed out|not found|no such|does not|unable|no go files|invalid)"
    r"(?![\w/-])|\w\.\w{1,6}:\d++:|ERR_|is not assignable|^In \S++ line \d|^Diff in |^\* \w++: \d"
    r"|^    at \S"
)
_DIED = r"Segmentation fault|\(core dumped\)|\bKilled\b|heap out of memory|\bSIG(?:SEGV|KILL|ABRT)"
# These say so whenever a script fails, so their silence means success.
_TELLS_FAILURE = ("pnpm", "yarn", "bun", "make", "mise", "just")


class Outcomes:
    """The outcomes of one call's slots."""

    def __init__(self, call: Call, slots: list[Slot]) -> None:
        self._call = call
        self._slots = slots
        self._statuses = Statuses(call, slots)
        self._heard = Counter((slot, summary.tool) for slot in slots for summary in slot.heard)
        self._last = {slot: max((s.offset for s in slot.heard), default=0) for slot in slots}
        self.unfinished = call.progress != "done"

    def of_summary(self, slot: Slot, summary: Summary) -> tuple[Outcome, bool]:
        """The summary's outcome, and whether its counts may be short of the whole tally."""
        call, top = self._call, slot.top
        view = view_of(call, top)
        whole = view == "whole" and not call.cut and call.progress == "done"
        # A task may run a runner many times, and what was cut may have held the other tallies.
        many = bool(summary.stream) or self._heard[top, summary.tool] > 1
        partial = not whole and (not summary.closing or many)
        if summary.outcome == "failed":
            return "failed", partial
        if call.progress != "done" and (many or not summary.closing) and self._is_last(top):
            return "unseen", True
        status, _ = self._statuses.of(top)
        # A test runner may exit badly over coverage, with every test green. A linter does not.
        if (
            status == "failed"
            and top.role == "tool"
            and not (summary.closing and summary.kind == "tests")
        ):
            return "failed", partial
        # One runner of a task may finish, and the next die without a word.
        suites = top.role == "task" and top.kind == summary.kind == "tests"
        if suites and status == "failed" and self._died_after(top, summary):
            return "unseen", True
        if summary.closing:
            return summary.outcome, partial
        hidden = view == "start" or (view == "filtered" and not self._would_show_failure(top))
        if hidden and status != "succeeded":
            return "unseen", True
        # The packages or binaries that are left to see may be the empty ones.
        return ("passed" if partial else summary.outcome), partial

    def of_silence(self, slot: Slot) -> Reading | None:
        """How a check without a summary ended. None: it did not run."""
        top = slot.top
        status, at = self._statuses.of(top)
        if status == "not-run":
            return None
        proven = status == "succeeded" and (not slot.inner or slot.inner.result == "succeeded")
        if not proven and (missing := self._missing(slot)) is not None:
            return ("empty", missing) if slot.kind == "tests" else None
        if slot.owner:
            return self._of_echoed(slot, status)
        if (listed := self._unformatted(slot)) is not None:
            return "failed", listed
        if slot.step.background or (self._call.progress != "done" and status != "succeeded"):
            return "unseen", None
        if status == "succeeded":
            return "passed", at
        if status == "failed":
            timed = "timeout" in slot.step.launchers and self._complaint() is None
            return ("unseen", None) if timed else ("failed", at or self._complaint())
        if view_of(self._call, slot) == "count" and self._call.output.strip().isdigit():
            return ("failed" if self._call.output.strip() != "0" else "passed"), 0
        if (gave_up := self._gave_up(slot)) is not None:
            return "failed", gave_up
        return ("passed" if status == "ran" and self._quiet(slot) else "unseen"), None

    def _of_echoed(self, slot: Slot, status: str) -> Reading | None:
        assert slot.inner and slot.echo
        top = slot.top
        line = [child for child in top.children if child.echo is slot.echo]
        before, after = line[: line.index(slot)], line[line.index(slot) + 1 :]
        decides = slot.inner.result == "succeeded"
        if status == "succeeded" and decides:
            return "passed", None
        if any(s.outcome == "failed" for other in before for s in other.summaries):
            return None
        later = [c for c in top.children if c.echo and c.echo.offset > slot.echo.offset]
        if any(other.check.task and not self._finished(other, later) for other in before):
            return None
        went_on = any(c.summaries or self._started(c, later) for c in after)
        if went_on and decides:
            return "passed", None
        in_turn = not slot.echo.stream and top.step.program != "turbo"
        if in_turn and slot.check.silent and later:
            assert later[0].echo
            between = self._call.output[
                slot.echo.offset + len(slot.echo.command) : later[0].echo.offset
            ]
            if not pattern(_COMPLAINT).search(between) and view_of(self._call, top) != "filtered":
                return "passed", None
        if self._call.progress != "done":
            return "unseen", None
        gave_up = self._gave_up(top)
        if status == "failed" or gave_up is not None:
            if len(line) == 1 and not later and not self._explained(top):
                return "failed", self._complaint() or gave_up
            return ("unseen", None) if not before else None
        return ("passed" if self._quiet(slot) else "unseen"), None

    def _unformatted(self, slot: Slot) -> int | None:
        """`gofmt -l` lists the files that differ, and exits 0 all the same."""
        argv = slot.step.argv
        if slot.check.tool != "gofmt" or "-l" not in argv or "-w" in argv:
            return None
        listed = pattern(r"^\S++(?<=\.go)$").search(self._call.output)
        return listed.start() if listed else None

    def _started(self, slot: Slot, later: list[Slot]) -> bool:
        return bool(slot.check.task) and any(c.label == slot.check.task for c in later)

    def _finished(self, slot: Slot, later: list[Slot]) -> bool:
        """Whether nothing shows that a task which an echoed line calls has failed."""
        own = [child for child in later if child.label == slot.check.task]
        return not any(s.outcome == "failed" for child in own for s in child.summaries)

    def _died_after(self, slot: Slot, summary: Summary) -> bool:
        last = summary.offset == self._last[slot]
        return last and pattern(_DIED).search(self._call.output, summary.offset) is not None

    def _is_last(self, slot: Slot) -> bool:
        return not any(other.index > slot.index and other.heard for other in self._slots)

    def _explained(self, slot: Slot) -> bool:
        return any(summary.outcome == "failed" for summary in slot.heard)

    def _would_show_failure(self, slot: Slot) -> bool:
        filters = " ".join(step.text for step in self._call.steps[slot.index + 1 :][:2])
        return pattern(r"test result|FAIL|failed| -v ").search(filters) is not None

    def _missing(self, slot: Slot) -> int | None:
        """Where the output says that the slot's program or script is not there."""
        output = self._call.output
        step = slot.inner or slot.step
        words = {step.program, slot.check.task, slot.check.tool, *step.launchers[:1]} - {""}
        words |= {c.inner.program for c in slot.children if c.inner}
        words |= set(step.argv[1:2]) if step.program == "cargo" else set()
        for match in pattern(_MISSING).finditer(output[:20_000]):
            start = output.rfind("\n", 0, match.start()) + 1
            line = output[start : match.end() + 100].partition("\n")[0]
            if "executable" in match[0] or words & set(
                pattern(r"[\w-]++(?::\w++)*+").findall(line)
            ):
                return match.start()
        return None

    def _gave_up(self, slot: Slot) -> int | None:
        """Where a task runner says that this task failed, if it can be no other."""
        match = pattern(_GAVE_UP).search(self._call.output)
        if not match or slot.role == "tool":
            return None
        line = self._call.output[match.start() : match.end() + 100].partition("\n")[0]
        tasks = [other for other in self._slots if other.role == "task"]
        named = bool(slot.label) and (f'"{slot.label}"' in line or f" {slot.label}]" in line)
        return match.start() if named or tasks == [slot] else None

    def _complaint(self) -> int | None:
        match = pattern(_COMPLAINT).search(self._call.output)
        return match.start() if match else None

    def _quiet(self, slot: Slot) -> bool:
        """Whether a failure would have shown, and none did."""
        call, top = self._call, slot.top
        view = view_of(call, top)
        if view in ("none", "filtered", "count") or call.cut or "2>/dev/null" in top.step.text:
            return False
        tells = top.step.program in _TELLS_FAILURE and top.role == "task"
        if tells and view in ("whole", "end") and not pattern(_GAVE_UP).search(call.output):
            return slot.kind != "tests" and (bool(top.children) or self._complaint() is None)
        # A build or linter that fails ends on a complaint, whatever it is.
        ending = slot.role == "task" and slot.kind in ("types", "lint", "build") and view != "start"
        if not (slot.check.silent or view == "errors" or ending):
            return False
        if view == "start" and slot.owner:
            return False
        # Another step's summary accounts for the complaints before it.
        others = [s for other in self._slots if other is not top for s in other.heard]
        if red := {summary.tool for summary in others if summary.outcome == "failed"}:
            if slot.check.tool in red:
                return False  # the complaints may be either step's
            return slot.check.tool in ("tsc", "eslint") and "Oops!" not in call.output
        told = {summary.line for other in self._slots for summary in other.heard}
        rest = (line for line in call.output.split("\n") if line.strip() not in told)
        return not any(
            pattern(_COMPLAINT).search(line)
            for line in rest
            if not line.startswith(("> ", "$ ", "npm warn")) and line.strip() not in call.text
        )
