"""One pass over a record's events, keeping the facts so far."""

from collections.abc import Mapping

from msgspec.structs import replace

from sayso.facts.actions import ActionTracker
from sayso.facts.checks import CheckTracker
from sayso.facts.files import FileTracker
from sayso.facts.origins import Arrival, Capture, Origins, joined, only_views, revealed
from sayso.facts.outside import UNKNOWN_PROGRAM, named_by_tool, run_of
from sayso.facts.own_reports import is_our_tool, is_refused, without_reports
from sayso.facts.retention import RECENT_CHARACTERS, Retention
from sayso.model.facts import Call, Facts, Request, Unseen
from sayso.model.record import (
    EVERYTHING,
    BlindSpot,
    Command,
    Edit,
    Event,
    Place,
    Prompt,
    Read,
    Result,
    SessionInfo,
    Sight,
    ToolUse,
)
from sayso.model.settings import DEFAULTS, Settings
from sayso.model.shell import Script
from sayso.parsing import shell
from sayso.parsing.paths import resolve
from sayso.parsing.quotes import clip

_LONGEST_BLIND_TEXT = 4000
_CHECKS: frozenset[Sight] = frozenset({"checks"})


class Fold:
    """Give it every event, in order. `facts` is the session up to the last of them."""

    def __init__(self, settings: Settings = DEFAULTS) -> None:
        self._settings = settings
        self._step = 0
        self._turn = 0
        self._root = ""
        self._root_is_stated = False
        self._partial = False
        self._requests: list[Request] = []
        self._calls: list[Call] = []
        self._unseen: list[Unseen] = []
        self._damage: BlindSpot | None = None  # the latest unread line
        self._by_id: dict[str, int] = {}
        self._arrivals: dict[int, Arrival] = {}
        self._files = FileTracker()
        self._checks = CheckTracker(self._files, settings)
        self._actions = ActionTracker()
        self._origins = Origins(self._files.files)
        self._retention = Retention()

    @property
    def facts(self) -> Facts:
        return Facts(
            root=self._root,
            branch=self._actions.branch,
            step=self._step,
            turn=self._turn,
            requests=self._requests,
            calls=self._calls,
            runs=self._checks.runs,
            files=self._files.files,
            opaque=self._files.opaque,
            shown=self._files.shown,
            actions=self._actions.actions,
            unseen=self._unseen,
            settings=self._settings,
            partial=self._partial,
        )

    def add(self, event: Event) -> None:
        if isinstance(event, SessionInfo):
            self._session(event)
            return
        self._step += 1
        if not self._root and isinstance(event, Command | Edit | Read) and event.cwd:
            self._set_root(event.cwd)
        match event:
            case Prompt():
                self._turn += 1
                text = clip(event.text, RECENT_CHARACTERS)
                self._requests.append(Request(self._step, self._turn, text))
            case Command():
                self._command(event)
            case Edit(undated=True):
                self._undated(replace(event, cwd=self._root))
            case Edit():
                event = event if event.cwd else replace(event, cwd=self._root)
                self._origins.edit(event)
                self._files.edit(event, self._step, self._turn)
            case Read():
                self._read(event if event.cwd else replace(event, cwd=self._root))
            case ToolUse() if not is_our_tool(event.name):
                self._tool(event)
            case Result():
                self._checks.runs.append(run_of(event, self._step, self._turn))
            case BlindSpot():
                self._blind(event)
                self._damage = event if event.warn else self._damage
        # A call without a result is told late. If the result was on the unread line, so is that.
        if self._damage and _waited_at(event, self._damage.at):
            self._step += 1
            self._blind(self._damage)

    def _session(self, info: SessionInfo) -> None:
        self._partial |= info.partial
        if info.cwd and not self._root_is_stated:
            self._root_is_stated = True
            self._set_root(info.cwd)
        self._actions.branch = self._actions.branch or info.branch

    def _set_root(self, cwd: str) -> None:
        self._root = self._files.root = self._actions.root = resolve("", cwd)

    def _blind(self, spot: BlindSpot) -> None:
        self._unseen.append(Unseen(self._step, self._turn, spot))

    def _command(self, event: Command) -> None:
        cwd = resolve("", event.cwd) or self._root
        script = _script(event, cwd)
        if is_refused(event.output, script.steps):
            event = replace(event, progress="refused", exit_code=None)
        call = Call(
            step=self._step,
            turn=self._turn,
            tool="shell",
            text=event.command,
            output=without_reports(event.output, script.steps),
            ok=_ok(event),
            progress=event.progress,
            steps=script.steps,
            cwd=cwd,
            cut=event.cut,
            logged_by=event.logged_by,
            at=event.at,
            result_at=event.result_at,
        )
        if event.logged_by != "agent":
            self._outside(call)
            return
        index = self._by_id.get(event.id)
        # A log written by hand may use one id for many commands.
        if index is not None and _continues(self._calls[index], event):
            self._update(index, call)
            return
        index = len(self._calls)
        if event.id:
            self._by_id[event.id] = index
        if not script.understood and event.progress != "refused":
            about = clip(event.command, _LONGEST_BLIND_TEXT)
            plain = shell.runs_no_check(event.command, script.steps)
            hides = EVERYTHING - _CHECKS if plain else EVERYTHING
            reason = "a command did not parse"
            self._blind(BlindSpot(at=event.at, reason=reason, hides=hides, about=about))
        self._step += max(0, len(call.steps) - 1)
        typed, shows = self._origins.run(call, index)
        own = {capture.step: through for capture, through in shows.items() if capture.call == index}
        if typed or own:
            call = replace(call, typed=typed, steps=revealed(call.steps, own))
        self._relay(call, {c: through for c, through in shows.items() if c.call != index})
        self._store(index, call)

    def _outside(self, call: Call) -> None:
        """A command of a terminal or CI log. What it did to files is no part of the work."""
        self._step += max(0, len(call.steps) - 1)
        call = replace(call, typed=self._origins.run(call, len(self._calls))[0])
        self._calls.append(call)
        runs = self._checks.runs
        known = len(runs)
        self._checks.add(call)
        # Such a log is offered as a run of the finished work.
        new = (replace(run, baseline=False) for run in runs[known:])
        runs[known:] = [run if call.text else named_by_tool(run) for run in new]
        if call.logged_by == "terminal":
            self._actions.add(call)
        self._retention.keep(call)

    def _undated(self, edit: Edit) -> None:
        """A diff's change comes before every run. Where a session made it, it only adds content."""
        history = self._files.files.get(resolve(edit.cwd, edit.path))
        if not (history and history.kept) or edit.action == "delete" or edit.moved_to:
            self._files.edit(edit, 0, self._turn)
            return
        text = edit.content or "".join(each.new for each in edit.replacements)
        read = Read(at=edit.at, path=history.path, content=text, whole=edit.content is not None)
        self._files.read(read)

    def _update(self, index: int, call: Call) -> None:
        first = self._calls[index]
        shown = {
            position: old.piped_to[len(new.piped_to) :]
            for position, (old, new) in enumerate(zip(first.steps, call.steps, strict=False))
            if old.shown and not new.shown
        }
        steps = revealed(call.steps, shown)
        call = replace(call, step=first.step, turn=first.turn, typed=first.typed, steps=steps)
        if arrival := self._arrivals.get(index):
            # The captured output holds the results, so they are cited where it was read.
            call = replace(call, output=joined(call.output, arrival.output), result_at=arrival.at)
        self._store(index, call)

    def _read(self, event: Read) -> None:
        path = resolve(event.cwd, event.path)
        typed, capture = self._origins.read(path, event.content)
        self._files.read(event)
        call = Call(
            step=self._step,
            turn=self._turn,
            tool="read",
            text=path,
            output=without_reports(event.content),
            ok=True,
            cwd=event.cwd,
            cut=not event.whole,
            typed=typed,
            at=event.at,
            result_at=event.at,
        )
        if capture:
            self._relay(call, {capture: () if event.whole else ("sed",)})
        self._store(len(self._calls), call)

    def _tool(self, event: ToolUse) -> None:
        call = Call(
            step=self._step,
            turn=self._turn,
            tool=event.name,
            text="\n".join(event.arguments),
            output=without_reports(event.output),
            ok=event.ok,
            cwd=self._root,
            at=event.at,
            result_at=event.result_at,
        )
        self._store(len(self._calls), call)

    def _relay(self, reader: Call, shows: Mapping[Capture, tuple[str, ...]]) -> None:
        """Hand what `reader` showed of a captured output to the call that printed it."""
        sources = {capture.call for capture in shows}
        if not sources or not reader.output.strip():
            return
        if len(sources) > 1 or not only_views(reader):
            about = "\n".join(self._calls[c.call].text[:_LONGEST_BLIND_TEXT] for c in shows)
            reason = "a command's saved output was shown mixed with other output"
            self._blind(BlindSpot(at=reader.at, reason=reason, hides=_CHECKS, about=about))
            return
        index = sources.pop()
        source = self._calls[index]
        if not source.steps:  # too old to be derived again
            return
        earlier = self._arrivals.pop(index, None)
        if source.progress != "done":  # it will come again, without this
            output = joined(earlier.output, reader.output) if earlier else reader.output
            self._arrivals[index] = Arrival(clip(output, RECENT_CHARACTERS), reader.result_at)
        updated = replace(
            source,
            output=joined(source.output, reader.output),
            steps=revealed(source.steps, {c.step: through for c, through in shows.items()}),
            cut=source.cut or (reader.cut and reader.tool == "shell"),
            result_at=reader.result_at,
        )
        self._store(index, updated)

    def _store(self, index: int, call: Call) -> None:
        self._calls[index : index + 1] = [call]
        self._files.add(call)
        self._checks.add(call)
        self._actions.add(call)
        self._retention.keep(call)


def _script(event: Command, cwd: str) -> Script:
    if not event.command and event.logged_by != "agent":
        return UNKNOWN_PROGRAM
    script = shell.parse(
        f"set {event.shell_options}\n{event.command}" if event.shell_options else event.command,
        cwd,
        event.exit_code if event.progress == "done" else shell.UNFINISHED,
        output=event.output,
        powershell=event.dialect == "powershell",
    )
    if event.shell_options:
        script = replace(script, steps=script.steps[1:])
    if event.progress == "refused":
        return replace(script, steps=tuple(replace(s, result="not-run") for s in script.steps))
    return script


def _waited_at(event: Event, place: Place) -> bool:
    match event:
        case Command(progress="unknown", logged_by="agent") | Edit(ok=None) | ToolUse(ok=None):
            return event.at.source == place.source and (event.at.line or 0) <= (place.line or 0)
    return False


def _ok(event: Command) -> bool | None:
    if event.progress == "refused":
        return False
    return (
        event.exit_code == 0 if event.progress == "done" and event.exit_code is not None else None
    )


def _continues(call: Call, event: Command) -> bool:
    return call.at == event.at or (call.progress != "done" and call.text == event.command)
