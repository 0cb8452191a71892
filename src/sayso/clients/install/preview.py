"""How often the hook would have spoken up in this person's recent work."""

import os
import time
from collections.abc import Collection
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from sayso.checking import check
from sayso.clients.policy import would_block
from sayso.model.report import ALARMS, MessageReport
from sayso.model.settings import Settings
from sayso.sources.sessions import stored_sessions

_SESSIONS = 20
_SECONDS = 5  # after which no further log is begun
_LARGEST = 30_000_000  # bytes: one larger log would take longer than that


class Preview(Struct, frozen=True):
    sessions: int
    turns: int
    blocked: tuple[str, ...]  # for each such turn, its session's id


def preview(clients: Collection[str], settings: Settings) -> Preview:
    deadline = time.monotonic() + _SECONDS
    sessions = turns = 0
    blocked: list[str] = []
    for stored in stored_sessions():
        if sessions == _SESSIONS or time.monotonic() > deadline:
            break
        if stored.client not in clients or _size(stored.path) > _LARGEST:
            continue
        for session in check(stored.path, evidence=False, settings=settings).sessions:
            closing = [message for message in session.messages if message.closing]
            stopped = {m.turn for m in closing if _blocks(m, settings)}
            sessions += bool(closing)
            turns += len({message.turn for message in closing})
            blocked += [stored.id] * len(stopped)
    return Preview(sessions, turns, tuple(blocked))


def _blocks(message: MessageReport, settings: Settings) -> bool:
    # An alarm that a later turn settled was standing when the hook would have seen it.
    then = (replace(f, standing=f.verdict in ALARMS) for f in message.findings)
    return any(would_block(finding, settings) for finding in then)


def _size(log: os.PathLike[str]) -> int:
    with suppress(OSError):  # a session in a database is no file
        return os.lstat(log).st_size
    return 0
