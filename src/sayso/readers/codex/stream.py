"""The output of `codex exec --json`. It holds no prompts, folders or file contents."""

import shlex
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import Event, Message, Place, Prompt, SessionInfo
from sayso.readers import spots
from sayso.readers.calls import Call, other_tool
from sayso.readers.codex import changes, outputs
from sayso.readers.codex.work import mcp_call
from sayso.readers.values import Row, mapping, string, strings_in

KINDS = frozenset({
    "thread.started", "session.created", "turn.started", "turn.completed", "turn.failed",
    "item.started", "item.updated", "item.completed", "error",
})  # fmt: skip
_NO_EVIDENCE = ("reasoning", "todo_list", "error")


class Stream:
    def __init__(self) -> None:
        self._started: dict[str, tuple[Place, Row]] = {}

    def feed(self, at: Place, row: Row) -> Iterator[Event]:
        kind, item = row["type"], mapping(row.get("item"))
        item_id = string(item.get("id"))
        if kind in ("thread.started", "session.created"):
            yield SessionInfo(id=string(row.get("thread_id") or row.get("session_id")))
        elif kind == "turn.started":
            yield from self.settle()
            self._started.clear()
            yield Prompt(at=at, text="")
        elif kind == "item.started":
            self._started[item_id] = (at, item)
        elif kind == "item.completed":
            begun = self._started.pop(item_id, (at, item))[0]
            yield from self._completed(begun, at, item)

    def settle(self) -> Iterator[Event]:
        """Report what has started and not ended."""
        for item_id, (at, item) in self._started.items():
            self._started[item_id] = (at, {})
            if _kind(item) == "command_execution":
                yield outputs.command(_call(at, item), at, outputs.Outcome(progress="running"))
            elif _kind(item) == "file_change":
                yield from (replace(edit, ok=None) for edit in changes.recorded(at, "", item))

    def _completed(self, begun: Place, at: Place, item: Row) -> Iterator[Event]:
        kind = _kind(item)
        if kind in ("agent_message", "assistant_message"):
            if (text := string(item.get("text"))).strip():
                yield from self.settle()
                yield Message(at=at, text=text)
        elif kind == "command_execution":
            outcome = outputs.from_item(item)
            if item.get("status") == "in_progress":
                outcome = replace(outcome, progress="running")
            yield outputs.command(_call(begun, item), at, outcome)
        elif kind == "file_change":
            yield from changes.recorded(at, "", item)
        elif kind == "mcp_tool_call":
            yield from mcp_call(begun, at, item)
        elif kind == "web_search":
            call = Call(at=begun, id="", name=kind, input={"query": item.get("query")})
            yield from other_tool(call, at, "", True)
        elif kind == "collab_tool_call":
            if texts := strings_in([item.get("prompt"), item.get("agents_states")]):
                yield spots.absent_subagent(at, *texts)
        elif kind not in _NO_EVIDENCE:
            yield spots.unknown_record(at, kind, item)


def _kind(item: Row) -> str:
    return string(item.get("type") or item.get("item_type"))


def _call(at: Place, item: Row) -> Call:
    """The stream quotes the whole argv into one string: `/bin/bash -lc 'pytest -q'`."""
    line = string(item.get("command"))
    try:
        argv = shlex.split(line)
    except ValueError:
        argv = []
    given = {"command": argv if outputs.gives_line(argv) else line}
    return Call(at=at, id=string(item.get("id")), name="shell", input=given)
