"""Gemini CLI's stream. It shows a command's output, and never its exit code."""

from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import Event, Place, SessionInfo
from sayso.readers import spots
from sayso.readers.agent import Agent, walk
from sayso.readers.gemini_cli.tools import TOOLS
from sayso.readers.lines import Log
from sayso.readers.tools import Result, refused_if_failed
from sayso.readers.values import Row, mapping, string


class Stream:
    def __init__(self) -> None:
        # Results are what the screen showed: output is bare, and a read is only a note.
        kinds = {**TOOLS.kinds, "read_file": "search"}
        self._agent = Agent(replace(TOOLS, kinds=kinds, ran=_ran))
        self._pieces: list[str] = []
        self._began = Place(""), ""

    def read(self, log: Log) -> Iterator[Event]:
        yield from walk(log, self._feed)
        yield from self._said()
        yield from self._agent.settle()

    def _feed(self, at: Place, row: Row) -> Iterator[Event]:
        agent, kind, time = self._agent, string(row.get("type")), string(row.get("timestamp"))
        if kind == "message" and row.get("role") == "assistant":
            if not self._pieces:
                self._began = at, time
            self._pieces.append(string(row.get("content")))
            return
        yield from self._said()
        call_id = string(row.get("tool_id"))
        if kind == "init":
            model = string(row.get("model"))
            yield SessionInfo(id=string(row.get("session_id")), model=model, started=time)
        elif kind == "message":
            yield from agent.prompt(at, string(row.get("content")))
        elif kind == "tool_use":
            given = mapping(row.get("parameters"))
            yield from agent.call(at, call_id, string(row.get("tool_name")), given)
        elif kind == "tool_result":
            text = string(row.get("output")) or string(mapping(row.get("error")).get("message"))
            failed = row.get("status") == "error"
            yield from agent.answer(call_id, Result(at=at, text=text, failed=failed))
        elif kind not in ("error", "result"):
            yield spots.unknown_record(at, kind, row)

    def _said(self) -> Iterator[Event]:
        (at, time), text, self._pieces = self._began, "".join(self._pieces), []
        yield from self._agent.say(at, text, time)


def _ran(result: Result) -> Result:
    return TOOLS.ran(result) if result.text.startswith("Command ") else refused_if_failed(result)
