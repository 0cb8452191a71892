"""A command and its result, out of the several wrappings that Codex has given them."""

import re
import shlex
from collections.abc import Sequence
from urllib.parse import unquote

from msgspec import Struct

from sayso.model.lazy import regex
from sayso.model.record import Command, Place, Progress
from sayso.model.shell import bare_name
from sayso.parsing.paths import resolve
from sayso.readers.calls import Call
from sayso.readers.values import (
    Row,
    embedded,
    identifier,
    integer,
    mapping,
    plain,
    string,
    strings_in,
    text_of,
)

_HEADER = regex(
    r"(?:(?:Chunk ID|Wall time|Exit code|Process |Original token count|Total output lines).*\n)+"
    r"Output:\n?"
)
_EXIT = regex(r"(?:Exit code:|Process exited with code) (-?\d{1,10})")
_RUNNING = regex(r"Process running with session ID (\w+)")
_CUT_NOTICE = regex(r"(?:Warning: truncated output.*\n)?Total output lines: \d+\n\n")
_CUT = regex(
    r"…\d+ \w+ truncated…|\.\.\. command output truncated|\[\.\.\. omitted \d+ of \d+ lines"
)
_SANDBOX = regex(r"failed in sandbox.*?(?:exit code: (\d{1,3})|execution error)")
_REFUSED = regex(
    r".{0,200}?(rejected|blocked by|approval|unsupported call|failed to parse|execution error"
    r"|verification failed|exec_command failed)",
    re.IGNORECASE,
)
_POSIX = frozenset({"sh", "bash", "zsh", "dash"})
_POWERSHELL = frozenset({"pwsh", "powershell"})


class Outcome(Struct, frozen=True, kw_only=True):
    output: str = ""
    exit_code: int | None = None
    progress: Progress = "done"
    cut: bool = False
    handle: str = ""  # of a process that is still running


def output_text(value: object) -> str:
    return text_of(value) or text_of(mapping(value).get("content"))


def from_text(text: str) -> Outcome:
    """What a direct tool told the model."""
    if header := _HEADER.match(text):
        stated, running = _EXIT.search(header[0]), _RUNNING.search(header[0])
        exit_code = int(stated[1]) if stated else None
        return _outcome(text[header.end() :], exit_code, running[1] if running else "")
    if text.startswith("{") and "metadata" in (wrapped := embedded(text)):
        exit_code = integer(mapping(wrapped["metadata"]).get("exit_code"))
        return _outcome(string(wrapped.get("output")), exit_code)
    if text.startswith("aborted") or "\naborted by user" in text[:60]:
        return Outcome(output=text, progress="interrupted")
    if sandbox := _SANDBOX.match(text):
        return _outcome(text, int(sandbox[1] or 1))
    if text.startswith("Success. Updated"):
        return Outcome(output=text, exit_code=0)
    if _REFUSED.match(text):
        return Outcome(output=text, progress="refused")
    return _outcome(text, None)


def from_object(result: Row) -> Outcome:
    """What a tool returned to a script."""
    exit_code = integer(result.get("exit_code"))
    handle = identifier(result.get("session_id")) if exit_code is None else ""
    return _outcome(string(result.get("output")), exit_code, handle)


def from_item(item: Row) -> Outcome:
    """What the client recorded when the process ended."""
    streams = "\n".join(filter(None, (string(item.get("stdout")), string(item.get("stderr")))))
    output = string(item.get("aggregated_output")) or streams
    if item.get("status") == "declined":
        return Outcome(output=output, progress="refused")
    return _outcome(output or string(item.get("formatted_output")), integer(item.get("exit_code")))


def command(call: Call, result_at: Place, outcome: Outcome) -> Command:
    given = call.input
    line, shell = _line(given.get("cmd") or given.get("command"))
    folder = _folder(string(given.get("workdir") or given.get("cwd")))
    cwd = resolve(call.cwd, folder) if folder else call.cwd
    shell = shell or bare_name(string(given.get("shell")).lower())
    # PowerShell is the default on Windows, where paths have a drive.
    windows = shell in _POWERSHELL or (not shell and cwd[1:2] == ":")
    return Command(
        at=call.at,
        result_at=result_at,
        id=call.id,
        command=line,
        cwd=cwd,
        dialect="powershell" if windows else "posix",
        output=outcome.output,
        exit_code=outcome.exit_code,
        progress=outcome.progress,
        cut=outcome.cut,
    )


def gives_line(argv: Sequence[str]) -> bool:
    """Whether the last argument is a command line for the program to run."""
    return len(argv) > 2 and argv[-2].lower() in ("-c", "-lc", "-command")


def _outcome(output: str, exit_code: int | None, handle: str = "") -> Outcome:
    notice = _CUT_NOTICE.match(output)
    output = plain(output[notice.end() :] if notice else output)
    cut = bool(notice) or (
        ("truncated" in output or "omitted" in output) and _CUT.search(output) is not None
    )
    if handle or (exit_code == 124 and output.startswith("command timed out")):
        return Outcome(output=output, progress="running", cut=cut, handle=handle)
    if exit_code == -1:  # the client killed it
        return Outcome(output=output, progress="interrupted", cut=cut)
    return Outcome(output=output, exit_code=exit_code, cut=cut)


def _line(given: object) -> tuple[str, str]:
    """The command line, and the shell that was named to run it."""
    if not isinstance(given, list):
        return string(given), ""
    argv = strings_in(given)
    program = bare_name(argv[0].lower()) if argv else ""
    if program in _POSIX | _POWERSHELL and gives_line(argv):
        return argv[-1], program
    return shlex.join(argv), "sh"


def _folder(given: str) -> str:
    return unquote(given.removeprefix("file://")) if given.startswith("file://") else given
