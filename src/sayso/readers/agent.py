"""One agent's words and calls as events, for any client that has a table of tools."""

import shlex
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from sayso.model.record import BlindSpot, Command, Event, Message, Place, Prompt
from sayso.parsing.paths import resolve
from sayso.readers import file_tools, spots
from sayso.readers.background import Background
from sayso.readers.calls import Call, OpenCalls, other_tool, tool_use
from sayso.readers.folders import cwd_after
from sayso.readers.lines import Log
from sayso.readers.tools import Kind, Result, Tools, argument
from sayso.readers.values import Row, bounded, identifier, plain, string, strings_in
from sayso.settings.limits import LIMITS

_EDITOR: dict[str, Kind] = {"view": "read", "create": "write"}
_HANDLES = ("shellId", "sessionId", "session_id", "pid", "task_id", "bash_id", "shell_id")
_FOLDERS = ("workdir", "dir_path", "directory", "workingDirectory", "working_directory", "cwd")
_READ_ONLY_AGENTS = ("explore", "plan", "codebase_investigator")
_OUR_HOOK = "[sayso]"


def walk(log: Log, feed: Callable[[Place, Row], Iterable[Event]]) -> Iterator[Event]:
    for line in log.lines:
        at = Place(log.source, line.number or None)
        if line.fault:
            yield spots.damaged(at, line.fault)
        else:
            yield from feed(at, line.row)


class Agent:
    """A subagent has a `depth` above 0. Its words are dropped, and its work is kept."""

    def __init__(self, tools: Tools, root: str = "", depth: int = 0) -> None:
        self.tools = tools
        self.root = root
        self.depth = depth
        self.background = Background()
        self._calls = OpenCalls()
        self._cwd = ""
        self._started = 0
        self._worked = False

    def prompt(self, at: Place, text: str) -> Iterator[Event]:
        yield from self.settle()
        # Some clients pass our own hook's reply on as if the person had typed it.
        if not self.depth and not text.startswith(_OUR_HOOK):
            yield Prompt(at=at, text=text)

    def say(self, at: Place, text: str, time: str = "") -> Iterator[Event]:
        if text.strip() and not self.depth:
            yield from self.settle()
            yield Message(at=at, text=text, time=time)

    def compacted(self, at: Place, summary: str) -> Iterator[Event]:
        """A summary hides nothing when the work that it sums up is in the log."""
        if not self._worked:
            yield spots.late_start(at, summary)

    def call(self, at: Place, call_id: str, name: str, given: Row) -> Iterator[Event]:
        """A call whose result comes in a later row."""
        if self._calls.full:
            yield from self.settle()
        self._calls.add(Call(at=at, id=call_id, name=name, input=given))

    def waiting(self, call_id: str) -> Call | None:
        return self._calls.find(call_id)

    def answer(self, call_id: str, result: Result, *, followed: bool = False) -> Iterator[Event]:
        if call := self._calls.take(call_id):
            yield from self.use(call, result, followed=followed)
        else:
            reason = f"the call that line {result.at.line} answers is not in the log"
            yield BlindSpot(at=result.at, reason=reason)

    def settle(self) -> Iterator[Event]:
        """Report the calls that never got a result."""
        for call in self._calls.abandon():
            yield from self.use(call, None)

    def use(self, call: Call, result: Result | None, *, followed: bool = False) -> Iterator[Event]:
        """A call with its result. `followed`: the subagent that it started is in the record."""
        self._worked = True
        call = replace(call, cwd=self.root)
        kind = self.tools.kinds.get(call.name)
        if kind == "editor":
            kind = _EDITOR.get(string(call.input.get("command")), "replace")
        at, text = (result.at, result.text) if result else (call.at, "")
        ok = not result.failed if result else None
        match kind:
            case "shell":
                yield self._command(call, result)
            case "poll" | "kill" if result and ok:
                yield from self._polled(call, result, kind)
            case "write" | "replace" | "patch" | "delete":
                yield from file_tools.edits(kind, call, result)
            case "read" if result and ok and text and file_tools.path_of(call):
                yield file_tools.read(call, self.tools.shown(result))
            case "read" | "search":
                yield tool_use(call, at, text, ok)
            case "delegate" if not followed:
                role = argument(call.input, "subagent_type", "agent_type", "agent_name") or ""
                read_only = role.lower() in _READ_ONLY_AGENTS
                brief = "\n".join(strings_in(call.input))
                yield spots.absent_subagent(call.at, brief, text, read_only=read_only)
            case None:
                yield from other_tool(call, at, text, ok)

    def _command(self, call: Call, result: Result | None) -> Command:
        folder = argument(call.input, *_FOLDERS)
        ran = self._unwrapped(result) if result else Result(at=call.at, progress="unknown")
        # On Windows, a shell tool that is not named for bash runs PowerShell.
        name = call.name.lower()
        powershell = name == "powershell" or (self.root[1:2] == ":" and "bash" not in name)
        command = Command(
            at=call.at,
            result_at=ran.at,
            command=_command_of(call.input),
            cwd=resolve(self.root, folder) if folder else self._cwd or self.root,
            dialect="powershell" if powershell else "posix",
            output=ran.text,
            exit_code=ran.exit_code,
            progress=ran.progress,
            cut=ran.cut,
        )
        if ran.progress == "running":
            self._started += 1  # the clients' own ids can repeat
            command = replace(command, id=f"{self.depth}-{self._started}-{call.id}")
            self.background.start(command, ran.handle or _handle(call))
        if self.tools.keeps_folder and not folder:
            self._cwd = cwd_after(command, self.root)
        return command

    def _polled(self, call: Call, result: Result, kind: Kind) -> Iterator[Event]:
        handle, ran = _handle(call), self._unwrapped(result)
        known = self.background.get(handle)
        if kind == "kill":
            yield from self.background.update(handle, ran.at, progress="interrupted")
        elif known is None:
            reason = "output was read from a command that is not in the log"
            yield BlindSpot(at=ran.at, reason=reason, about=bounded(ran.text))
        else:
            # Some clients show all the output again, and some only what is new.
            more = "" if ran.text.startswith(known.output) else ran.text
            yield from self.background.update(
                handle,
                ran.at,
                more=more if known.output.endswith("\n") or not more else f"\n{more}",
                whole="" if more else ran.text,
                exit_code=ran.exit_code,
                progress="running" if ran.exit_code is None else "done",
                cut=ran.cut,
            )

    def _unwrapped(self, result: Result) -> Result:
        return self.tools.ran(replace(result, text=plain(result.text)))

    def subagent(self, tools: Tools | None = None) -> "Agent | None":
        """An agent for a subagent's own log, unless they are nested too deeply."""
        if self.depth >= LIMITS.subagent_depth:
            return None
        return Agent(tools or self.tools, self.root, self.depth + 1)


def _handle(call: Call) -> str:
    return next(filter(None, (identifier(call.input.get(name)) for name in _HANDLES)), "")


def _command_of(given: Row) -> str:
    words = given.get("command")
    if isinstance(words, list):
        return shlex.join(map(string, words))
    return argument(given, "command", "cmd") or ""
