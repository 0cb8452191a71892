"""A rollout's tool calls.

Most are logged twice: as the model's call and output, and as the client's item. Whichever tells
the result first gives the event, and the other is passed over.
"""

import json
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import Event, Place
from sayso.readers.background import Background
from sayso.readers.calls import Call, OpenCalls, Recent, other_tool
from sayso.readers.codex import changes, outputs
from sayso.readers.codex import vocabulary as words
from sayso.readers.codex.outputs import Outcome
from sayso.readers.codex.scripts import Script, poll, read_printed
from sayso.readers.codex.subagents import Subagents
from sayso.readers.values import Row, embedded, identifier, mapping, string, strings_in, text_of
from sayso.settings.limits import LIMITS


class Work:
    def __init__(self, subagents: Subagents) -> None:
        self._subagents = subagents
        self._calls = OpenCalls()
        self._told: Recent[bool] = Recent(LIMITS.open_calls)
        self._background = Background()
        self._scripts: dict[str, Script] = {}  # by call id, or by cell once it has yielded
        self.cwd = ""

    def called(self, at: Place, payload: Row) -> Iterator[Event]:
        if self._calls.full:
            yield from self.settle()
        name, space = string(payload.get("name")), string(payload.get("namespace"))
        if payload.get("type") in ("local_shell_call", "exec_command_begin"):
            name, given = "shell", mapping(payload.get("action")) or payload
        elif "input" in payload:
            given = {"input": payload["input"]}
        else:
            given = embedded(payload.get("arguments"))
        if space.startswith("mcp__"):
            name = f"{space.rstrip('_')}__{name.lstrip('_')}"
        call_id = string(payload.get("call_id") or payload.get("id"))
        if call_id and self._calls.find(call_id) and payload.get("type") == "exec_command_begin":
            return
        call = Call(at=at, id=call_id, name=name, input=given, cwd=self.cwd)
        self._told[call_id] = False
        self._calls.add(call)
        if name == "exec":
            self._scripts[call_id] = Script(call)

    def answered(self, at: Place, payload: Row, time: str) -> Iterator[Event]:
        call = self._calls.take(string(payload.get("call_id")))
        if call is None or (call.id and self._told.get(call.id)):
            return
        self._told[call.id] = True
        text = outputs.output_text(payload.get("output"))
        if call.name in words.SHELLS:
            yield self._ran(call, at, outputs.from_text(text))
        elif call.name == "write_stdin":
            handle = identifier(call.input.get("session_id"))
            yield from poll(self._background, handle, at, outputs.from_text(text))
        elif call.name == "apply_patch":
            outcome = outputs.from_text(text)
            ok = outcome.exit_code == 0 or outcome.output.startswith(("Success", "Done"))
            yield from _patch(call, None if outcome.progress == "interrupted" else ok, outcome)
        elif call.name == "exec" or "cell_id" in call.input:
            yield from self._printed(call, at, payload.get("output"))
        elif call.name == "spawn_agent":
            yield from self._subagents.spawned(call, text)
        elif call.name in words.AGENT_TOOLS:
            yield from self._subagents.heard(at, "\n".join((*strings_in(call.input), text)), time)
        elif call.name not in words.NO_EVIDENCE:
            outcome = outputs.from_text(text)
            ok = not text.startswith(("unsupported call", "aborted", "tool call error", "err:"))
            yield from other_tool(call, at, outcome.output, ok)

    def command_ended(self, at: Place, item: Row) -> Iterator[Event]:
        item_id, outcome = _id_of(item), outputs.from_item(item)
        call = self._calls.find(item_id) if item_id else None
        for handle in (item_id, identifier(item.get("process_id"))):
            known = self._background.get(handle)
            # Process ids come round again, so one that has ended answers only to its call's id.
            if known and (known.progress == "running" or handle == item_id):
                # The model may have been shown more than the client kept.
                fuller = outcome.cut and not known.cut and len(known.output) > len(outcome.output)
                yield from self._background.update(
                    handle,
                    at,
                    whole="" if fuller else outcome.output,
                    exit_code=outcome.exit_code,
                    progress=outcome.progress,
                    cut=outcome.cut and not fuller,
                )
                return
        if item.get("source") == "unified_exec_interaction" or self._is_told(item_id):
            return
        origin = call or self._open_script()
        given = item if item.get("command") or call is None else call.input
        own = Call(at=origin.at if origin else at, id=item_id, name="", input=given, cwd=self.cwd)
        ran = outputs.command(own, at, outcome)
        for script in self._scripts.values():
            script.saw_command(ran.command)
        if call and call.name == "shell" and call.input.get("type") == "exec_command_begin":
            self._calls.take(item_id)
        yield ran

    def patch_ended(self, at: Place, item: Row) -> Iterator[Event]:
        item_id = _id_of(item)
        call = self._calls.find(item_id) if item_id else None
        # A patch that was given to the shell stays a command, so that it counts once.
        if (call and call.name in words.SHELLS) or not item.get("changes"):
            return
        if not self._is_told(item_id):
            for script in self._scripts.values():
                script.saw_patch()
            yield from changes.recorded(at, self.cwd, item)

    def tool_ended(self, at: Place, item: Row) -> Iterator[Event]:
        if not self._is_told(_id_of(item)):
            for script in self._scripts.values():
                script.saw_tool()
            call = self._calls.find(_id_of(item))
            yield from mcp_call(call.at if call else at, at, item)

    def settle(self) -> Iterator[Event]:
        """Report the calls that never got a result."""
        for call in self._calls.abandon():
            if self._told.get(call.id):
                continue
            if call.name in words.SHELLS:
                yield outputs.command(call, call.at, Outcome(progress="unknown"))
            elif call.name == "apply_patch":
                yield from _patch(call, None, Outcome())
            elif call.name == "spawn_agent":
                yield from self._subagents.spawned(call, "")
            elif call.name not in words.NO_EVIDENCE | words.AGENT_TOOLS | {"exec", "write_stdin"}:
                yield from other_tool(call, call.at, "", None)
        scripts, self._scripts = self._scripts, {}
        for script in scripts.values():
            yield from script.missing(script.call.at, None, self._background)

    def _ran(self, call: Call, at: Place, outcome: Outcome) -> Event:
        ran = outputs.command(replace(call, id=call.id or f"line-{call.at.line}"), at, outcome)
        if ran.progress == "running":
            self._background.start(ran, outcome.handle)
        return ran

    def _printed(self, call: Call, at: Place, output: object) -> Iterator[Event]:
        key = call.id if call.name == "exec" else f"cell {identifier(call.input['cell_id'])}"
        script, printed = self._scripts.pop(key, None), read_printed(output)
        if script and printed.cell:
            self._scripts[f"cell {printed.cell}"] = script
        elif script:
            yield from script.missing(at, printed, self._background)

    def _open_script(self) -> Call | None:
        return next(iter(self._scripts.values())).call if len(self._scripts) == 1 else None

    def _is_told(self, item_id: str) -> bool:
        """Whether this result was reported before. From now on it was."""
        told = bool(item_id and self._told.get(item_id))
        self._told[item_id] = True
        return told


def mcp_call(at: Place, result_at: Place, item: Row) -> Iterator[Event]:
    invocation = mapping(item.get("invocation")) or item
    wrapped = mapping(item.get("result"))
    result = mapping(wrapped.get("Ok")) or wrapped
    error = string(wrapped.get("Err")) or string(mapping(item.get("error")).get("message"))
    failed = error or result.get("isError") or result.get("is_error")
    output = error or text_of(result.get("content"))
    if structured := result.get("structuredContent") or result.get("structured_content"):
        output += "\n" + _as_json(structured)
    name = f"mcp__{string(invocation.get('server'))}__{string(invocation.get('tool'))}"
    call = Call(at=at, id="", name=name, input=embedded(invocation.get("arguments")))
    yield from other_tool(call, result_at, output, not failed and item.get("status") != "failed")


def _as_json(value: object) -> str:
    """In the compact form in which the client shows it to the model."""
    try:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    except RecursionError:
        return "\n".join(strings_in(value))


def _id_of(item: Row) -> str:
    return string(item.get("call_id") or item.get("id"))


def _patch(call: Call, ok: bool | None, outcome: Outcome) -> Iterator[Event]:
    text = string(call.input.get("input") or call.input.get("patch"))
    return changes.attempted(call.at, call.cwd, text, ok, outcome.output)
