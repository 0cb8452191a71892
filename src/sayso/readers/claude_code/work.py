"""One agent's tool calls, whether it is the main agent or a subagent."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Event, Place
from sayso.readers import spots
from sayso.readers.background import Background
from sayso.readers.beside import SideLog, SideLogs
from sayso.readers.calls import Call, OpenCalls, other_tool
from sayso.readers.claude_code import files, shell, tasks
from sayso.readers.claude_code import vocabulary as words
from sayso.readers.claude_code.folder import Folder
from sayso.readers.claude_code.results import Result, read_result
from sayso.readers.claude_code.subagents import Subagents
from sayso.readers.folders import cwd_after
from sayso.readers.lines import Line
from sayso.readers.values import Row, bounded, mapping, string, text_of
from sayso.settings.limits import LIMITS

_STATES_EXITS = regex(r"2\.[1-9]|[3-9]\.")


class Shared:
    """What all the agents of a session have in common."""

    def __init__(self, log: Path | None) -> None:
        self.folder = Folder(log)
        self.background = Background()
        self.opened: set[str] = set()
        self.root = ""
        self.version = ""


class Work:
    def __init__(self, shared: Shared, depth: int = 0) -> None:
        self._shared = shared
        self._depth = depth
        self._calls = OpenCalls()
        # A quick tool's result may be written before its call. None: it has been reported.
        self._early: dict[str, Result | None] = {}
        self._time = ""
        # A row's `cwd` is the shell's folder when the row was written: on a call it is where the
        # command will start, unless another runs first; on a result, where the command ended.
        self.cwd = ""
        open_log = self._side_log if depth < LIMITS.subagent_depth else None
        self.subagents = Subagents(shared.folder, SideLogs(shared.opened, open_log))

    def feed(self, at: Place, row: Row, blocks: list[Row]) -> Iterator[Event]:
        """Take the calls and results among a row's blocks."""
        self._time = string(row.get("timestamp"))
        cwd = string(row.get("cwd"))
        for block in blocks:
            kind = block.get("type")
            if kind == "tool_use":
                self.cwd = cwd or self.cwd
                yield from self._called(at, block)
            elif kind == "tool_result":
                alone = sum(other.get("type") == "tool_result" for other in blocks[:20]) == 1
                result = read_result(at, row, block, alone=alone)
                yield from self._answered(string(block.get("tool_use_id")), result, cwd)

    def notified(self, at: Place, news: tasks.News, time: str) -> Iterator[Event]:
        background = self._shared.background
        if background.get(news.task) or background.get(news.call):
            yield from tasks.apply(background, replace(news, text=""), at, adds=False)
        else:
            yield from self.subagents.reported(news, at, time)

    def notified_in(self, at: Place, row: Row, text: str) -> Iterator[Event]:
        for news in tasks.notifications(text):
            yield from self.notified(at, news, string(row.get("timestamp")))

    def attached(self, at: Place, row: Row) -> Iterator[Event]:
        attachment = mapping(row.get("attachment"))
        if attachment.get("type") == "queued_command":
            yield from self.notified_in(at, row, text_of(attachment.get("prompt")))

    def settle(self) -> Iterator[Event]:
        """Report the calls that never got a result, and the results that never got a call."""
        early, self._early = self._early, {}
        for result in filter(None, early.values()):
            yield from _without_call(result)
        for call in self._calls.abandon():
            if call.name in words.SHELLS:
                yield shell.unanswered(call)
            elif call.name in words.EDITORS:
                if files.path_of(call):
                    yield files.edit(call, None)
            elif call.name in words.DELEGATORS:
                yield from self.subagents.returned(call, None, self._time)
            elif call.name not in words.NO_EVIDENCE | words.POLLERS | words.KILLERS:
                yield from other_tool(call, call.at, "", None)

    def _called(self, at: Place, block: Row) -> Iterator[Event]:
        if self._calls.full:
            yield from self.settle()
        call = Call(
            at=at,
            id=string(block.get("id")),
            name=string(block.get("name")),
            input=mapping(block.get("input")),
            cwd=self.cwd or self._shared.root,
        )
        if call.name in words.DELEGATORS:
            self.subagents.called(call)
        if call.id not in self._early:
            self._calls.add(call)
        elif result := self._early.pop(call.id):
            yield from self._paired(call, result, "")

    def _answered(self, call_id: str, result: Result, cwd: str) -> Iterator[Event]:
        call = self._calls.take(call_id)
        if call is None:
            if call_id in self._early or len(self._early) >= LIMITS.open_calls:
                yield from self.settle()
            call = files.recovered_call(result, self.cwd)
            self._early[call_id] = None if call else result
        if call:
            yield from self._paired(call, result, cwd)

    def _paired(self, call: Call, result: Result, cwd: str) -> Iterator[Event]:
        if call.name in words.SHELLS:
            yield from self._ran(call, result, cwd)
        elif call.name in words.EDITORS:
            if files.path_of(call):
                yield files.edit(call, result)
        elif call.name == "Read" and not result.failed:
            if read := files.read(call, result):
                yield from tasks.through_read(self._shared.background, read)
        elif call.name in words.DELEGATORS or result.details.get("status") == "forked":
            yield from self.subagents.returned(call, result, self._time)
        elif call.name in words.POLLERS or call.name in words.KILLERS:
            if not result.failed:
                yield from self._polled(call, result)
        elif call.name not in words.NO_EVIDENCE:
            yield from other_tool(call, result.at, result.text, not result.failed)

    def _ran(self, call: Call, result: Result, cwd: str) -> Iterator[Event]:
        shared = self._shared
        call = replace(call, cwd=self.cwd or call.cwd, id=call.id or f"line-{call.at.line}")
        states_exits = _STATES_EXITS.match(shared.version) is not None
        ran = shell.command(call, result, shared.folder.saved_output, states_exits=states_exits)
        if ran.progress == "running":
            shared.background.start(ran, shell.background_id(result))
        # A subagent's shell goes back to its first folder after every command.
        if self._depth == 0:
            self.cwd = cwd or cwd_after(ran, shared.root)
        yield from tasks.through_command(shared.background, ran)

    def _polled(self, call: Call, result: Result) -> Iterator[Event]:
        background = self._shared.background
        if call.name in words.KILLERS:
            yield from background.update(tasks.task_of(call), result.at, progress="interrupted")
            return
        news = tasks.polled(call, result)
        if background.get(news.task):
            yield from tasks.apply(background, news, result.at, adds=call.name == "BashOutput")
        else:
            yield from self.subagents.reported(news, result.at, self._time)

    def _side_log(self, path: Path) -> SideLog:
        work = Work(self._shared, self._depth + 1)
        source = str(path)

        def feed(line: Line) -> Iterator[Event]:
            at, row = Place(source, line.number), line.row
            if line.fault:
                yield spots.damaged(at, f"of a subagent's log {line.fault}")
            yield from work.subagents.logs.until(string(row.get("timestamp")))
            if row.get("type") in ("user", "assistant"):
                yield from work.feed(at, row, words.blocks_of(row))
            else:
                yield from work.attached(at, row)

        def settle() -> Iterator[Event]:
            yield from work.settle()
            yield from work.subagents.logs.rest()

        return SideLog(path, feed, settle, _starts_task)


def _starts_task(row: Row) -> bool:
    if row.get("type") != "user" or row.get("isMeta") or row.get("isCompactSummary"):
        return False
    return all(block.get("type") != "tool_result" for block in words.blocks_of(row))


def _without_call(result: Result) -> Iterator[Event]:
    """A result whose call is not in the log. A search or a refusal hides nothing."""
    reason = f"the call that line {result.at.line} answers is not in the log"
    if "stdout" in result.details or result.text.startswith("Exit code"):
        yield BlindSpot(at=result.at, reason=reason)
    elif not result.refused and not result.details.keys() & {"filenames", "newTodos"}:
        yield BlindSpot(at=result.at, reason=reason, about=bounded(result.text))
