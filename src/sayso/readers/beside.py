"""The client's own files beside a log. No path that a log names is ever opened as it stands."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Event, Place
from sayso.readers.lines import Line, Log, read_lines
from sayso.readers.values import Row, string
from sayso.settings.limits import LIMITS

_NAME = regex(r"[\w-][\w.-]{0,200}", re.ASCII)


def is_plain_name(name: str) -> bool:
    """Whether a name taken from a log is one harmless part of a path."""
    return _NAME.fullmatch(name) is not None


def own_file(folder: Path, *names: str) -> Path | None:
    """The regular file at `names` below `folder`, if no link leads it elsewhere."""
    if not all(map(is_plain_name, names)):
        return None
    path = folder.joinpath(*names)
    try:
        inside = path.is_file() and path.resolve().is_relative_to(folder.resolve())
    except OSError:
        return None
    return path if inside else None


def open_log(path: Path) -> Log:
    return Log(str(path), path, read_lines(lambda: path.open("rb"), str(path)))


def saved_text(path: Path) -> tuple[str, bool] | None:
    """A file's text, and whether its middle was left out. None if it cannot be read."""
    half = LIMITS.output // 2
    try:
        with path.open("rb") as file:
            data = file.read(LIMITS.output)
            cut = bool(file.read(1))
            if cut:
                file.seek(-half, os.SEEK_END)
                data = data[:half] + "\n…\n".encode() + file.read(half)
    except OSError:
        return None
    return data.decode("utf-8", "replace"), cut


class SideLog:
    """A subagent's log, read in step with its parent's, so events fall where they took effect."""

    def __init__(
        self,
        path: Path,
        feed: Callable[[Line], Iterator[Event]],
        settle: Callable[[], Iterator[Event]],
        starts_task: Callable[[Row], bool],
    ) -> None:
        self._source = str(path)
        self._lines = read_lines(lambda: path.open("rb"), self._source)
        self._feed = feed
        self._settle = settle
        self._starts_task = starts_task
        self._next: Line | None = None
        self._tasks = 0
        self._begun = False
        self.ended = False

    def until(self, time: str) -> Iterator[Event]:
        """What it had done by `time`. Clients write times in UTC, so they compare as text."""
        return self._read(lambda row: string(row.get("timestamp")) > time)

    def task(self, time: str) -> Iterator[Event]:
        """The rest of the task that it reported on at `time`. It may be given another later."""
        yield from self._read(
            lambda row: (
                self._tasks > 0 and self._starts_task(row) and string(row.get("timestamp")) > time
            )
        )
        yield from self._settle()

    def rest(self) -> Iterator[Event]:
        return self._read(lambda _: False)

    def _read(self, too_late: Callable[[Row], bool]) -> Iterator[Event]:
        if self.ended:
            return
        try:
            while line := self._next or next(self._lines, None):
                self._begun = True
                if too_late(line.row):
                    self._next = line
                    return
                self._next = None
                self._tasks += self._starts_task(line.row)
                yield from self._feed(line)
        except InputError:
            self._begun = False
        self.ended = True
        yield from self._settle()
        if not self._begun:
            reason = "a subagent's log cannot be read"
            yield BlindSpot(at=Place(self._source), reason=reason, warn=True)


class SideLogs:
    """The subagents' logs of one conversation, by the subagent's id."""

    def __init__(self, opened: set[str], open_log: Callable[[Path], SideLog] | None) -> None:
        self._opened = opened  # shared by the whole session, so that no log is read twice
        self._open_log = open_log
        self._open: dict[str, SideLog] = {}

    def __bool__(self) -> bool:
        return bool(self._open)

    def follow(self, agent: str, find: Callable[[str], Path | None]) -> bool:
        """Start on a subagent's own log, if it has one."""
        if agent not in self._opened and self._open_log and agent and (path := find(agent)):
            self._opened.add(agent)
            self._open[agent] = self._open_log(path)
        return agent in self._opened

    def until(self, time: str) -> Iterator[Event]:
        if time:
            for log in self._open.values():
                yield from log.until(time)
            self._open = {agent: log for agent, log in self._open.items() if not log.ended}

    def task(self, agent: str, time: str) -> Iterator[Event]:
        if log := self._open.get(agent):
            yield from log.task(time)

    def rest(self) -> Iterator[Event]:
        logs, self._open = self._open, {}
        for log in logs.values():
            yield from log.rest()
