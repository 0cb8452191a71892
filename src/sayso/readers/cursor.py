"""Cursor: the CLI's `stream-json`, and the editor's transcript, which holds no results."""

from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import BlindSpot, Event, Place, Progress, SessionInfo
from sayso.readers import spots
from sayso.readers.agent import Agent, walk
from sayso.readers.calls import Call
from sayso.readers.lines import Log
from sayso.readers.tools import Result, Tools, argument, named
from sayso.readers.values import (
    Row,
    embedded,
    integer,
    mapping,
    mappings,
    optional_string,
    string,
    strings_in,
    tagged,
    text_of,
)

TOOLS = Tools(
    kinds=named(
        shell="shell Shell",
        write="write Write",
        replace="edit StrReplace",
        patch="ApplyPatch",
        delete="delete Delete",
        read="read Read ReadFile",
        search="glob grep ls semSearch readLints webSearch webFetch Glob Grep LS rg SemanticSearch "
        "ReadLints WebSearch WebFetch",
        delegate="task Task Subagent",
        prose="updateTodos readTodos todo createPlan askQuestion switchMode TodoWrite CreatePlan "
        "AskQuestion SwitchMode",
    ),
    keeps_folder=True,
)
_BOOKKEEPING = ("thinking", "result", "turn_ended", "connection", "retry", "interaction_query")


def read(log: Log) -> Iterator[Event]:
    session = _Session()
    yield from walk(log, session.feed)
    yield from session.finish()


class _Session:
    def __init__(self) -> None:
        self._agent = Agent(TOOLS)
        self._warned = False

    def feed(self, at: Place, row: Row) -> Iterator[Event]:
        agent, kind = self._agent, string(row.get("type"))
        content = mapping(row.get("message")).get("content")
        if kind == "system":
            agent.root = string(row.get("cwd")) or agent.root
            session, model = string(row.get("session_id")), string(row.get("model"))
            yield SessionInfo(id=session, cwd=agent.root, model=model)
        elif (kind or row.get("role")) == "user":
            text = text_of(content)
            yield from agent.prompt(at, tagged(text, "user_query").strip() or text)
        elif kind == "assistant":
            # With partial output on, each piece has a time and no call id. The whole follows.
            if "model_call_id" in row or "timestamp_ms" not in row:
                yield from agent.say(at, text_of(content))
        elif row.get("role") == "assistant":
            yield from self._transcribed(at, content)
        elif kind == "tool_call":
            yield from self._tool(at, row)
        elif kind not in _BOOKKEEPING:
            yield spots.unknown_record(at, kind, row)

    def finish(self) -> Iterator[Event]:
        return self._agent.settle()

    def _transcribed(self, at: Place, content: object) -> Iterator[Event]:
        reason = "Cursor's transcript holds no tool results"
        yield BlindSpot(at=at, reason=reason, warn=not self._warned)
        self._warned = True
        yield from self._agent.say(at, text_of(content))
        for block in mappings(content):
            if block.get("type") == "tool_use":
                given = embedded(block.get("input")) or {"input": block.get("input")}
                call = Call(at=at, id="", name=string(block.get("name")), input=given)
                yield from self._agent.use(call, None)

    def _tool(self, at: Place, row: Row) -> Iterator[Event]:
        agent, call_id = self._agent, string(row.get("call_id"))
        calls = mapping(row.get("tool_call"))
        key = next((key for key in calls if key.endswith("ToolCall")), "function")
        body = mapping(calls.get(key))
        given = mapping(body.get("args")) or embedded(body.get("arguments"))
        name = argument(body, "name") or key.removesuffix("ToolCall")
        if name == "mcp":
            name = argument(given, "toolName", "name") or name
        # The arguments of a failed call are only in the row that started it.
        if row.get("subtype") == "started" or (given and not agent.waiting(call_id)):
            yield from agent.call(at, call_id, name, given)
        if row.get("subtype") == "completed":
            yield from agent.answer(call_id, _result(at, name, mapping(body.get("result"))))


def _result(at: Place, name: str, outcomes: Row) -> Result:
    outcome = next((key for key, value in outcomes.items() if isinstance(value, dict)), "")
    body = mapping(outcomes.get(outcome))
    result = Result(at=at, failed=outcome != "success", progress="done" if outcome else "unknown")
    if name == "shell" and outcome in ("success", "failure", "timeout"):
        return _ran(result, body, outcome == "timeout" or outcomes.get("isBackground") is True)
    if name == "read" and not result.failed:
        cut = body.get("exceededLimit") is True
        return replace(result, text=string(body.get("content")), cut=cut)
    if name in ("edit", "write", "delete") and not result.failed:
        return replace(
            result,
            path=string(body.get("path")),
            before=argument(body, "beforeFullFileContent", "prevContent"),
            after=optional_string(body.get("afterFullFileContent")),
            created=string(body.get("diffString")).startswith("--- /dev/null") or None,
        )
    return replace(result, text="\n".join(strings_in(body)))


def _ran(result: Result, body: Row, running: bool) -> Result:
    streams = "\n".join(filter(None, (string(body.get("stdout")), string(body.get("stderr")))))
    progress: Progress = "running" if running else "interrupted" if body.get("aborted") else "done"
    # Protocol buffers may leave a zero out.
    exit_code = integer(body.get("exitCode", None if result.failed else 0))
    return replace(
        result,
        text=string(body.get("interleavedOutput")) or streams,
        failed=False,
        progress=progress,
        exit_code=exit_code if progress == "done" else None,
        cut=bool(body.get("outputLocation")),
    )
