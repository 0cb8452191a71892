"""A GitLab CI job's raw log."""

import re
from collections.abc import Iterator, Sequence

from sayso.model.lazy import regex
from sayso.model.record import Command, Event, Piece, Place, Result
from sayso.readers.evidence.terminal import piece_of_lines, unprompted
from sayso.readers.evidence.text import shown

_STAMP = regex(r"\A\d{4}-\d\d-\d\dT[\d:.]++Z [0-9a-f]{2}[OE][ +]")
_GREEN_PROMPT = "[32;1m$ "
_SECTION = regex(r"section_(?:start|end):\d++:(?:step_script|build_script|after_script)")
_AFTER_SCRIPT = regex(
    r"Running after.script|Uploading artifacts|Saving cache|Cleaning up (?:project|file)"
)
_END = regex(r"Job succeeded|ERROR: Job failed(?:.{0,80}exit (?:code|status) (\d{1,10}))?")
_COLLAPSED = " # collapsed multi-line command"


def read(text: str, source: str) -> Piece:
    raw = [_STAMP.sub("", line) for line in text.split("\n")]
    lines = [shown(line) for line in raw]
    return piece_of_lines(source, "gitlab-ci", lines, _events(raw, lines, source))


def _events(raw: Sequence[str], lines: Sequence[str], source: str) -> Iterator[Event]:
    # Only its colour tells the runner's `$` from one that a tool printed.
    starts = [index for index, line in enumerate(raw) if _GREEN_PROMPT in line]
    starts = starts or [index for index, line in enumerate(lines) if line.startswith("$ ")]
    over = next(
        (
            i
            for i in range(starts[0] if starts else 0, len(lines))
            if _ends_script(raw[i], lines[i])
        ),
        len(lines),
    )
    starts = [start for start in starts if start < over]
    yield from unprompted("\n".join(lines[: starts[0] if starts else None]), source)
    ending = next(((i, m) for i in range(over, len(lines)) if (m := _END.match(lines[i]))), None)
    for start, end in zip(starts, [*starts[1:], over], strict=False):
        # The script stops at its first failure, so only its last command can have failed.
        code = 0 if end < over else _status(ending[1]) if ending else None
        command = lines[start].removeprefix("$ ")
        yield Command(
            at=Place(source, start + 1),
            result_at=Place(source, start + 2),
            command="" if command.endswith(_COLLAPSED) else command,
            shell_options="-eo pipefail",
            output="\n".join(lines[start + 1 : end]),
            exit_code=code,
            progress="unknown" if code is None else "done",
            logged_by="ci",
        )
    if ending:
        index, found = ending
        at = Place(source, index + 1)
        yield Result(at=at, name="CI job", ok=_status(found) == 0, quote=lines[index])


def _ends_script(raw: str, line: str) -> bool:
    return bool(_SECTION.search(raw) or _AFTER_SCRIPT.match(line) or _END.match(line))


def _status(ending: re.Match[str]) -> int | None:
    return 0 if ending[0] == "Job succeeded" else int(ending[1]) if ending[1] else None
