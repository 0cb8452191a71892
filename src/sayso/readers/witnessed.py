"""A call of sayso's MCP tool `run_and_check`, as the command that it ran."""

import re

from sayso.model.lazy import regex
from sayso.model.record import Command, Place
from sayso.readers.values import Row, embedded, integer, mapping, plain, string

_ENDING = regex(
    r"^The command (?:exited with status (\d{1,10})|was (?:ended|stopped) [\w ]+) \(receipt .*",
    re.MULTILINE,
)
_QUOTED = regex(r"^  > ?(.*)", re.MULTILINE)


def command_of(given: Row, result: str, at: Place, result_at: Place) -> Command | None:
    """None if the result does not say how the command ended.

    A client logs the result's text, its structure as JSON, or the one and then the other.
    """
    structure = embedded(result) or embedded(result.rstrip().rpartition("\n")[2])
    if run := mapping(structure.get("run")):
        output = plain(string(run.get("output")))
        finished = run.get("ending") in ("exited", "not-started")
        exit_code = integer(run.get("exit_code")) if finished else None
    elif ending := _ENDING.search(result):
        output = "\n".join(_QUOTED.findall(result, ending.end()))
        exit_code = int(ending[1]) if ending[1] else None
    else:
        return None
    return Command(
        at=at,
        result_at=result_at,
        command=string(given.get("command")),
        output=output,
        exit_code=exit_code,
        progress="interrupted" if exit_code is None else "done",
        cut=output.startswith("…\n"),
    )
