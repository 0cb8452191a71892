"""mini-swe-agent: trajectories. Its one tool is the shell, called in a code fence or directly."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Event, Place, SessionInfo
from sayso.readers.agent import Agent, walk
from sayso.readers.lines import Log
from sayso.readers.tools import Result, Tools, named
from sayso.readers.values import (
    Row,
    embedded,
    integer,
    mapping,
    mappings,
    optional_string,
    string,
    tagged,
    text_of,
)

_FENCE = regex(r"```(?:bash|mswea_bash_command)[ \t]*+\n")
_CODE = regex(r"<returncode>(-?\d{1,10})</returncode>", re.ASCII)
_REFUSED = ("Please always provide EXACTLY ONE", "Format error", "Command not executed")


def read(log: Log) -> Iterator[Event]:
    trajectory = _Trajectory()
    yield from walk(log, trajectory.feed)
    yield from trajectory.agent.settle()


class _Trajectory:
    def __init__(self) -> None:
        self.agent = Agent(TOOLS)
        self._asked = False
        self._unanswered = 0

    def feed(self, at: Place, row: Row) -> Iterator[Event]:
        if "info" in row:
            config = mapping(mapping(row["info"]).get("config"))
            self.agent.root = string(mapping(config.get("environment")).get("cwd"))
            model = string(mapping(config.get("model")).get("model_name"))
            yield SessionInfo(id=string(row.get("instance_id")), cwd=self.agent.root, model=model)
        for message in mappings(row.get("messages")):
            yield from self._message(at, message)

    def _message(self, at: Place, message: Row) -> Iterator[Event]:
        role, extra = message.get("role"), mapping(message.get("extra"))
        text = text_of(message.get("content")) or string(message.get("output"))
        if role == "assistant" or message.get("object") == "response":
            replies = (text_of(item.get("content")) for item in mappings(message.get("output")))
            yield from self._reply(at, text or "".join(replies), message)
        elif self._unanswered:
            self._unanswered -= 1
            result = Result(at=at, text=text, exit_code=integer(extra.get("returncode")))
            whole = optional_string(extra.get("raw_output"))
            if whole is not None and result.exit_code not in (None, -1):
                result = replace(result, text=whole)
            yield from self.agent.answer("", result)
        elif role == "user" and (not self._asked or text.startswith("The user added a new task")):
            self._asked = True
            yield from self.agent.prompt(at, text)

    def _reply(self, at: Place, text: str, message: Row) -> Iterator[Event]:
        before, *fenced = _FENCE.split(text)
        inside, _, after = fenced[0].partition("\n```") if len(fenced) == 1 else ("", "", "")
        calls = (mapping(call.get("function")) for call in mappings(message.get("tool_calls")))
        actions = mappings(mapping(message.get("extra")).get("actions"))
        actions = actions or [embedded(call.get("arguments")) for call in calls]
        if inside and not message.get("tool_calls"):
            actions = actions or [{"command": inside.strip()}]
            text = max(before, after, key=len)
        yield from self.agent.settle()
        yield from self.agent.say(at, text.removeprefix("THOUGHT:").strip())
        self._unanswered = len(actions)
        for action in actions:
            yield from self.agent.call(at, "", "bash", action)


def _ran(result: Result) -> Result:
    text = result.text
    if text.startswith(_REFUSED):
        return replace(result, progress="refused")
    if text.startswith(("The last command <command>", "<exception>")):
        return replace(result, text=_part(text, "output"), progress="running", exit_code=None)
    fields = embedded(text) if text.startswith("{") else {}
    if code := _CODE.match(text):
        fields = {name: _part(text, name) for name in ("output", "output_head", "output_tail")}
        fields["returncode"] = int(code[1])
    if "returncode" not in fields:  # what it submits is printed bare
        return result
    head, tail = string(fields.get("output_head")), string(fields.get("output_tail"))
    output = string(fields.get("output")) or (f"{head}\n…\n{tail}" if head else "")
    return replace(result, text=output, exit_code=integer(fields["returncode"]), cut=bool(head))


def _part(text: str, tag: str) -> str:
    return tagged(text, tag).removeprefix("\n")


TOOLS = Tools(kinds=named(shell="bash bash_command"), ran=_ran)
