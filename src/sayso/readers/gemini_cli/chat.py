"""Gemini CLI's saved chats. A message is written again as it changes, and the last copy counts."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Event, Place, SessionInfo
from sayso.readers import spots
from sayso.readers.agent import Agent, walk
from sayso.readers.beside import open_log, own_file, saved_text
from sayso.readers.calls import Call, Recent
from sayso.readers.gemini_cli.tools import TOO_LARGE, TOOLS, unwrapped
from sayso.readers.lines import Log
from sayso.readers.tools import Result
from sayso.readers.values import Row, mapping, mappings, optional_string, plain, string
from sayso.settings.limits import LIMITS

_FOLDER = regex(r"\[current working directory ([^\]\n]{1,1000})\]")
_SAVED = regex(r"For full output see: ([^\n]++)")
_DECLINED = regex(r"User (?:denied|did not allow)")
_ENDED = ("success", "error", "cancelled")


def project_root(log: Path | None, head: Sequence[Row] = ()) -> str:
    """The client notes it beside its chats. A chat on its own only mentions it in passing."""
    if log and log.parent.name == "chats":
        note = log.parent.parent / ".project_root"
        if note.is_file() and not note.is_symlink() and (saved := saved_text(note)):
            return saved[0].strip()
    for message in (m for row in head for m in mappings(row.get("messages")) or [row]):
        for call in mappings(message.get("toolCalls")):
            given = string(mapping(call.get("args")).get("file_path"))
            full = string(mapping(call.get("resultDisplay")).get("filePath"))
            if given and full.endswith(f"/{given}"):
                return full.removesuffix(f"/{given}")
            if found := _FOLDER.search(string(call.get("description"))[-2000:]):
                return found[1]
    return ""


def words_of(message: Row) -> str:
    content = message.get("displayContent") or message.get("content")
    parts = (string(part.get("text")) for part in mappings(content) if not part.get("thought"))
    return string(content) or "".join(parts)


class Chat:
    def __init__(self, agent: Agent, chats: Path | None, opened: set[Path]) -> None:
        self._agent = agent
        self._chats = chats
        self._opened = opened  # shared with subagents, so that no log is read twice
        self._id = ""
        self._held: tuple[Place, Row] | None = None
        self._seen: Recent[bool] = Recent(LIMITS.remembered_rows)
        self._compacting = False
        self._replies = 0

    def read(self, log: Log) -> Iterator[Event]:
        for event in walk(log, self._feed):
            # The damaged line came after the message that is still held.
            if isinstance(event, BlindSpot) and event.warn:
                yield from self._release()
            yield event
        yield from self._release()
        yield from self._agent.settle()

    def _feed(self, at: Place, row: Row) -> Iterator[Event]:
        if "sessionId" in row and not self._id:
            self._id = string(row["sessionId"])
            if not self._agent.depth:
                started = string(row.get("startTime"))
                yield SessionInfo(id=self._id, cwd=self._agent.root, started=started)
        if "$rewindTo" in row:
            yield from self._release()
            reason = "the chat was rewound, perhaps with its files"
            yield BlindSpot(at=at, reason=reason, hides=frozenset({"changes"}))
        # `$patch` is passed over: what it removes from the model's view still happened.
        listed = mappings(row.get("messages") or mapping(row.get("$set")).get("messages"))
        for message in [row] if "type" in row else listed:
            if self._held and (not message.get("id") or self._held[1].get("id") != message["id"]):
                yield from self._release()
            self._held = at, message

    def _release(self) -> Iterator[Event]:
        if self._held is None:
            return
        (at, message), self._held = self._held, None
        key, kind, text = string(message.get("id")), string(message.get("type")), words_of(message)
        if kind == "gemini":
            canned, self._compacting = self._compacting and not message.get("model"), False
            if text and self._is_new(key) and not canned:
                if not self._agent.depth and self._is_new("model"):
                    yield SessionInfo(model=string(message.get("model")))
                yield from self._agent.say(at, text, string(message.get("timestamp")))
            self._replies += 1
            for number, call in enumerate(mappings(message.get("toolCalls"))):
                yield from self._called(at, f"{key or self._replies}/{number}", call)
        elif kind == "user":
            if not text or text.startswith("<session_context>") or not self._is_new(key):
                return
            self._compacting = text.lstrip().startswith(("<state_snapshot>", "<scratchpad>"))
            yield from (self._agent.compacted if self._compacting else self._agent.prompt)(at, text)
        elif kind not in ("info", "warning", "error"):
            yield spots.unknown_record(at, kind, message)

    def _is_new(self, key: str) -> bool:
        new = not key or not self._seen.get(key)
        self._seen[key] = True
        return new

    def _called(self, at: Place, key: str, row: Row) -> Iterator[Event]:
        call = Call(at=at, id=key, name=string(row.get("name")), input=mapping(row.get("args")))
        if self._is_new(f"{key} called"):
            yield from self._agent.call(at, key, call.name, call.input)
        if row.get("status") in _ENDED and self._is_new(f"{key} ended"):
            followed = yield from self._subagent(string(row.get("agentId")))
            yield from self._agent.answer(key, self._result(call, row), followed=followed)

    def _subagent(self, name: str) -> Generator[Event, None, bool]:
        path = own_file(self._chats, self._id, f"{name}.jsonl") if self._chats and name else None
        agent = self._agent.subagent()
        if path is None or agent is None or path in self._opened:
            return False
        self._opened.add(path)
        try:
            yield from Chat(agent, self._chats, self._opened).read(open_log(path))
        except InputError:
            return False
        return True

    def _result(self, call: Call, row: Row) -> Result:
        answers = (mapping(part.get("functionResponse")) for part in mappings(row.get("result")))
        response = mapping(next(answers, {}).get("response"))
        display = row.get("resultDisplay")
        diff = mapping(display)
        text = string(response.get("output")) or string(response.get("error"))
        result = Result(
            at=call.at,
            text=unwrapped(text) or (string(display) if call.name != "read_file" else ""),
            failed=row.get("status") != "success",
            path=string(diff.get("filePath")),
            before=optional_string(diff.get("originalContent")),
            after=optional_string(diff.get("newContent")),
            created=diff["isNewFile"] is True if "isNewFile" in diff else None,
        )
        if call.name != "run_shell_command":
            return result
        if row.get("status") == "cancelled" and not _DECLINED.search(text):
            return replace(result, progress="interrupted")  # it may have begun
        if result.text.startswith(TOO_LARGE):
            return self._in_full(result, string(display))
        return result

    def _in_full(self, result: Result, display: str) -> Result:
        named = _SAVED.search(result.text, 0, 2000)
        if named and self._chats and self._chats.name == "chats":
            parts = named[1].strip().replace("\\", "/").split("/")[-2:]
            path = own_file(self._chats.parent, "tool-outputs", *parts)
            if path and (saved := saved_text(path)):
                return replace(result, at=Place(str(path)), text=saved[0], cut=saved[1])
        if len(display) <= len(result.text):
            return result
        exit_code = TOOLS.ran(replace(result, text=plain(result.text))).exit_code
        return replace(result, text=display, exit_code=exit_code)
