"""The MCP server's entry in Codex's config.toml."""

import re
import tomllib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import tomlkit

from sayso.clients.install.commands import starts
from sayso.clients.install.entries import NAME, TAKEN, Entry, Keys, words_of

# Our table or one below it, up to its last key. To tomlkit, comments after that are part of it too.
_TABLE = re.compile(
    rf"^\[mcp_servers\.{NAME}[].].*\n?(?:(?:[ \t]*(?:#.*)?\r?\n)*+[ \t]*[^\s#[].*\n?)*",
    re.MULTILINE,
)


@dataclass(frozen=True)
class TomlServer(Entry):
    what = "MCP server"
    words: tuple[str, ...]

    def added(self, text: str) -> str:
        old = _split(text)[0]
        if old is not None and not starts(words_of(old), "mcp"):
            raise ValueError(TAKEN)
        if words_of(old) == self.words:
            return text
        server = {"command": self.words[0], "args": list(self.words[1:])}
        if old is None:
            table = ("\n" if text else "") + tomlkit.dumps({"mcp_servers": {NAME: server}})
            appended = text + (table.replace("\n", "\r\n") if "\r\n" in text else table)
            with suppress(ValueError):  # the servers may be one inline table
                _split(appended)
                return appended
        document: Any = tomlkit.parse(text)
        document["mcp_servers"].setdefault(NAME, tomlkit.inline_table()).update(server)
        return tomlkit.dumps(document)

    def removed(self, text: str, keep: Collection[Keys] = ()) -> str:
        server, others = _split(text)
        if not starts(words_of(server), "mcp"):
            return text
        cut = text
        while found := _TABLE.search(cut):
            head, tail = cut[: found.start()], cut[found.end() :]
            if not tail or head.endswith(("\n\n", "\n\r\n")):  # the line break that `added` made
                head = head.removesuffix("\n").removesuffix("\r")
            cut = head + tail
        with suppress(ValueError):
            if _split(cut) == (None, others):
                return cut
        document: Any = tomlkit.parse(text)
        del document["mcp_servers"][NAME]
        return tomlkit.dumps(document)


def _split(text: str) -> tuple[object, dict[str, Any]]:
    """The server that has our name, and everything else."""
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"not valid TOML: {error}") from None
    servers = content.setdefault("mcp_servers", {})
    if not isinstance(servers, dict):
        raise ValueError("`mcp_servers` is not a table")
    return servers.pop(NAME, None), content
