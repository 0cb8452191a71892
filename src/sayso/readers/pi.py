"""pi: session files, and the output of `--mode json`.

A session is a tree, but going back in it restores no file, so every branch is read in turn.
"""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Event, Place, SessionInfo
from sayso.readers import spots
from sayso.readers.agent import Agent, walk
from sayso.readers.calls import Call
from sayso.readers.lines import Log
from sayso.readers.tools import Result, Tools, named
from sayso.readers.values import Row, integer, mapping, mappings, string, text_of

_STATUS = regex(
    r"(?:\A|\n\n)Command (?:exited with code (-?\d{1,10})|(timed out)[^\n]*+|aborted)\Z", re.ASCII
)
_PARTIAL = regex(r"\n\n\[(?:Showing|\d++ more lines|Line \d)[^\n]*\]\Z")
_BOOKKEEPING = (
    "model_change", "thinking_level_change", "label", "session_info", "custom", "branch_summary",
    "agent_", "turn_", "message_", "tool_execution_", "auto_", "compaction_", "queue_",
)  # fmt: skip


def read(log: Log) -> Iterator[Event]:
    agent = Agent(TOOLS)
    yield from walk(log, partial(_feed, agent))
    yield from agent.settle()


def _feed(agent: Agent, at: Place, row: Row) -> Iterator[Event]:
    kind, time = string(row.get("type")), string(row.get("timestamp"))
    if kind == "session":
        agent.root = string(row.get("cwd"))
        model = string(row.get("modelId"))
        yield SessionInfo(id=string(row.get("id")), cwd=agent.root, model=model, started=time)
    elif kind in ("message", "message_end"):
        yield from _message(agent, at, mapping(row.get("message")), time)
    elif kind == "model_change":
        yield SessionInfo(model=string(row.get("modelId")))
    elif kind == "compaction":
        yield from agent.compacted(at, string(row.get("summary")))
    elif not kind.startswith(_BOOKKEEPING):
        yield spots.unknown_record(at, kind, row)


def _message(agent: Agent, at: Place, message: Row, time: str) -> Iterator[Event]:
    role, text = message.get("role"), text_of(message.get("content"))
    if role == "user":
        yield from agent.prompt(at, text)
    elif role == "assistant":
        yield from agent.say(at, text, time)
        # The calls of a reply that broke off are never run.
        if message.get("stopReason") not in ("error", "aborted"):
            for block in mappings(message.get("content")):
                if block.get("type") == "toolCall":
                    name, given = string(block.get("name")), mapping(block.get("arguments"))
                    yield from agent.call(at, string(block.get("id")), name, given)
    elif role == "toolResult":
        result = Result(at=at, text=text, failed=message.get("isError") is True)
        yield from agent.answer(string(message.get("toolCallId")), result)
    elif role == "bashExecution":  # the person's own `!` command
        result = Result(
            at=at,
            text=string(message.get("output")),
            exit_code=integer(message.get("exitCode")),
            progress="interrupted" if message.get("cancelled") else "done",
            cut=message.get("truncated") is True,
        )
        yield from agent.use(Call(at=at, id="", name="bash", input=message), result)


def _ran(result: Result) -> Result:
    text = result.text
    status = _STATUS.search(text, max(0, len(text) - 200))
    if status and (result.failed or status[1]):
        result = replace(result, text=text[: status.start()])
        if status[1]:
            result = replace(result, exit_code=int(status[1]))
        else:
            result = replace(result, progress="running" if status[2] else "interrupted")
    elif result.failed:
        return replace(result, progress="refused" if "\n" not in text.strip() else "done")
    elif text.endswith("\n\nCommand failed") or text.startswith("Command failed"):
        return result  # early versions give no code, and do not flag the failure
    elif result.exit_code is None and result.progress == "done":
        result = replace(result, exit_code=0)
    return replace(result, text="") if result.text == "(no output)" else _shown(result)


def _shown(result: Result) -> Result:
    note = _PARTIAL.search(result.text, max(0, len(result.text) - 1000))
    return replace(result, text=result.text[: note.start()], cut=True) if note else result


TOOLS = Tools(
    kinds=named(
        shell="bash",
        write="write",
        replace="edit",
        read="read",
        search="grep find ls",
        delegate="subagent",
        prose="todo question",
    ),
    ran=_ran,
    shown=_shown,
)
