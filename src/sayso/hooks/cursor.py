"""Cursor's transcript holds no results, so its hooks' payloads are noted and read in its place."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from sayso.clients.payloads import Payload, mended
from sayso.hooks.memory import Memory
from sayso.masking import Masker
from sayso.model.record import BlindSpot, Event, Place, Progress, Record, SessionInfo
from sayso.readers.agent import Agent
from sayso.readers.calls import Call
from sayso.readers.cursor import TOOLS
from sayso.readers.tools import Result
from sayso.readers.values import Row, embedded, integer, mapping, mappings, string, strings_in

_KIND = "cursor"
_LONGEST = 40_000  # characters of one text, half from each end
_CUT = "\n…\n"
_BY_AFTER_FILE_EDIT = ("write", "replace", "patch")
# Nothing else is kept: a payload also holds the user's e-mail address.
_KEPT = (
    "hook_event_name", "prompt", "text", "file_path", "edits", "tool_name", "tool_use_id",
    "tool_input", "tool_output", "error_message", "failure_type",
)  # fmt: skip


def note(payload: Payload) -> None:
    row = {name: payload.fields[name] for name in _KEPT if name in payload.fields}
    for name in ("tool_input", "tool_output"):  # often JSON in a string
        if name in row:
            row[name] = embedded(row[name]) or row[name]
    with Memory.open(payload) as memory:
        memory.add(_KIND, _safe(row, Masker()))


def noted(payload: Payload) -> Record:
    with Memory.open(payload) as memory:
        rows = memory.all(_KIND)
    source = "Cursor's hooks"
    return Record(source, "cursor", _events(rows, payload, Place(source)))


def _safe(value: Any, masker: Masker) -> Any:
    if isinstance(value, dict):
        return {key: _safe(inner, masker) for key, inner in value.items()}
    if isinstance(value, list):
        return [_safe(inner, masker) for inner in value]
    if not isinstance(value, str):
        return value
    masked = masker.cut(mended(value))
    half = _LONGEST // 2
    return masked if len(masked) <= _LONGEST else masked[:half] + _CUT + masked[-half:]


def _events(rows: list[Row], payload: Payload, at: Place) -> Iterator[Event]:
    agent = Agent(TOOLS, payload.cwd)
    yield SessionInfo(id=payload.session, cwd=payload.cwd)
    if not rows or rows[0].get("hook_event_name") != "sessionStart":
        yield BlindSpot(at=at, reason="the session began before sayso's hooks ran")
    for row in rows:
        match row.get("hook_event_name"):
            case "beforeSubmitPrompt":
                yield from agent.prompt(at, string(row.get("prompt")))
            case "afterAgentResponse":
                yield from agent.say(at, string(row.get("text")))
            case "afterFileEdit":
                yield from _edits(agent, at, row)
            case "postToolUse" | "postToolUseFailure":
                yield from _tool(agent, at, row)


def _edits(agent: Agent, at: Place, row: Row) -> Iterator[Event]:
    path = string(row.get("file_path"))
    for edit in mappings(row.get("edits")) or [{}]:
        old, new = string(edit.get("old_string")), string(edit.get("new_string"))
        given = {"old_string": old, "new_string": new} if old else {"contents": new}
        call = Call(
            at=at, id="", name="StrReplace" if old else "Write", input={"path": path} | given
        )
        yield from agent.use(call, Result(at=at))
        if _CUT in old + new or not (old or new):
            reason = "an edit was not recorded whole"
            yield BlindSpot(at=at, reason=reason, hides=frozenset({"changes"}))


def _tool(agent: Agent, at: Place, row: Row) -> Iterator[Event]:
    name, failed = string(row.get("tool_name")), row["hook_event_name"] == "postToolUseFailure"
    kind, output = TOOLS.kinds.get(name), row.get("tool_output")
    if kind in _BY_AFTER_FILE_EDIT or kind == "read":  # what Read returns is not the file's text
        return
    said = string(row.get("error_message")) or "\n".join(strings_in({"": output}))
    code = integer(mapping(output).get("exitCode"))
    result = Result(at=at, text=said, failed=failed, cut=_CUT in said)
    if kind == "shell":
        # A failure has no exit status, and may be a time-out as well as a failed run.
        progress: Progress = "unknown" if code is None else "done"
        if row.get("failure_type") == "permission_denied":
            progress = "refused"
        result = replace(result, failed=False, exit_code=code, progress=progress)
    call = Call(at=at, id="", name=name, input=mapping(row.get("tool_input")))
    yield from agent.use(call, result)
