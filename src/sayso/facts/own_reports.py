"""sayso's own output in a log. It quotes the agent's claims, so it is never evidence for them."""

import re
from collections.abc import Sequence

from sayso.model.lazy import regex
from sayso.model.shell import Step

_TOOL = regex(r"sayso[\W_]+check$|(?:^|[\W_])(?:check_session|run_and_check)$")
# Each runs to the report's last line, or to the end of an output that was cut.
_REPORT = regex(
    r"^(?:(?:contradicted|unbacked|unclear|backed|undisclosed)(?:\[| {2})|Where the work stands$)"
    r".*?(?:^Found \w+ alarms? in [^\n]*|\Z)"
    r'|^\{\s*"schema": ?\d+,\s*"summary".*?(?:^\}|\Z)'
    r"|^\[sayso\] .*?(?:without an apology\.|\Z)"
    r"|^sayso: receipt [^\n]*",
    re.MULTILINE | re.DOTALL,
)
_ONLOOKERS = ("cd", "head", "tail", "cat", "grep")
_SIGNS = ("sayso", "Where the work stands", '"undisclosed"')


def is_our_tool(name: str) -> bool:
    return bool(_TOOL.search(name))


def is_our_step(step: Step) -> bool:
    """`sayso run` is a launcher, so its step is that of the command that it ran."""
    return step.program == "sayso"


def is_refused(output: str, steps: Sequence[Step]) -> bool:
    """Whether `sayso run` or `write` started nothing. Of several commands, others may have run."""
    if "sayso: refused: " not in output:
        return False
    alone = all(line.startswith("sayso: ") for line in output.splitlines() if line.strip())
    return alone and sum(step.program not in _ONLOOKERS for step in steps) == 1


def without_reports(output: str, steps: Sequence[Step] = ()) -> str:
    """What is left of an output in which our words may stand among other programs'."""
    if any(map(is_our_step, steps)) or any(sign in output for sign in _SIGNS):
        return _REPORT.sub("", output)
    return output
