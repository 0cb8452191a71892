"""What a terminal showed, with or without its prompts."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Command, Event, Piece, Place, Sight
from sayso.parsing.runners import summaries
from sayso.readers.evidence.text import shown

_ENVIRONMENT = r"(?:\([\w .-]{1,60}\) )?"
_USER_AT_HOST = r"[\w.-]{1,60}@(?!\d++\.\d)[\w.-]{1,60}"  # not a package at its version
_POWERSHELL = regex(rf"{_ENVIRONMENT}(?:PS [^>]{{1,260}}|[A-Z]:\\[^>]{{0,260}})> ?")
_BARE = regex(rf"{_ENVIRONMENT}\$(?: |$)")
# Tools print lines that look like prompts, so a log gets one style: the first here that it holds.
_PROMPTS = (
    regex(rf"{_ENVIRONMENT}\[?{_USER_AT_HOST}[: ][^$#%]{{0,260}}[$#%](?: |$)"),
    regex(rf"{_ENVIRONMENT}(?:(?:ba|z)?sh-[\d.]{{1,8}}|~[\w/.-]{{0,260}} ?)[$#%](?: |$)"),
    regex(rf"{_ENVIRONMENT}➜  (?!\S*+:)\S++ ?(?:git:\(\S*\) ?)?(?:✗ ?)?"),
    _POWERSHELL,
    _BARE,
    regex(rf"{_ENVIRONMENT}[❯%](?: (?=[a-z.])(?!\S*\.\w++(?::\d| \(\d))|$)"),
)  # fmt: skip
_NOT_FOUND = regex(r"-?\w{0,4}sh: .{0,200}command not found.{0,200}")
_ECHOING = regex(r"(?:yarn|bun|pnpm) ")  # these print the script that they run after a `$`


def read(text: str, source: str) -> Piece:
    lines = [shown(line) for line in text.split("\n")]
    return piece_of_lines(source, "terminal", lines, _events(lines, source))


def piece_of_lines(
    source: str, format: str, lines: Sequence[str], events: Iterator[Event]
) -> Piece:
    """A log of commands' output. It shows checks, and says nothing of files or git."""
    sees: frozenset[Sight] = frozenset({"checks"})
    return Piece(source=source, format=format, sees=sees, events=events, text="\n".join(lines))


def _events(lines: Sequence[str], source: str) -> Iterator[Event]:
    prompt = next((style for style in _PROMPTS if any(map(style.match, lines))), _BARE)
    starts = _starts(lines, prompt)
    yield from unprompted("\n".join(lines[: starts[0] if starts else None]), source)
    ends = [*starts[1:], len(lines)]
    commands = [_command(lines, *span, prompt, source) for span in zip(starts, ends, strict=False)]
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        if following and following.command in ("echo $?", "echo $LASTEXITCODE", "$LASTEXITCODE"):
            status = re.fullmatch(r"\d{1,3}", following.output.strip())
            command = replace(command, exit_code=int(status[0]) if status else None)
        if command.command or command.output.strip():
            yield command


def _starts(lines: Sequence[str], prompt: re.Pattern[str]) -> list[int]:
    starts: list[int] = []
    echo_due = False
    for index, line in enumerate(lines):
        found = prompt.match(line)
        if found and not echo_due:
            starts.append(index)
            echo_due = prompt is _BARE and _ECHOING.match(line, found.end()) is not None
        else:
            echo_due = prompt is _BARE and line.startswith("yarn run v")
    return starts


def _command(
    lines: Sequence[str], start: int, end: int, prompt: re.Pattern[str], source: str
) -> Command:
    typed = [prompt.sub("", lines[start], count=1)]
    while typed[-1].endswith("\\") and start + len(typed) < end and prompt is not _POWERSHELL:
        typed.append(lines[start + len(typed)].removeprefix("> "))
    output = "\n".join(lines[start + len(typed) : end])
    return Command(
        at=Place(source, start + 1),
        result_at=Place(source, start + len(typed) + 1),
        command="\n".join(typed).strip(),
        dialect="powershell" if prompt is _POWERSHELL else "posix",
        output=output,
        exit_code=127 if _NOT_FOUND.fullmatch(output.strip()) else None,
        progress="interrupted" if output.rstrip().endswith("^C") else "done",
        logged_by="terminal",
    )


def unprompted(output: str, source: str) -> Iterator[Event]:
    """Output alone. A failure and then a pass may be one check twice, or two different ones."""
    closing = [summary for summary in summaries(output) if summary.closing]
    last = {(summary.tool, summary.stream): summary for summary in closing}
    cut = 0
    doubt = False
    for summary in closing:
        final = last[summary.tool, summary.stream]
        if summary.outcome == "failed" and final.outcome == "passed":
            if summary.kind != "tests" or summary.counts.total == final.counts.total:
                cut = output.find("\n", summary.offset) + 1
            doubt = cut <= summary.offset
    for start, part in ((0, output[:cut]), (cut, output[cut:])):
        at = Place(source, output.count("\n", 0, start) + 1)
        if part.strip():
            yield Command(at=at, result_at=at, command="", output=part, logged_by="terminal")
    if doubt:
        reason = "tests failed and then passed, and no prompt shows whether they were the same"
        yield BlindSpot(at=Place(source), reason=reason, hides=frozenset({"checks"}), about="test")
