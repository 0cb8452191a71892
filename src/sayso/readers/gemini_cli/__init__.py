"""Gemini CLI: chats as one JSON document or as JSONL, and `--output-format stream-json`."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from sayso.model.record import Event
from sayso.readers.agent import Agent
from sayso.readers.gemini_cli.chat import Chat, project_root
from sayso.readers.gemini_cli.stream import Stream
from sayso.readers.gemini_cli.tools import TOOLS
from sayso.readers.lines import Log, read_head

__all__ = ["TOOLS", "read"]


def read(log: Log) -> Iterator[Event]:
    head = read_head(log.lines)
    log = replace(log, lines=chain(head, log.lines))
    rows = [line.row for line in head]
    if any(row.get("type") in ("init", "message", "tool_use") for row in rows):
        yield from Stream().read(log)
    else:
        agent = Agent(TOOLS, project_root(log.path, rows))
        yield from Chat(agent, log.path.parent if log.path else None, set()).read(log)
