"""The steps that a walk has noted, and where the output of each one goes."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.model.shell import Output, Step
from sayso.parsing.shell.echoes import Echo
from sayso.parsing.shell.flow import Flow
from sayso.parsing.shell.redirects import Redirects

_LONGEST_PIPELINE = 32


class Noted(Struct):
    """A step, with its points in the graph."""

    step: Step
    start: int
    end: Flow
    before: Flow
    first_before: Flow  # the end of the first command of the pipeline before it
    captured: bool = False  # its output becomes a word


def echoes_among(notes: Sequence[Noted]) -> list[Echo]:
    return [
        Echo(" ".join(n.step.argv[1:]), n.start, n.before, n.first_before)
        for n in notes
        if n.step.program == "echo" and n.step.shown and not n.step.piped_to
    ]


def connect(parts: Sequence[Sequence[Noted]]) -> None:
    """Lead the output of each part of a pipeline into the parts after it."""
    later: tuple[str, ...] = ()
    shown = True
    for part in reversed(parts):
        for noted in part if later else ():
            step = noted.step
            piped_to = (step.piped_to + later)[:_LONGEST_PIPELINE]
            noted.step = replace(step, piped_to=piped_to, shown=step.shown and shown)
        if part:
            later = (part[0].step.program, *later[:_LONGEST_PIPELINE])
            shown = any(noted.step.shown for noted in part)


def show_held(notes: Sequence[Noted], held: dict[str, list[Noted]]) -> None:
    """`out=$(make); echo "$out"` shows the output after all."""
    for echo in [n.step for n in notes if n.step.program in ("echo", "printf")]:
        for noted in held.pop(echo.argv[-1], ()) if echo.shown else ():
            piped_to = noted.step.piped_to + echo.piped_to
            noted.step = replace(noted.step, shown=True, piped_to=piped_to)


def redirect(notes: Sequence[Noted], redirects: Redirects) -> None:
    """Give a group's redirects to the steps in it whose output they catch."""
    if not redirects.hidden:
        return
    outputs = redirects.outputs
    for noted in notes:
        step = noted.step
        if step.shown and (step.piped_to or step.program in ("cd", "export", "set")):
            noted.step = replace(step, shown=False)
        elif step.shown:
            dynamic = step.dynamic or redirects.dynamic
            noted.step = replace(step, shown=False, outputs=outputs, dynamic=dynamic)
            outputs = tuple(Output(output.path, append=True) for output in outputs)
