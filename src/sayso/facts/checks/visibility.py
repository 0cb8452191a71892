"""How much of a step's output reached the log."""

from typing import Literal

from sayso.facts.checks.slots import Slot
from sayso.model.facts import Call
from sayso.model.shell import Step
from sayso.parsing.runners.summary import pattern

# "end": the last lines. "start": the first. "errors": the lines that a filter for errors let by.
# "count": the number of such lines.
View = Literal["whole", "end", "start", "errors", "count", "filtered", "none"]

# The words that each failure of a tool, or of a task of some kind, is sure to hold.
_SIGNS = {
    "tsc": ("error", "error TS"),
    "types": ("error", "error TS"),
    "eslint": ("error",),
    "go test": ("FAIL",),
}


def view_of(call: Call, slot: Slot) -> View:
    if not slot.step.shown:
        return "none"
    filters = _pipeline(call, slot.index)[1:]
    # Output that went to a file was read back through programs whose arguments are not at hand.
    filters += [Step(argv=(name,), text=name) for name in slot.step.piped_to[len(filters) :]]
    sign = _SIGNS.get(slot.check.tool or slot.kind or "", ())
    views = {_through(step, call.output, sign) for step in filters}
    if filters and filters[0].program == "wc" and slot.check.tool != "tsc":
        return "filtered"  # its lines may be warnings, or a banner
    order: tuple[View, ...] = ("filtered", "count", "errors", "start", "end")
    return next((view for view in order if view in views), "whole")


def _pipeline(call: Call, index: int) -> list[Step]:
    end = index + 1
    while end < len(call.steps) and call.steps[end].piped_from:
        end += 1
    return list(call.steps[index:end])


def _through(step: Step, output: str, signs: tuple[str, ...]) -> View:
    if step.program in ("cat", "tee"):
        return "whole"
    if step.program in ("head", "tail"):
        size = pattern(r"\s-(?:n ?)?(\d{1,9})\b").search(step.text)
        limit = int(size[1]) if size else 10
        # Clients trim blank lines from the ends, so only a clear gap shows that nothing was cut.
        if " -c" not in step.text and output.count("\n") + 4 < limit:
            return "whole"
        return "start" if step.program == "head" else "end"
    if step.argv == ("wc", "-l"):
        return "count"
    if step.program == "Select-Object":
        return "end" if "-Last" in step.argv else "start"
    if step.program in ("grep", "egrep", "rg"):
        options = "".join(word for word in step.argv[1:] if word.startswith("-"))
        words = [w for w in step.argv[1:] if not w.startswith("-") and not w.isdigit()]
        wanted = {part.strip("()\\^ :") for word in words for part in word.split("|")}
        if "v" in options and "FAIL" in signs and wanted <= {"ok", "?", "no test files", "PASS"}:
            return "errors"
        if "i" in options:
            wanted = {part.upper() for part in wanted} | {part.lower() for part in wanted}
        if not set("vqlo") & set(options) and not wanted.isdisjoint(signs):
            return "count" if "c" in options else "errors"
    return "filtered"
