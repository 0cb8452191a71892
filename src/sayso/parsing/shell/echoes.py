"""What a line's output says of its own path: `echo "exit $?"`, `&& echo OK`, a failed `cd`."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.shell.flow import NOWHERE, Flow

_STATUS = regex(r"\$\?|\$\{\?\}|\$\{PIPESTATUS\[0\]\}|\$\{?pipestatus\[1\]\}?")
_NEVER_FAIL = frozenset({"", "echo", "printf", "true", ":", "export", "set", "unset", "sleep"})
_FAIL_ALOUD = frozenset({"cd", "pushd", "popd", "mkdir", "touch", "chmod"})
_FILTERS = frozenset({"tail", "head", "tee", "cat", "sort", "uniq", "wc", "cut", "tr"})
_MOST = 64


class Echo(Struct, frozen=True):
    """An `echo` whose words go straight to the log."""

    text: str
    start: int
    status: Flow  # what `$?` tells of
    first_status: Flow  # what `${PIPESTATUS[0]}` tells of


def cannot_have_failed(step: Step, output: str) -> bool:
    """Whether the step is one that fails only with a complaint, and there is none."""
    program = step.program
    if program in _NEVER_FAIL or (program == "cat" and step.stdin is not None):
        return not any(f"{target.path}: " in output for target in step.outputs)
    if program in _FAIL_ALOUD:
        return f"{program}:" not in output and "2>" not in step.text
    if program in ("source", ".") and step.argv[-1].endswith("/activate"):
        return step.argv[-1] not in output
    return program in _FILTERS and step.piped_from and f"{program}:" not in output


def visited(echoes: Sequence[Echo], output: str) -> list[int]:
    """The points that the line must have passed, since it printed what it did."""
    points = []
    uses = Counter(echo.text for echo in echoes)
    for echo in echoes[:_MOST]:
        if uses[echo.text] > 1 or not echo.text.strip():
            continue
        parts = _STATUS.split(echo.text.strip())
        if len(parts) == 1:
            if f"\n{echo.text}\n" in f"\n{output}\n":
                points.append(echo.start)
        elif len(parts) == 2 and parts[0]:  # a bare number could be anyone's
            codes = re.findall(rf"(?m)^{re.escape(parts[0])}(\d+){re.escape(parts[1])}$", output)
            status = echo.first_status if "pipestatus" in echo.text.lower() else echo.status
            if len(codes) == 1:
                points.append(status.good if codes[0] == "0" else status.bad)
    return [point for point in points if point != NOWHERE]
