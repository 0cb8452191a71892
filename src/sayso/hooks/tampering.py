"""Whether the agent changed sayso's settings during the session."""

import posixpath
import re
import tomllib
from collections import deque
from collections.abc import Iterable, Iterator

from msgspec.structs import astuple

from sayso.facts import Fold
from sayso.model.facts import FileHistory
from sayso.model.lazy import regex
from sayso.model.record import Command, Edit, Event, Record, SessionInfo
from sayso.model.settings import Settings
from sayso.parsing.paths import resolve
from sayso.settings.files import NAME
from sayso.settings.text import PYPROJECT

_MOST_EVENTS = 500
_OUR_LINE = regex(
    r"tool\.sayso|^\s*(?:rules-off|never-stale|hook|min-confidence)\s*=", re.MULTILINE
)


class Watch:
    """Keeps the few events that name a settings file, and folds those alone."""

    def __init__(self, folder: str) -> None:
        self._folder = resolve("", folder).rstrip("/") + "/"
        self._info: list[Event] = []
        self._events: deque[Event] = deque(maxlen=_MOST_EVENTS)

    def passing(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            if isinstance(event, Command | Edit):
                text = event.command if isinstance(event, Command) else event.path + event.moved_to
                if NAME in text or PYPROJECT in text:
                    self._events.append(event)
            elif isinstance(event, SessionInfo) and event.cwd and not self._info:
                self._info.append(event)
            yield event

    def read(self, record: Record) -> None:
        deque(self.passing(record.events), maxlen=0)

    def saw_change(self, settings: Settings) -> bool:
        """`settings` are those on disk now."""
        fold = Fold()
        for event in (*self._info, *self._events):
            fold.add(event)
        return any(self._is_change(file, settings) for file in fold.facts.files.values())

    def _is_change(self, file: FileHistory, settings: Settings) -> bool:
        folder, name = posixpath.split(file.path)
        of_project = self._folder.startswith(folder.rstrip("/") + "/")
        if not file.kept:
            return False
        if name == NAME:
            return of_project or posixpath.basename(folder) == "sayso"  # the user's own
        return name == PYPROJECT and of_project and _changed_our_table(file, settings)


def _changed_our_table(file: FileHistory, settings: Settings) -> bool:
    if file.original is not None and file.current is not None:
        try:
            return _our_table(file.original) != _our_table(file.current)
        except (ValueError, AttributeError):
            return "tool.sayso" in file.current
    # Only fragments are known: a change counts if it holds one of our keys, or a value now in use.
    lists = (*astuple(settings.checks), settings.never_stale, settings.rules_off)
    values = [f"{quote}{value}{quote}" for values in lists for value in values for quote in "\"'"]
    for change in file.kept:
        came = "\n".join(set(change.added.split("\n")) - set(change.removed.split("\n")))
        if _OUR_LINE.search(came) or any(value in came for value in values):
            return True
    return False


def _our_table(text: str) -> object:
    return tomllib.loads(text).get("tool", {}).get("sayso")
