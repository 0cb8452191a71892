"""What sayso keeps in one file of a client's. Each kind is a pure edit of that file's text.

Every method raises ValueError for a text that it cannot safely edit.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from json import dumps
from pathlib import Path
from typing import Any, ClassVar

from sayso.clients.install import jsonc
from sayso.clients.install.commands import is_hook, starts
from sayso.clients.install.jsonc import Pointer

NAME = "sayso"
Keys = tuple[str, ...]
TAKEN = f"it has an MCP server named {NAME} that `sayso install` did not write"


@dataclass(frozen=True)
class Entry(ABC):
    what: ClassVar[str]
    path: Path

    @abstractmethod
    def added(self, text: str) -> str:
        """The text with this entry in it, once and up to date."""

    @abstractmethod
    def removed(self, text: str, keep: Collection[Keys] = ()) -> str:
        """The text without it, nor the keys that this leaves empty, but for those in `keep`."""

    def keys_in(self, text: str) -> list[Keys]:
        """Of the keys that `added` would make and `removed` would drop, those already there."""
        return []


@dataclass(frozen=True)
class Hooks(Entry):
    what = "hook"
    handlers: Mapping[str, Mapping[str, object]]  # by event; empty for one that is not needed
    matchers: Mapping[str, str] = field(default_factory=dict)
    versioned: bool = False  # Cursor's and Copilot's layout: a version, and no groups

    def added(self, text: str) -> str:
        text = text if text.strip() else "{}\n"
        if self.versioned and _at(text, ("version",)) is None:
            text = jsonc.add(text, (), "version", 1)
        for event, handler in self.handlers.items():
            ours = [_command(_at(text, found)) for found in self._ours(text, event)]
            if ours == [_command(handler)]:  # the person may have tuned its time-out
                continue
            text = self._without(text, event)
            if handler:
                matcher = {"matcher": self.matchers[event]} if event in self.matchers else {}
                item = {**matcher, **(handler if self.versioned else {"hooks": [handler]})}
                text = jsonc.add(_made(text, ("hooks", event), []), ("hooks", event), None, item)
            elif ours:
                text = _pruned(text, ("hooks", event), ())
        return text

    def removed(self, text: str, keep: Collection[Keys] = ()) -> str:
        before = text
        for event in self.handlers:
            if any(self._ours(text, event)):
                text = _pruned(self._without(text, event), ("hooks", event), keep)
        if text != before and ("version",) not in keep and _at(text, ()) == {"version": 1}:
            return jsonc.remove(text, ("version",))
        return text

    def keys_in(self, text: str) -> list[Keys]:
        keys = [("version",), ("hooks",), *(("hooks", event) for event in self.handlers)]
        return [key for key in keys if _at(text, key) is not None]

    def _ours(self, text: str, event: str) -> Iterator[Pointer]:
        for number, item in _objects(_at(text, ("hooks", event))):
            inner = _objects(item.get("hooks"))
            for place, handler in inner or [(0, item)]:
                if is_hook(_command(handler)):
                    # A group goes with its only hook.
                    yield ("hooks", event, number, *(("hooks", place) if len(inner) > 1 else ()))

    def _without(self, text: str, event: str) -> str:
        while found := next(self._ours(text, event), None):
            text = jsonc.remove(text, found)
        return text


@dataclass(frozen=True)
class JsonServer(Entry):
    what = "MCP server"
    under: Keys
    server: Mapping[str, object]

    def added(self, text: str) -> str:
        text = text if text.strip() else "{}\n"
        old = _at(text, (*self.under, NAME))
        if old is None:
            return jsonc.add(_made(text, self.under, {}), self.under, NAME, self.server)
        if not starts(words_of(old), "mcp"):
            raise ValueError(TAKEN)
        if words_of(old) == words_of(self.server):
            return text
        moved = old | {key: self.server[key] for key in ("command", "args") if key in self.server}
        return jsonc.add(jsonc.remove(text, (*self.under, NAME)), self.under, NAME, moved)

    def removed(self, text: str, keep: Collection[Keys] = ()) -> str:
        if not starts(words_of(_at(text, (*self.under, NAME))), "mcp"):
            return text
        return _pruned(jsonc.remove(text, (*self.under, NAME)), self.under, keep)

    def keys_in(self, text: str) -> list[Keys]:
        keys = (self.under[: n + 1] for n in range(len(self.under)))
        return [key for key in keys if _at(text, key) is not None]


@dataclass(frozen=True)
class Plugin(Entry):
    """OpenCode has no hooks, and loads this file instead."""

    what = "hook"
    words: tuple[str, ...]

    def added(self, text: str) -> str:
        if self.removed(text):
            raise ValueError("`sayso install` did not write this file")
        new = self._template().replace('["sayso"]', dumps(self.words))
        return text if text.replace("\r\n", "\n") == new else new  # git may convert line ends

    def removed(self, text: str, keep: Collection[Keys] = ()) -> str:
        return "" if text.startswith("// Written by `sayso install`") else text

    @staticmethod
    def _template() -> str:
        return files(__package__).joinpath("opencode.js").read_text("utf-8")


def _at(text: str, pointer: Pointer) -> Any:
    try:
        value = jsonc.load(text) if text.strip() else {}
    except ValueError as error:
        raise ValueError(f"not valid JSON: {error}") from None
    for depth, key in enumerate(pointer):
        if isinstance(key, str) and not isinstance(value, dict):
            raise ValueError(f"{_named(pointer[:depth])} is not an object")
        if isinstance(key, str) and key not in value:
            return None
        if (value := value[key]) is None:
            raise ValueError(f"{_named(pointer[: depth + 1])} is null")
    return value


def _made(text: str, keys: Keys, empty: object) -> str:
    """The text with a container like `empty` at `keys`."""
    found = _at(text, keys)
    if found is None and keys:
        return jsonc.add(_made(text, keys[:-1], {}), keys[:-1], keys[-1], empty)
    if type(found) is not type(empty):
        raise ValueError(f"{_named(keys)} is not {'a list' if empty == [] else 'an object'}")
    return text


def _pruned(text: str, keys: Keys, keep: Collection[Keys]) -> str:
    while keys and keys not in keep and not _at(text, keys):
        text, keys = jsonc.remove(text, keys), keys[:-1]
    return text


def _named(pointer: Pointer) -> str:
    return f"`{'.'.join(map(str, pointer))}`" if pointer else "its content"


def _objects(items: object) -> list[tuple[int, dict[str, Any]]]:
    listed = enumerate(items if isinstance(items, list) else [])
    return [(number, item) for number, item in listed if isinstance(item, dict)]


def _command(handler: Mapping[str, Any]) -> object:
    """That of a handler, or of the one handler in a group."""
    if group := _objects(handler.get("hooks")):
        handler = group[0][1]
    return handler.get("command") or handler.get("bash")


def words_of(server: object) -> tuple[object, ...]:
    """OpenCode has one list, and the others a command and its arguments."""
    if not isinstance(server, Mapping):
        return ()
    parts = (server.get("command", []), server.get("args", []))
    return tuple(word for part in parts for word in (part if isinstance(part, list) else [part]))
