"""A GitHub Actions job's raw log, as the API, the web page and `gh run view --log` give it."""

import re
from collections.abc import Iterator, Sequence

from sayso.model.lazy import regex
from sayso.model.record import Command, Event, Piece, Place, Progress, Result
from sayso.readers.evidence.terminal import piece_of_lines, unprompted
from sayso.readers.evidence.text import shown, without_escapes

_STAMP = regex(r"\A(?:[^\t]*+\t[^\t]*+\t)?\d{4}-\d\d-\d\dT[\d:.]++Z ?")
_MARKER = regex(r"^##\[\w++\]", re.MULTILINE)
_STEP = "##[group]Run "
_ENDS = ("Post job cleanup.", "Cleaning up orphan processes")
_EXIT = regex(r"##\[error\]Process completed with exit code (-?\d{1,10})\.")
_STOPPED = regex(r"##\[error\]The (?:operation was canceled|action .{0,300}timed out|runner )")


def read(text: str, source: str) -> Piece:
    lines = [shown(_STAMP.sub("", line)).rstrip() for line in without_escapes(text).split("\n")]
    return piece_of_lines(source, "github-actions", lines, _events(lines, source))


def _events(lines: Sequence[str], source: str) -> Iterator[Event]:
    bounds = [index for index, line in enumerate(lines) if line.startswith((_STEP, *_ENDS))]
    # An excerpt may begin in the middle of a step.
    opening = "\n".join(lines[: bounds[0] if bounds else None])
    yield from unprompted(_MARKER.sub("", opening), source)
    for start, end in zip(bounds, [*bounds[1:], len(lines)], strict=False):
        if lines[start].startswith(_STEP):
            yield _step(lines, start, end, source)
    yield from _job(lines, source)


def _step(lines: Sequence[str], start: int, end: int, source: str) -> Command:
    """The header holds the script, then its shell and variables. The output comes after it."""
    closed = next((i for i in range(start, end) if lines[i] == "##[endgroup]"), end)
    shell = max((i for i in range(start, closed) if lines[i].startswith("shell: ")), default=start)
    program = lines[shell] if shell > start else ""  # an action has no script
    output = lines[closed + 1 : end]
    progress, code = _ending(output, followed=end < len(lines))
    readable = re.search(r"\b(?:bash|sh|pwsh|powershell|cmd)\b", program, re.IGNORECASE)
    stops = " -e" in program
    return Command(
        at=Place(source, start + 2),
        result_at=Place(source, closed + 2),
        command="\n".join(lines[start + 1 : shell]) if readable else "",
        dialect="posix" if not readable or readable[0] in ("bash", "sh") else "powershell",
        shell_options=("-eo pipefail" if "pipefail" in program else "-e") if stops else "",
        output=_MARKER.sub("", "\n".join(line for line in output if not _EXIT.match(line))),
        exit_code=code,
        progress=progress,
        logged_by="ci",
    )


def _ending(output: Sequence[str], *, followed: bool) -> tuple[Progress, int | None]:
    """Success prints nothing, so it shows only in that the job went on without an error."""
    errors = [line for line in output if line.startswith("##[error]")]
    if any(map(_STOPPED.match, errors)):
        return "interrupted", None
    if errors and (status := _EXIT.match(errors[-1])):
        return "done", int(status[1])
    if errors:
        return "done", None
    return ("done", 0) if followed else ("unknown", None)


def _job(lines: Sequence[str], source: str) -> Iterator[Result]:
    red = [index for index, line in enumerate(lines) if _EXIT.match(line)]
    over = [index for index, line in enumerate(lines) if line.startswith(_ENDS)]
    if red or (over and not any(line.startswith("##[error]") for line in lines)):
        index = red[0] if red else over[-1]
        yield Result(at=Place(source, index + 1), name="CI job", ok=not red, quote=lines[index])
