"""Pairing calls with their results, in bounded memory."""

import re
from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from sayso.masking.patterns import with_telling_label
from sayso.model.record import BlindSpot, Event, Place, Sight, ToolUse
from sayso.readers import witnessed
from sayso.readers.values import Row, bounded, fields_in, plain
from sayso.settings.limits import LIMITS

Value = TypeVar("Value")

_WORDS = re.compile(r"[A-Z]?[a-z]+")
_EDITING = {"write", "edit", "replace", "insert", "patch", "rename", "move", "delete", "create"}
_EDITED = {"file", "files", "directory", "symbol", "content", "regex", "lines", "block", "code"}
_RUNNING = {"bash", "shell", "terminal", "exec", "execute", "run", "repl", "monitor"}


class Call(Struct, frozen=True, kw_only=True):
    at: Place
    id: str
    name: str
    input: Row
    cwd: str = ""


class Recent(Generic[Value]):
    """A mapping that holds at least the last `size` keys, and at most twice as many."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._new: dict[str, Value] = {}
        self._old: dict[str, Value] = {}

    def __setitem__(self, key: str, value: Value) -> None:
        if len(self._new) >= self._size and key not in self._new:
            self._old, self._new = self._new, {}
        self._new[key] = value

    def get(self, key: str) -> Value | None:
        return self._new[key] if key in self._new else self._old.get(key)


class OpenCalls:
    """Calls that wait for their results."""

    def __init__(self) -> None:
        self._waiting: list[Call] = []
        self._abandoned: Recent[Call] = Recent(LIMITS.open_calls)

    def __iter__(self) -> Iterator[Call]:
        return iter(self._waiting)

    @property
    def full(self) -> bool:
        return len(self._waiting) >= LIMITS.open_calls

    def add(self, call: Call) -> None:
        self._waiting.append(call)

    def find(self, call_id: str) -> Call | None:
        """The call with this id. Calls without ids are answered in order."""
        for call in self._waiting:
            if call.id == call_id or not (call.id and call_id):
                return call
        return self._abandoned.get(call_id)

    def take(self, call_id: str) -> Call | None:
        call = self.find(call_id)
        self._waiting = [other for other in self._waiting if other is not call]
        return call

    def abandon(self) -> list[Call]:
        """Give up on those that still wait. A result that comes after all still finds its call."""
        calls, self._waiting = self._waiting, []
        for call in calls:
            self._abandoned[call.id] = call
        return calls


def tool_use(call: Call, result_at: Place, output: str, ok: bool | None) -> ToolUse:
    arguments = tuple(with_telling_label(key, text) for key, text in fields_in(call.input))
    return ToolUse(
        at=call.at, result_at=result_at, name=call.name, arguments=arguments, output=plain(output),
        ok=ok,
    )  # fmt: skip


def other_tool(call: Call, result_at: Place, output: str, ok: bool | None) -> Iterator[Event]:
    """A tool that the reader has no table entry for, such as an MCP server's."""
    use = tool_use(call, result_at, output, ok)
    if call.name.endswith("run_and_check") and (
        command := witnessed.command_of(call.input, use.output, call.at, result_at)
    ):
        yield command
        return
    yield use
    if ok is not False and (hides := _may_hide(call.name)):
        yield BlindSpot(
            at=call.at,
            reason=f"the effects of the tool {call.name[:80]} are not known",
            hides=hides,
            about=bounded("\n".join((call.name, *use.arguments, use.output))),
        )


def _may_hide(name: str) -> frozenset[Sight]:
    words = {word.lower() for word in _WORDS.findall(name.rpartition("__")[2])}
    if words & {"get", "list", "read", "search"}:
        return frozenset()
    if "browser" in words:  # a page's script reaches neither files nor git
        return frozenset()
    if words & _RUNNING:
        return frozenset({"checks", "changes", "actions"})
    if words & _EDITING and (words & _EDITED or len(words) == 1):
        return frozenset({"changes"})
    return frozenset()
