"""Copilot CLI: `events.jsonl`. A subagent's events are in the same file."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Event, Place, SessionInfo
from sayso.readers import spots
from sayso.readers.agent import Agent, walk
from sayso.readers.calls import Recent
from sayso.readers.lines import Log
from sayso.readers.tools import Result, Tools, named, refused_if_failed
from sayso.readers.values import Row, embedded, identifier, integer, mapping, mappings, string
from sayso.settings.limits import LIMITS

_STATUS = regex(r"(?:\A|\n)<((?:exited|shellId|command|detached)\b[^\n]*)>\s*+\Z")
_EXIT = regex(r"exit code (-?\d{1,10})", re.ASCII)
_SHELL = regex(r"(?:shellId|sessionId|id): ([\w-]++)")
_NUMBERED = regex(r"^\d++\.(?: |$)(.*)", re.MULTILINE)
_TOO_LARGE = "Output too large"
_BOOKKEEPING = (
    "abort", "assistant", "auto_mode_switch", "capabilities", "command", "commands", "elicitation",
    "exit_plan_mode", "external_tool", "hook", "mcp", "model", "pending_messages", "permission",
    "sampling", "session", "skill", "subagent", "system", "tool", "user", "user_input",
)  # fmt: skip


def read(log: Log) -> Iterator[Event]:
    session = _Session()
    yield from walk(log, session.feed)
    yield from session.agent.settle()


class _Session:
    def __init__(self) -> None:
        self.agent = Agent(TOOLS)
        self._tasks: Recent[str] = Recent(LIMITS.open_calls)  # the call that started each subagent
        self._followed: Recent[bool] = Recent(LIMITS.open_calls)
        self._model = ""

    def feed(self, at: Place, row: Row) -> Iterator[Event]:
        agent, kind, data = self.agent, string(row.get("type")), mapping(row.get("data"))
        call_id, subagent = string(data.get("toolCallId")), string(row.get("agentId"))
        task = string(data.get("parentToolCallId")) or self._tasks.get(subagent) or subagent
        time = string(row.get("timestamp"))
        match kind:
            case "session.start" | "session.resume" | "session.context_changed":
                context = mapping(data.get("context")) or data
                agent.root = string(context.get("cwd")) or agent.root
                session, branch = string(data.get("sessionId")), string(context.get("branch"))
                yield SessionInfo(id=session, cwd=agent.root, branch=branch, started=time)
            case "subagent.started" if subagent:
                self._tasks[subagent] = call_id
            case "tool.execution_start":
                given = data.get("arguments")
                name = string(data.get("toolName"))
                yield from agent.call(at, call_id, name, embedded(given) or {"input": given})
                self._followed[task] = True
            case "tool.execution_complete":
                followed = bool(call_id and self._followed.get(call_id))
                yield from agent.answer(call_id, _result(at, data), followed=followed)
            case "system.notification":
                news = mapping(data.get("kind"))
                shell, code = identifier(news.get("shellId")), integer(news.get("exitCode"))
                if news.get("type") == "shell_completed":
                    yield from agent.background.update(shell, at, exit_code=code, progress="done")
            case "user.message" if not task and data.get("source") in (None, "user"):
                yield from agent.prompt(at, string(data.get("content")))
            case "assistant.message" | "session.task_complete" if not task:
                if not self._model and (model := string(data.get("model"))):
                    self._model = model
                    yield SessionInfo(model=model)
                yield from agent.say(at, string(data.get("content") or data.get("summary")), time)
            case "session.compaction_complete":
                yield from agent.compacted(at, string(data.get("summaryContent")))
            case _ if kind.partition(".")[0] not in _BOOKKEEPING:
                yield spots.unknown_record(at, kind, row)


def _result(at: Place, data: Row) -> Result:
    result = mapping(data.get("result"))
    codes = (integer(block.get("exitCode")) for block in mappings(result.get("contents")))
    text = string(result.get("content")) or string(mapping(data.get("error")).get("message"))
    return Result(
        at=at,
        text=text,
        failed=data.get("success") is False,
        exit_code=next((code for code in codes if code is not None), None),
        created=text.startswith("Created file ") or None,
    )


def _ran(result: Result) -> Result:
    text = result.text
    result = replace(result, cut=text.startswith(_TOO_LARGE))
    status = _STATUS.search(text, max(0, len(text) - 1000))
    if status is None:
        return refused_if_failed(result)
    result = replace(result, text=text[: status.start()])
    if code := _EXIT.search(status[1]):
        return replace(result, exit_code=int(code[1]))
    shell = _SHELL.search(status[1])
    return replace(result, progress="running", handle=shell[1] if shell else "")


def _shown(result: Result) -> Result:
    lines = _NUMBERED.findall(result.text)
    # Anything that is not a numbered line is a folder's listing, or a note on what was left out.
    cut = len(lines) != result.text.count("\n") + 1
    return replace(result, text="\n".join(lines) if lines else result.text, cut=cut)


TOOLS = Tools(
    kinds=named(
        shell="bash powershell",
        poll="read_bash write_bash read_powershell write_powershell",
        kill="stop_bash stop_powershell",
        write="create",
        replace="edit str_replace insert",
        patch="apply_patch",
        editor="str_replace_editor",
        read="view",
        search="glob grep rg web_fetch web_search list_bash list_powershell",
        delegate="task read_agent",
        prose="ask_user exit_plan_mode report_intent skill sql store_memory task_complete think "
        "update_todo list_agents write_agent fetch_copilot_cli_documentation",
    ),
    ran=_ran,
    shown=_shown,
)
