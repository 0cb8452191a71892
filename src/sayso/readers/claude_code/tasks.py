"""The many ways in which Claude Code shows what became of a background command."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Command, Place, Progress, Read
from sayso.readers.background import Background
from sayso.readers.calls import Call
from sayso.readers.claude_code.results import Result
from sayso.readers.values import Row, identifier, integer, mapping, plain, string, tagged

_STATES: dict[str, Progress] = {
    "completed": "done", "failed": "done", "killed": "interrupted", "stopped": "interrupted",
}  # fmt: skip
_SUMMARY_EXIT = regex(r"exit code:? (-?\d{1,10})\)?\s*\Z")
_FILE_EXIT = regex(r"\n?\[exited with code (-?\d{1,10})\]\s*\Z")
_OUTPUT_FILE = regex(r"tasks[/\\]([\w-]+)\.output\b")
_PARTS = regex(r"&&|\|\||[;|\n]")
_QUOTED = regex(r"\"[^\"]*\"|'[^']*'")
_VIEWERS = frozenset({"cat", "tail", "head", "grep", "rg", "Get-Content", "Select-Object"})


class News(Struct, frozen=True, kw_only=True):
    """A word on a background task, which is a command or a subagent."""

    task: str
    call: str = ""
    status: str = ""
    exit_code: int | None = None
    text: str = ""  # a command's output, or a subagent's report

    @property
    def progress(self) -> Progress:
        return _STATES.get(self.status, "running")


def notifications(text: str) -> Iterator[News]:
    for part in text.replace("<bash-notification>", "<task-notification>").split(
        "<task-notification>"
    )[1:]:
        head = part.partition("<result>")[0]
        stated = _SUMMARY_EXIT.search(tagged(head, "summary").rstrip("."))
        yield News(
            task=tagged(head, "task-id") or tagged(head, "shell-id"),
            call=tagged(head, "tool-use-id"),
            status=tagged(head, "status"),
            exit_code=int(stated[1]) if stated else None,
            text=tagged(part, "result"),
        )


def stream_notification(row: Row) -> News:
    stated = _SUMMARY_EXIT.search(string(row.get("summary")))
    return News(
        task=string(row.get("task_id")),
        call=string(row.get("tool_use_id")),
        status=string(row.get("status")),
        exit_code=int(stated[1]) if stated else None,
    )


def task_of(call: Call) -> str:
    keys = ("task_id", "bash_id", "shell_id", "agentId")
    return next(filter(None, (identifier(call.input.get(key)) for key in keys)), "")


def polled(call: Call, result: Result) -> News:
    details = mapping(result.details.get("task")) or result.details
    head = re.split("<output>|<stdout>|<stderr>", result.text, maxsplit=1)[0]
    stated = re.fullmatch(r"-?\d{1,10}", tagged(head, "exit_code"))
    streams = (
        string(details.get(name)) or tagged(result.text, name).removeprefix("\n")
        for name in ("output", "stdout", "stderr")
    )
    return News(
        task=task_of(call),
        status=string(details.get("status")) or tagged(head, "status"),
        exit_code=int(stated[0]) if stated else integer(details.get("exitCode")),
        text=plain("\n".join(filter(None, streams))),
    )


def apply(background: Background, news: News, at: Place, *, adds: bool) -> Iterator[Command]:
    """`adds`: the text is only what came since the last poll."""
    handle = news.task if background.get(news.task) else news.call
    known = background.get(handle)
    if known is None:
        return
    exit_code = news.exit_code
    if exit_code is None and known.exit_code is None:
        exit_code = {"completed": 0, "failed": 1}.get(news.status)
    yield from background.update(
        handle,
        at,
        more=_on_new_line(known, news.text) if adds else "",
        whole="" if adds else news.text,
        exit_code=exit_code,
        progress=news.progress,
        cut=news.text.startswith("[Truncated"),
    )


def through_read(background: Background, read: Read) -> Iterator[Command | Read]:
    """The command whose output file was read, or else the read itself."""
    named = _OUTPUT_FILE.search(read.path)
    if named and background.get(named[1]):
        yield from _shown(background, named[1], read.at, plain(read.content), whole=read.whole)
    else:
        yield read


def through_command(background: Background, ran: Command) -> Iterator[Command]:
    """The command, and after it the one whose output file it merely showed."""
    tasks = set(_OUTPUT_FILE.findall(ran.command)) if ".output" in ran.command else set()
    task = tasks.pop() if len(tasks) == 1 else ""
    if not background.get(task) or ran.exit_code != 0:
        yield ran
        return
    parts = (part.split() for part in _PARTS.split(_QUOTED.sub("_", ran.command)))
    programs = {words[0] for words in parts if words} - {"sleep", "true"}
    if not programs <= _VIEWERS:
        yield ran
        return
    # The words are the first command's. Left here as well, they would pass for a second run.
    yield replace(ran, output="", cut=False)
    whole = programs == {"cat"} and not ran.cut
    yield from _shown(background, task, ran.result_at, ran.output, whole=whole)


def _shown(
    background: Background, task: str, at: Place, text: str, *, whole: bool
) -> Iterator[Command]:
    known = background.get(task)
    ending = _FILE_EXIT.search(text)
    text = text[: ending.start()] if ending else text
    if known is None:
        return
    whole = whole and bool(text)
    fresh = not whole and text.strip() not in known.output
    covers = fresh and known.output.strip() in text
    yield from background.update(
        task,
        at,
        whole=text if whole or covers else "",
        more=_on_new_line(known, text) if fresh else "",
        exit_code=int(ending[1]) if ending else None,
        progress="done" if ending else "running",
        cut=fresh,
    )


def _on_new_line(known: Command, text: str) -> str:
    return "\n" + text if text and known.output and not known.output.endswith("\n") else text
