"""A rollout: the file in which Codex keeps a session."""

from collections.abc import Iterator
from pathlib import Path

from sayso.model.record import BlindSpot, Event, Message, Place, Prompt, SessionInfo
from sayso.readers import spots
from sayso.readers.beside import SideLog, SideLogs
from sayso.readers.calls import Call, Recent, other_tool
from sayso.readers.codex.speech import Speech
from sayso.readers.codex.subagents import Subagents
from sayso.readers.codex.vocabulary import BOOKKEEPING
from sayso.readers.codex.work import Work
from sayso.readers.lines import Line
from sayso.readers.values import Row, mapping, string, text_of
from sayso.settings.limits import LIMITS

_CALLS = ("function_call", "custom_tool_call", "local_shell_call", "exec_command_begin")
_OUTPUTS = ("function_call_output", "custom_tool_call_output", "local_shell_call_output")
_TURN_STARTS = ("task_started", "turn_started")
_TURN_ENDS = ("task_complete", "turn_complete", "turn_aborted")


class Rollout:
    def __init__(self, source: str, path: Path | None, parent: "Rollout | None" = None) -> None:
        self._source = source
        self._parent = parent
        self._depth: int = parent._depth + 1 if parent else 0
        self._opened: set[str] = parent._opened if parent else set()
        # Who first logged each call. A forked subagent's rollout repeats its parent's.
        self._owners: Recent[str] = parent._owners if parent else Recent(LIMITS.remembered_rows)
        open_log = self._side_log if self._depth < LIMITS.subagent_depth else None
        self._subagents = Subagents(path, SideLogs(self._opened, open_log))
        self._work = Work(self._subagents)
        self._speech = Speech()
        self._worked = False
        self._model = ""

    def feed(self, line: Line) -> Iterator[Event]:
        at, row = Place(self._source, line.number), line.row
        time = string(row.get("timestamp"))
        if self._subagents.logs:
            yield from self._subagents.logs.until(time)
        kind, payload = _unwrapped(row)
        if line.fault:
            yield from self._speech.flush()
            yield spots.damaged(at, ("of a subagent's log " if self._parent else "") + line.fault)
        elif kind not in BOOKKEEPING and not self._is_inherited(payload):
            yield from self._record(at, kind, payload, time)

    def finish(self) -> Iterator[Event]:
        yield from self._speech.finish()
        yield from self._work.settle()
        yield from self._subagents.logs.rest()

    def _record(self, at: Place, kind: str, payload: Row, time: str) -> Iterator[Event]:
        if kind in ("session_meta", "turn_context"):
            yield from self._describe(at, kind, payload, time)
        elif kind in _TURN_STARTS:
            yield from self._work.settle()
            yield from self._speech.turn_started(at)
        elif kind in ("user_message", "UserMessage"):
            yield from self._speech.event(Prompt(at=at, text=_words(payload)))
        elif kind == "agent_message" and "author" in payload:
            yield from self._subagents.heard(at, _words(payload), time)
        elif kind in ("agent_message", "AgentMessage"):
            yield from self._message(at, payload, time)
        elif kind == "message":
            yield from self._copy(at, payload, time)
        elif kind == "compacted":
            summary = string(payload.get("message"))
            self._speech.compacted(summary)
            if not self._worked and not self._parent:
                yield spots.late_start(at, summary)
            self._worked = True
        else:
            self._worked = True
            yield from self._speech.flush()
            yield from self._action(at, kind, payload, time)

    def _action(self, at: Place, kind: str, payload: Row, time: str) -> Iterator[Event]:
        work = self._work
        if kind in _CALLS:
            yield from work.called(at, payload)
        elif kind in _OUTPUTS:
            yield from work.answered(at, payload, time)
        elif kind in ("exec_command_end", "CommandExecution"):
            yield from work.command_ended(at, payload)
        elif kind in ("patch_apply_end", "FileChange"):
            yield from work.patch_ended(at, payload)
        elif kind in ("mcp_tool_call_end", "McpToolCall"):
            yield from work.tool_ended(at, payload)
        elif kind == "web_search_call":
            call = Call(at=at, id="", name="web_search", input=mapping(payload.get("action")))
            yield from other_tool(call, at, "", True)
        elif kind in ("SubAgentActivity", "collab_agent_spawn_end"):
            thread = string(payload.get("agent_thread_id") or payload.get("new_thread_id"))
            if payload.get("kind") == "completed":
                yield from self._subagents.logs.task(thread, time)
            else:
                self._subagents.started(string(payload.get("call_id") or payload.get("id")), thread)
        elif kind in _TURN_ENDS:
            yield from work.settle()
        elif kind == "undo_completed":
            reason = "the person undid a turn's changes"
            yield BlindSpot(at=at, reason=reason, hides=frozenset({"changes"}))
        else:
            yield spots.unknown_record(at, kind, payload)

    def _message(self, at: Place, payload: Row, time: str) -> Iterator[Event]:
        text = _words(payload)
        if text.strip() and text != "Compact task completed":
            self._worked = True
            if payload.get("phase") != "commentary":
                yield from self._work.settle()
            yield from self._speech.event(Message(at=at, text=text, time=time))

    def _copy(self, at: Place, payload: Row, time: str) -> Iterator[Event]:
        text, role = _words(payload), payload.get("role")
        if role == "assistant" and text.strip():
            yield from self._speech.copy(Message(at=at, text=text, time=time))
        elif role == "user" and text.startswith("<subagent_notification>"):
            yield from self._subagents.heard(at, text, time)
        elif role == "user":
            if not self._work.cwd and text.startswith("<environment_context>"):
                self._work.cwd = text.partition("<cwd>")[2].partition("</cwd>")[0]
                yield SessionInfo(cwd=self._work.cwd)
            yield from self._speech.copy(Prompt(at=at, text=text))

    def _describe(self, at: Place, kind: str, payload: Row, time: str) -> Iterator[Event]:
        cwd, model = string(payload.get("cwd")), string(payload.get("model"))
        self._work.cwd = cwd or self._work.cwd
        if kind == "session_meta":
            yield SessionInfo(
                id=string(payload.get("id")),
                cwd=cwd,
                model=model,
                branch=string(mapping(payload.get("git")).get("branch")),
                started=string(payload.get("timestamp")) or time,
            )
            # Such a fork points to its parent's rows instead of repeating them.
            if payload.get("history_base") and not self._parent:
                yield spots.late_start(at)
        elif model != self._model:
            self._model = model
            yield SessionInfo(cwd=cwd, model=model)

    def _is_inherited(self, payload: Row) -> bool:
        call_id = string(payload.get("call_id") or payload.get("id"))
        if not call_id:
            return False
        owner = self._owners.get(call_id)
        if owner is None:
            self._owners[call_id] = self._source
        return self._parent is not None and owner not in (None, self._source)

    def _side_log(self, path: Path) -> SideLog:
        rollout = Rollout(str(path), path, self)
        return SideLog(
            path,
            lambda line: _deeds(rollout.feed(line)),
            lambda: _deeds(rollout.finish()),
            lambda row: _unwrapped(row)[0] in _TURN_STARTS,
        )


def _deeds(events: Iterator[Event]) -> Iterator[Event]:
    return (event for event in events if not isinstance(event, Prompt | Message | SessionInfo))


def _unwrapped(row: Row) -> tuple[str, Row]:
    """A record's own type and fields, out of whichever envelope its version has."""
    kind = string(row.get("type") or row.get("record_type"))
    payload = mapping(row.get("payload") or row.get("msg")) or row
    if kind in ("response_item", "event_msg") or "msg" in row:
        kind = string(payload.get("type"))
    if kind == "item_completed":
        payload = mapping(payload.get("item"))
        kind = string(payload.get("type"))
    if not kind and payload is row:
        if "instructions" in row or "workdir" in row:
            return "session_meta", {"cwd": row.get("workdir"), **row}
        if "prompt" in row:
            return "user_message", {"message": row["prompt"]}
    return kind, payload


def _words(payload: Row) -> str:
    return string(payload.get("message")) or text_of(payload.get("content"))
