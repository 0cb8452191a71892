"""OpenCode: a session of its database, `opencode export`, and `opencode run --format json`."""

from collections.abc import Iterator

from sayso.model.record import Event
from sayso.readers.agent import Agent, walk
from sayso.readers.lines import Log
from sayso.readers.opencode.session import Session
from sayso.readers.opencode.tools import TOOLS

__all__ = ["TOOLS", "read"]


def read(log: Log) -> Iterator[Event]:
    return walk(log, Session(Agent(TOOLS), log.path.parent if log.path else None).feed)
