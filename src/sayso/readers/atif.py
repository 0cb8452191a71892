"""ATIF, the Agent Trajectory Interchange Format. Tools keep each agent's own names."""

from collections.abc import Generator, Iterator
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Event, Place, SessionInfo
from sayso.readers import spots
from sayso.readers.agent import Agent, walk
from sayso.readers.atif_tools import tools_of
from sayso.readers.beside import open_log, own_file
from sayso.readers.calls import Call
from sayso.readers.lines import Log
from sayso.readers.tools import Result
from sayso.readers.values import (
    Row,
    bounded,
    embedded,
    integer,
    mapping,
    mappings,
    string,
    strings_in,
    text_of,
)

_ERROR = regex(
    r"<tool_use_error>|(?:Error|ERROR)\b|Could not |Failed to |apply_patch verification failed"
)


def read(log: Log) -> Iterator[Event]:
    folder = log.path.parent if log.path else None
    return walk(log, _Trajectory(Agent(tools_of("")), folder, set()).feed)


class _Trajectory:
    def __init__(self, agent: Agent, folder: Path | None, opened: set[str]) -> None:
        self._agent = agent
        self._folder = folder
        self._opened = opened  # shared with subagents, so that none is read twice
        self._embedded: dict[str, Row] = {}

    def feed(self, at: Place, row: Row) -> Iterator[Event]:
        agent = self._agent
        if "agent" in row or "schema_version" in row:
            about = mapping(row.get("agent"))
            extra = mapping(about.get("extra")) | mapping(row.get("extra"))
            agent.tools = tools_of(string(about.get("name")))
            agent.root = string(extra.get("cwd")) or agent.root
            others = mappings(row.get("subagent_trajectories"))
            self._embedded = {string(other.get("trajectory_id")): other for other in others}
            if not agent.depth:
                session = string(row.get("session_id") or row.get("trajectory_id"))
                yield SessionInfo(id=session, cwd=agent.root, model=string(about.get("model_name")))
        for step in mappings(row.get("steps")):
            yield from self._step(at, step)

    def _step(self, at: Place, step: Row) -> Iterator[Event]:
        source, text = string(step.get("source")), text_of(step.get("message"))
        results = mappings(mapping(step.get("observation")).get("results"))
        if step.get("is_copied_context") or "context_management" in mapping(step.get("extra")):
            summary = "\n".join((text, *strings_in([step.get("tool_calls"), results])))
            yield from self._agent.compacted(at, summary)
        elif source == "user":
            yield from self._agent.prompt(at, text)
        elif source == "agent":
            yield from self._agent.say(at, text, string(step.get("timestamp")))
            yield from self._calls(at, mappings(step.get("tool_calls")), results)
        elif source != "system":
            yield spots.unknown_record(at, source, step)

    def _calls(self, at: Place, calls: list[Row], results: list[Row]) -> Iterator[Event]:
        answers = {string(result.get("source_call_id")): result for result in results}
        unnamed = [result for result in results if not result.get("source_call_id")]
        in_order = iter(unnamed if len(unnamed) == len(calls) else ())
        for row in calls:
            call = Call(
                at=at,
                id=string(row.get("tool_call_id")),
                name=string(row.get("function_name")),
                input=embedded(row.get("arguments")),
            )
            answer = next(in_order, None) or (answers.get(call.id) if call.id else None)
            yield from self._used(call, answer)
        if unnamed and len(unnamed) != len(calls):
            yield BlindSpot(at=at, reason="a result does not say which call it answers")

    def _used(self, call: Call, answer: Row | None) -> Iterator[Event]:
        kind = self._agent.tools.kinds.get(call.name)
        references = mappings(answer.get("subagent_trajectory_ref")) if answer else []
        followed = []
        for reference in references:
            followed.append((yield from self._subagent(call.at, reference)))
        result = None if answer is None else _result(call.at, answer, is_shell=kind == "shell")
        about = bounded("\n".join(chain(strings_in(call.input), [result.text if result else ""])))
        if references:  # whatever the tool is called, its result is a subagent's prose
            if not all(followed):
                yield spots.absent_subagent(call.at, about)
            return
        yield from self._agent.use(call, result)
        if kind is None:  # it could be this agent's own editor or shell
            reason = f"the effects of the tool {call.name[:80]} are not known"
            yield BlindSpot(at=call.at, reason=reason, about=about)

    def _subagent(self, at: Place, reference: Row) -> Generator[Event, None, bool]:
        key, name = string(reference.get("trajectory_id")), string(reference.get("trajectory_path"))
        if (key or name) in self._opened:
            return True
        inner = self._embedded.get(key) if key else None
        path = own_file(self._folder, name) if self._folder else None
        if (agent := self._agent.subagent()) is None or not (inner or path):
            return False
        self._opened.add(key or name)
        feed = _Trajectory(agent, self._folder, self._opened).feed
        try:
            yield from walk(open_log(path), feed) if path and not inner else feed(at, inner or {})
        except InputError:
            return False
        return True


def _result(at: Place, answer: Row, *, is_shell: bool) -> Result:
    """ATIF has no field for an exit code or a failure, so they are in `extra` or in the text."""
    extra, text = mapping(answer.get("extra")), text_of(answer.get("content"))
    flag = extra.get("is_error", extra.get("tool_result_is_error"))
    result = Result(at=at, text=text, exit_code=integer(extra.get("exit_code")))
    if isinstance(flag, bool) or is_shell:
        return replace(result, failed=flag is True and result.exit_code is None)
    return replace(result, failed=_ERROR.match(text) is not None)
