"""Claude Code's shell tools. The exit status is only a line of text, when it is there at all."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Command, Place
from sayso.readers.beside import saved_text
from sayso.readers.calls import Call
from sayso.readers.claude_code.results import Result
from sayso.readers.values import integer, plain, string

_EXIT = regex(r"(?:Error: )?Exit code:? (-?\d{1,10})[ \t]*(?:\r?\n|\Z)")
_BACKGROUND = regex(r"Command [^\n]{0,80}?background[^\n]{0,30}?ID: ([\w-]+)")
_TIMED_OUT = regex(r"^Command timed out after ", re.MULTILINE)
_INTERRUPTED = ("[Request interrupted by user", "Interrupted by user", "<error>Command was aborted")
_CUT = regex(r"\[\d+ (?:characters|lines) truncated\]|\[output truncated")
_SAVED = regex(r"saved to: (.+)")
_NOTES = regex(
    r"(?:\A|\n)(?:Shell cwd was reset to .*|\[This command modified \d+ file.*\]"
    r"|\(\w+ completed with no output\)|Tool ran without output or errors)(?=\n|\Z)"
)


def unanswered(call: Call) -> Command:
    return Command(
        at=call.at,
        result_at=call.at,
        id=call.id,
        command=string(call.input.get("command")),
        cwd=call.cwd,
        dialect="powershell" if call.name == "PowerShell" else "posix",
        progress="unknown",
    )


def command(
    call: Call, result: Result, find_saved: Callable[[str], Path | None], *, states_exits: bool
) -> Command:
    """`states_exits`: this version of the client gives the exit code of every failed command."""
    base = replace(unanswered(call), result_at=result.at, progress="done")
    text = plain(result.text)
    if result.failed:
        return _failed(base, text, refused=result.refused, states_exits=states_exits)
    if background_id(result):
        return replace(base, progress="running", output=_streams(result))
    if result.details.get("interrupted"):
        base = replace(base, progress="interrupted")
    else:
        # The client calls exit 1 from `grep`, `diff` and the like no error, and says what it meant.
        meant = 1 if result.details.get("returnCodeInterpretation") else 0
        base = replace(base, exit_code=integer(result.details.get("exitCode")) or meant)
    if text.startswith("<persisted-output>"):
        return _saved(base, text, result, find_saved)
    if not text or _CUT.search(text):
        text = max(text, _streams(result), key=len)
    return _with_output(base, text)


def background_id(result: Result) -> str:
    found = _BACKGROUND.match(result.text)
    return string(result.details.get("backgroundTaskId")) or (found[1] if found else "")


def _failed(base: Command, text: str, *, refused: bool, states_exits: bool) -> Command:
    status = _EXIT.match(text)
    output = text[status.end() :] if status else text
    if _TIMED_OUT.match(output) or (not status and _TIMED_OUT.search(output)):
        return _with_output(replace(base, progress="running"), output)
    if output.startswith(_INTERRUPTED) or _INTERRUPTED[2] in output[-100:]:
        return _with_output(replace(base, progress="interrupted"), output)
    if status:
        return _with_output(replace(base, exit_code=int(status[1])), output)
    # A hook may refuse in any words. Old clients give a failure's output with no exit code.
    if refused or (states_exits and "\n" not in text.strip()):
        return replace(base, progress="refused", output=text)
    return _with_output(replace(base, exit_code=1), output)


def _saved(
    base: Command, text: str, result: Result, find_saved: Callable[[str], Path | None]
) -> Command:
    named = _SAVED.search(text)
    name = string(result.details.get("persistedOutputPath")) or (named[1] if named else "")
    path = find_saved(name.strip().replace("\\", "/").rpartition("/")[2])
    if saved := saved_text(path) if path else None:
        return replace(base, result_at=Place(str(path)), output=plain(saved[0]), cut=saved[1])
    preview = text.partition("\nPreview")[2].partition("\n")[2].removesuffix("</persisted-output>")
    return replace(base, output=_streams(result) or preview, cut=True)


def _streams(result: Result) -> str:
    streams = (string(result.details.get(name)) for name in ("stdout", "stderr"))
    return plain("\n".join(filter(None, streams)))


def _with_output(base: Command, text: str) -> Command:
    # The client's notes come last, so a long output need not be searched.
    start = max(0, len(text) - 1000)
    if note := _NOTES.search(text, start):
        text = text[: note.start()] + _NOTES.sub("", text[note.start() :])
    return replace(base, output=text, cut=_CUT.search(text) is not None)
