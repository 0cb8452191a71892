"""From a command line and its exit status to a script."""

from msgspec.structs import replace

from sayso.model.shell import Script
from sayso.parsing.paths import resolve
from sayso.parsing.shell.echoes import visited
from sayso.parsing.shell.flow import NOWHERE, Flow
from sayso.parsing.shell.notes import Noted, echoes_among
from sayso.parsing.shell.state import Shell
from sayso.parsing.shell.walk import Walk

UNFINISHED = -1  # stands in for the exit status of a line that has not reached its end
_CUT_SHORT = (UNFINISHED, 124, 130, 137, 143)


def parse(
    command: str,
    cwd: str = "",
    exit_code: int | None = None,
    *,
    output: str = "",
    powershell: bool = False,
) -> Script:
    """The steps of `command`, each with what the exit status proves of it.

    `output` sharpens that: it shows a failed `cd`, and what `echo $?` printed. Without a complaint
    in it, `cd`, `echo` and the like are taken to succeed. PowerShell's cmdlets become the
    POSIX programs that do the same.
    """
    # A status that nothing else explains means that a `cd` or the like did fail.
    for trusting in (True, False):
        walk = Walk(output, trusting)
        read = walk.powershell if powershell else walk.script
        flow = read(command, Shell.at(resolve("", cwd)), None, Flow(0))
        if exit_code in _CUT_SHORT:
            # A signal or a time-out can end the line anywhere.
            flow = Flow(bad=walk.graph.after(flow.bad, *(n.start for n in walk.noted if _slow(n))))
        good = flow.good if not exit_code else NOWHERE
        end = walk.graph.after(good, flow.bad if exit_code != 0 else NOWHERE)
        points = visited(echoes_among(walk.noted), output) if output else []
        if proof := walk.graph.prove(end, points) or walk.graph.prove(end):
            steps = (replace(n.step, result=proof.result(n.start, n.end)) for n in walk.noted)
            return Script(tuple(steps), walk.understood)
    return Script(tuple(n.step for n in walk.noted), walk.understood)


def _slow(noted: Noted) -> bool:
    return noted.end.bad != NOWHERE or noted.step.program == "sleep"
