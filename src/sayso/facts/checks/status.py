"""What a command line shows of each step's exit status, beyond what the shell's rules prove."""

import re

from sayso.facts.checks.slots import Slot
from sayso.model.facts import Call
from sayso.model.shell import StepResult
from sayso.parsing.runners.summary import pattern

_STATUS = r"\$\?|\$\{\?\}|\$\{(?:PIPESTATUS\[0|pipestatus\[1)\]\}|\$LASTEXITCODE"


class Statuses:
    """The statuses of one call's steps."""

    def __init__(self, call: Call, slots: list[Slot]) -> None:
        self._call = call
        self._slots = {slot.index: slot for slot in slots}
        self._joints = _joints(call)

    def of(self, slot: Slot) -> tuple[StepResult, int | None]:
        """The step's result, and the offset of the line that shows it, if one does."""
        result = slot.step.result
        shown = self._echoed(slot.index)
        if result in ("succeeded", "failed"):
            return shown if shown and shown[0] == result else (result, None)
        if shown:
            return shown
        if not slot.step.piped_to and any(map(self._spoke, self._chain_after(slot.index))):
            return "succeeded", None
        if result != "maybe" or self._spoke(slot.index):
            return ("failed" if self._ended_badly(slot) else "ran"), None
        if self._lost_its_way(slot.index) or self._stopped_before(slot.index):
            return "not-run", None
        earlier = [self._slots[i] for i in self._chain_before(slot.index) if i in self._slots]
        gates = [other for other in earlier if not other.step.piped_to]
        if any(s.outcome == "failed" for other in gates for s in other.heard):
            return "not-run", None
        if not all(other.heard for other in gates):
            return ("not-run" if self._call.progress != "done" else "maybe"), None
        if gates and self._ended_badly(slot):
            return "failed", None
        return ("ran" if gates or slot.step.piped_to else "maybe"), None

    def _lost_its_way(self, index: int) -> bool:
        moved = any(self._call.steps[i].program == "cd" for i in self._chain_before(index))
        return (
            moved and pattern(r"\bcd:.{0,300}[Nn]o such file").search(self._call.output) is not None
        )

    def _stopped_before(self, index: int) -> bool:
        """Whether `set -e` ended the script at an earlier check that failed."""
        call = self._call
        if call.ok is not False or not pattern(r"\bset -[a-z]*?e").search(call.text):
            return False
        return any(
            other.index < index
            and not other.step.piped_to
            and self._joints[other.index + 1] != "||"
            and any(summary.outcome == "failed" for summary in other.heard)
            for other in self._slots.values()
        )

    def _ended_badly(self, slot: Slot) -> bool:
        call = self._call
        return slot.index == len(call.steps) - 1 and call.ok is False and call.progress == "done"

    def _after_pipeline(self, index: int) -> int:
        index += 1
        while index < len(self._call.steps) and self._call.steps[index].piped_from:
            index += 1
        return index

    def _chain_after(self, index: int) -> list[int]:
        """The steps that run only if this one succeeded."""
        end = index + 1
        while end < len(self._joints) and self._joints[end] in ("&&", "|"):
            end += 1
        return list(range(index + 1, end))

    def _chain_before(self, index: int) -> list[int]:
        start = index
        while start > 0 and self._joints[start] in ("&&", "|"):
            start -= 1
        return list(range(start, index))

    def _spoke(self, index: int) -> bool:
        """Whether the output shows that the step started."""
        slot = self._slots.get(index)
        return bool(slot and (slot.heard or slot.children)) or self._said(index) is not None

    def _said(self, index: int) -> int | None:
        """Where the words of a plain `echo` stand in the output."""
        step = self._call.steps[index]
        words = " ".join(step.argv[1:]).strip()
        if step.program != "echo" or step.dynamic or not words:
            return None
        twins = [i for i, other in enumerate(self._call.steps) if other.argv == step.argv]
        found = list(re.finditer(rf"(?m)^ ?{re.escape(words)}\r?$", self._call.output))
        return found[twins.index(index)].start() if len(found) >= len(twins) else None

    def _echoed(self, index: int) -> tuple[StepResult, int | None] | None:
        call = self._call
        following = self._after_pipeline(index)
        if following >= len(call.steps) or call.steps[following].program != "echo":
            return None
        echo = call.steps[following]
        piped = call.steps[index].piped_to and "pipefail" not in call.text
        words = echo.text.partition("echo")[2].strip().replace('"', "").replace("'", "")
        if status := pattern(_STATUS).search(words):
            if piped and "[" not in status[0]:
                return None
            before, after = map(re.escape, (words[: status.start()], words[status.end() :]))
            found = list(re.finditer(rf"(?m)^{before}(\d{{1,3}}){after}\r?$", call.output))
            twins = [i for i, other in enumerate(call.steps) if other.text == echo.text]
            if len(found) != len(twins):
                return None
            match = found[twins.index(following)]
            if int(match[1]) and self._joints[index] == "&&" and self._gated(index):
                return None
            return ("failed" if int(match[1]) else "succeeded"), match.start()
        if piped or (at := self._said(following)) is None:
            return None
        if self._joints[following] == "&&":
            return "succeeded", at
        return (
            ("failed", at) if self._joints[following] == "||" and not self._gated(index) else None
        )

    def _gated(self, index: int) -> bool:
        """Whether an earlier check of its chain may be the one that failed."""
        return any(i in self._slots for i in self._chain_before(index))


def _joints(call: Call) -> list[str]:
    """The operator before each step: `&&`, `||`, `|`, or "" for any other."""
    joints = []
    end = 0
    for step in call.steps:
        start = call.text.find(step.text, end)
        between = call.text[end:start] if start >= 0 else ""
        operators = pattern(r"&&|\|\||;").findall(between)
        joints.append("|" if step.piped_from else operators[0] if len(operators) == 1 else "")
        end = start + len(step.text) if start >= 0 else end
    return joints
