"""OpenCode's messages and their parts, which are the same in its database, export and stream."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from msgspec.structs import replace

from sayso.model.record import BlindSpot, Event, Place, SessionInfo
from sayso.parsing.patches import hunks
from sayso.readers import spots
from sayso.readers.agent import Agent
from sayso.readers.beside import own_file, saved_text
from sayso.readers.calls import Call
from sayso.readers.tools import Result
from sayso.readers.values import Row, integer, iso_time, mapping, mappings, optional_string, string

# Reads a subagent's session, by its id and up to a time. Returns whether it was there.
Follow = Callable[[Agent, str, int | None], Generator[Event, None, bool]]

_BOOKKEEPING = (
    "step-start", "step-finish", "reasoning", "patch", "snapshot", "file", "agent", "retry",
    "compaction", "subtask",
)  # fmt: skip


class Session:
    def __init__(self, agent: Agent, folder: Path | None, follow: Follow | None = None) -> None:
        self._agent = agent
        self._folder = folder
        self._follow = follow
        self._stated: set[str] = set()
        self._reverted = ""

    def feed(self, at: Place, row: Row) -> Iterator[Event]:
        if info := mapping(row.get("info")):
            self._agent.root = string(info.get("directory")) or self._agent.root
            self._reverted = string(mapping(info.get("revert")).get("messageID"))
            started = iso_time(mapping(info.get("time")).get("created"))
            yield from self._state(id=string(info.get("id")), cwd=self._agent.root, started=started)
        for message in mappings(row.get("messages")):
            info = mapping(message.get("info"))
            # What the person undid stays in the database until the next prompt.
            if not self._reverted or string(info.get("id")) < self._reverted:
                yield from self._message(at, info, mappings(message.get("parts")))
        if "part" in row:
            time = iso_time(row.get("timestamp"))
            yield from self._state(id=string(row.get("sessionID")), started=time)
            yield from self._part(at, mapping(row["part"]), time)

    def _state(self, **fields: str) -> Iterator[Event]:
        new = {name: value for name, value in fields.items() if value and name not in self._stated}
        self._stated.update(new)
        if new and not self._agent.depth:
            yield SessionInfo(partial=False, **new)

    def _message(self, at: Place, info: Row, parts: list[Row]) -> Iterator[Event]:
        if info.get("role") == "user":
            if text := words_of(parts):
                yield from self._agent.prompt(at, text)
        elif info.get("summary") is True:
            yield from self._agent.compacted(at, words_of(parts))
        else:
            yield from self._state(model=string(info.get("modelID")))
            for part in parts:
                yield from self._part(at, part, iso_time(mapping(info.get("time")).get("created")))

    def _part(self, at: Place, part: Row, time: str) -> Iterator[Event]:
        kind = string(part.get("type"))
        if kind == "text":
            yield from self._agent.say(at, words_of([part]), time)
        elif kind == "tool":
            yield from self._tool(at, part, mapping(part.get("state")))
        elif not part:
            yield BlindSpot(at=at, reason="a part of a message is not valid JSON", warn=True)
        elif kind not in _BOOKKEEPING:
            yield spots.unknown_record(at, kind, part)

    def _tool(self, at: Place, part: Row, state: Row) -> Iterator[Event]:
        name, details = string(part.get("tool")), mapping(state.get("metadata"))
        given = mapping(state.get("input"))
        call = Call(at=at, id=string(part.get("callID")), name=name, input=given)
        ended = state.get("status") in ("completed", "error")
        followed = False
        if name == "task" and self._follow and (agent := self._agent.subagent()):
            until = integer(mapping(state.get("time")).get("end"))
            followed = yield from self._follow(agent, string(details.get("sessionId")), until)
        # A task in the background goes on after its call has ended.
        followed = followed and not details.get("background")
        result = self._result(at, state, details) if ended else None
        yield from self._agent.use(call, result, followed=followed)

    def _result(self, at: Place, state: Row, details: Row) -> Result:
        diff, error = mapping(details.get("filediff")), string(state.get("error"))
        result = Result(
            at=at,
            text=string(state.get("output")) or error,
            failed=state.get("status") == "error",
            progress="interrupted" if error == "Tool execution aborted" else "done",
            exit_code=integer(details.get("exit")),
            # Even the saved file can lack the real ending.
            cut=details.get("truncated") is True,
            before=optional_string(diff.get("before")),
            after=optional_string(diff.get("after")),
            created=details["exists"] is False if "exists" in details else None,
            hunks=hunks(string(details.get("diff"))),
        )
        name = string(details.get("outputPath")).replace("\\", "/").rpartition("/")[2]
        path = own_file(self._folder, "tool-output", name) if self._folder and name else None
        if path and result.exit_code is not None and (saved := saved_text(path)):
            return replace(result, at=Place(str(path)), text=saved[0])
        return result


def words_of(parts: list[Row]) -> str:
    spoken = (part for part in parts if part.get("type") == "text" and not part.get("synthetic"))
    return "\n".join(string(part.get("text")) for part in spoken)
