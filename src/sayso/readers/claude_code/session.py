"""The main conversation: who said what, and which rows belong to a subagent."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Command, Edit, Event, Message, Place, Prompt, SessionInfo
from sayso.readers import spots
from sayso.readers.claude_code import tasks
from sayso.readers.claude_code import vocabulary as words
from sayso.readers.claude_code.history import History
from sayso.readers.claude_code.results import without_reminders
from sayso.readers.claude_code.work import Shared, Work
from sayso.readers.lines import Line, Log
from sayso.readers.values import Row, mapping, plain, string, tagged, text_of

_CONTEXT = regex(r"\s*<(ide_\w+|system-reminder)>.*?</\1>\s*", re.DOTALL)


class Session:
    def __init__(self, log: Log) -> None:
        self._source = log.source
        # A subagent's log that is given by itself is read as a session of its own.
        self._is_side_log = log.path is not None and log.path.name.startswith("agent-")
        self._shared = Shared(log.path)
        self._main = Work(self._shared)
        self._inline = Work(self._shared, depth=1)
        self._inline.subagents = self._main.subagents
        self._history = History()
        self._info = SessionInfo()
        self._reply = ""  # the id of the reply that is being read
        self._message: Message | None = None  # held, as the reply may go on in the next row
        self._slash: Prompt | None = None  # held, as only some slash commands start a turn
        self._typed: Command | None = None  # a `!` command that waits for its output
        self._spoke = False

    def feed(self, line: Line) -> Iterator[Event]:
        row = line.row
        kind = string(row.get("type"))
        if kind in words.BOOKKEEPING:
            return
        blocks = words.blocks_of(row) if kind in ("user", "assistant") else []
        if self._history.is_copy(row, blocks):
            return
        self._history.link(row)
        for event in self._events(Place(self._source, line.number), line, kind, blocks):
            if isinstance(event, Edit) and event.ok and event.at.source == self._source:
                self._history.edited(event.path)
            if self._message and not isinstance(event, SessionInfo):
                yield from self._said()
            yield event
        self._history.add(row, blocks)

    def finish(self) -> Iterator[Event]:
        yield from self._said()
        yield from self._settle()
        yield from self._main.subagents.logs.rest()

    def _events(self, at: Place, line: Line, kind: str, blocks: list[Row]) -> Iterator[Event]:
        row = line.row
        if self._main.subagents.logs:
            yield from self._main.subagents.logs.until(string(row.get("timestamp")))
        if line.fault:
            yield spots.damaged(at, line.fault)
        elif kind in ("user", "assistant"):
            yield from self._conversation(at, row, kind, blocks)
        elif kind == "progress":
            yield from self._progress(at, row)
        elif kind == "attachment":
            yield from self._main.attached(at, row)
        elif kind == "system":
            yield from self._system(at, row)
        elif kind == "result":
            yield from self._result(at, row)
        else:
            yield spots.unknown_record(at, kind, row)

    def _conversation(self, at: Place, row: Row, kind: str, blocks: list[Row]) -> Iterator[Event]:
        parent = string(row.get("parent_tool_use_id"))
        if not blocks and mapping(row.get("message")).get("content") != []:
            yield spots.damaged(at, "is a message without content")
        elif parent or (row.get("isSidechain") and not self._is_side_log):
            yield from self._subagent(at, row, blocks, parent, string(row.get("agentId")))
        else:
            yield from self._describe(row)
            reader = self._assistant if kind == "assistant" else self._user
            yield from reader(at, row, blocks)

    def _assistant(self, at: Place, row: Row, blocks: list[Row]) -> Iterator[Event]:
        yield from self._history.opening(at, by_agent=True, summary=None)
        reply = string(mapping(row.get("message")).get("id"))
        if not reply or reply != self._reply:
            yield from self._said()
            # The model is not called again until every result is in. Without ids, only words
            # show that it was.
            if any(block.get("type") == "text" for block in blocks):
                yield from self._settle()
        self._reply = reply
        for block in blocks:
            text = string(block.get("text"))
            if block.get("type") == "tool_use":
                yield from self._start_turn()
                yield from self._said()
                yield from self._main.feed(at, row, [block])
            elif text.strip() and not words.is_client_made(row, text):
                yield from self._start_turn()
                self._say(at, text, string(row.get("timestamp")))

    def _user(self, at: Place, row: Row, blocks: list[Row]) -> Iterator[Event]:
        yield from self._said()
        text = text_of(blocks)
        is_summary = row.get("isCompactSummary") or text.startswith(words.SUMMARY_OPENING)
        yield from self._history.opening(at, by_agent=False, summary=text if is_summary else None)
        if any(block.get("type") == "tool_result" for block in blocks):
            yield from self._main.feed(at, row, blocks)
        elif not is_summary:
            yield from self._history.rewind(at, row)
            yield from self._user_text(at, row, text.lstrip())

    def _user_text(self, at: Place, row: Row, text: str) -> Iterator[Event]:
        origin = mapping(row.get("origin")).get("kind")
        if origin == "task-notification" or text.startswith(("<task-noti", "<bash-noti")):
            yield from self._turn(Prompt(at=at, text=""))
            yield from self._main.notified_in(at, row, text)
        elif text.startswith(("<bash-input>", "<bash-stdout>", "<bash-stderr>")):
            yield from self._typed_command(at, row, text)
        elif text.startswith(("<command-name>", "<command-message>")):
            typed = f"{tagged(text, 'command-name')} {tagged(text, 'command-args')}"
            self._slash = Prompt(at=at, text=typed.strip())
        elif text.startswith("<teammate-message"):
            yield from self._turn(Prompt(at=at, text=""))
            yield spots.absent_subagent(at, text)
        elif not (
            row.get("isMeta") or row.get("isSynthetic") or text.startswith(words.NOT_THE_PERSON)
        ):
            asked = without_reminders(text)
            while context := _CONTEXT.match(asked):
                asked = asked[context.end() :]
            if asked or not text:  # a picture alone is a prompt too
                yield from self._turn(Prompt(at=at, text=asked))

    def _typed_command(self, at: Place, row: Row, text: str) -> Iterator[Event]:
        """A command that the person ran with `!`. The log has no exit status for it."""
        if command := tagged(text, "bash-input").strip():
            yield from self._settle()
            cwd = string(row.get("cwd")) or self._main.cwd
            self._typed = Command(at=at, result_at=at, command=command, cwd=cwd, progress="unknown")
        if self._typed and "<bash-std" in text:
            streams = (tagged(text, "bash-stdout"), tagged(text, "bash-stderr"))
            output = plain("\n".join(filter(None, streams)))
            yield replace(self._typed, result_at=at, output=output, progress="done")
            self._typed = None

    def _progress(self, at: Place, row: Row) -> Iterator[Event]:
        data = mapping(row.get("data"))
        if data.get("type") in ("agent_progress", "skill_progress"):
            inner = {"cwd": row.get("cwd"), **mapping(data.get("message"))}
            parent, agent = string(row.get("parentToolUseID")), string(data.get("agentId"))
            yield from self._subagent(at, inner, words.blocks_of(inner), parent, agent)

    def _subagent(
        self, at: Place, row: Row, blocks: list[Row], parent: str, agent: str
    ) -> Iterator[Event]:
        subagents = self._main.subagents
        if subagents.follow(agent) or subagents.follow(self._shared.folder.subagent_of(parent)):
            return  # its own log says the same, and more
        if parent:
            subagents.inline_calls[parent] += sum(b.get("type") == "tool_use" for b in blocks)
        elif row.get("type") == "user" and (brief := text_of(blocks)):
            subagents.inline_briefs.add(hash(brief))
        yield from self._inline.feed(at, row, blocks)

    def _system(self, at: Place, row: Row) -> Iterator[Event]:
        if row.get("subtype") == "init":
            yield from self._describe(row)
        elif row.get("subtype") == "task_notification":
            yield from self._main.notified(at, tasks.stream_notification(row), "")

    def _result(self, at: Place, row: Row) -> Iterator[Event]:
        """The end of a turn in a stream, which repeats the closing message."""
        text = string(row.get("result"))
        if text.strip() and not self._spoke and not row.get("is_error"):
            yield from self._settle()
            yield Message(at=at, text=text)
        yield from self._said()
        # A stream need not echo the next prompt.
        self._slash = Prompt(at=at, text="")
        self._spoke = False

    def _describe(self, row: Row) -> Iterator[Event]:
        old, shared = self._info, self._shared
        version = string(row.get("version") or row.get("claude_code_version"))
        shared.version = version or shared.version
        if old.id and old.cwd and old.model and old.branch and old.started:
            return
        model = string(mapping(row.get("message")).get("model") or row.get("model"))
        self._info = SessionInfo(
            id=old.id or string(row.get("sessionId") or row.get("session_id")),
            cwd=old.cwd or string(row.get("cwd")),
            model=old.model or model.replace("<synthetic>", ""),
            branch=old.branch or string(row.get("gitBranch")),
            started=old.started or string(row.get("timestamp")),
        )
        shared.root, shared.folder.session_id = self._info.cwd, self._info.id
        if self._info != old:
            yield self._info

    def _turn(self, prompt: Prompt) -> Iterator[Event]:
        self._slash = None
        self._spoke = False
        yield from self._settle()
        yield prompt

    def _start_turn(self) -> Iterator[Event]:
        if self._slash:
            yield from self._turn(self._slash)

    def _say(self, at: Place, text: str, time: str) -> None:
        self._spoke = True
        if self._message:
            self._message = replace(self._message, text=f"{self._message.text}\n\n{text}")
        else:
            self._message = Message(at=at, text=text, time=time)

    def _said(self) -> Iterator[Event]:
        if message := self._message:
            self._message = None
            yield message

    def _settle(self) -> Iterator[Event]:
        if typed := self._typed:
            self._typed = None
            yield typed
        yield from self._inline.settle()
        yield from self._main.settle()
