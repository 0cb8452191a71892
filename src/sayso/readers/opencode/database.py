"""OpenCode's database, read-only. Its other tables hold account secrets, and are never read."""

import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sayso.model.errors import InputError
from sayso.model.record import Event, Place
from sayso.readers.agent import Agent
from sayso.readers.opencode.session import Session
from sayso.readers.opencode.tools import TOOLS
from sayso.readers.values import Row, embedded, identifier, integer

_TABLES = ("session", "message", "part")
_NEVER = 2**62


def sessions(path: Path) -> list[Row]:
    """The sessions that a person started, newest first. Raises InputError."""
    with _opened(path, str(path)) as database:
        return _sessions(database)


def read(path: Path, session_id: str, source: str) -> Iterator[Event]:
    """One session, or without an id the newest. Raises InputError at once if there is none."""
    with _opened(path, source) as database:
        query = "SELECT * FROM session WHERE id = ?"
        found = list(database.execute(query, (session_id,))) if session_id else _sessions(database)
    if not found:
        raise InputError(source, f"the database holds no {'such ' if session_id else ''}session")
    return _events(path, dict(found[0]), source)


def _sessions(database: sqlite3.Connection) -> list[Row]:
    query = "SELECT * FROM session WHERE parent_id IS NULL ORDER BY time_updated DESC"
    return [dict(row) for row in database.execute(query)]


def _events(path: Path, session: Row, source: str) -> Iterator[Event]:
    at = Place(source)
    main = identifier(session.get("id"))
    read_until = {main: _NEVER}

    def follow(agent: Agent, child: str, until: int | None) -> Generator[Event, None, bool]:
        # A subagent can be given another task later, in the same session.
        after = read_until.get(child, -1)
        read_until[child] = max(after, until or _NEVER)
        reader, found = Session(agent, path.parent, follow), False
        for message in _messages(database, child, after, read_until[child]):
            found = True
            yield from reader.feed(at, {"messages": [message]})
        return found

    info = {"time": {"created": integer(session.get("time_created"))}}
    info = session | info | {"revert": embedded(session.get("revert"))}
    with _opened(path, source) as database:
        reader = Session(Agent(TOOLS), path.parent, follow)
        yield from reader.feed(at, {"info": info})
        for message in _messages(database, main, -1, _NEVER):
            yield from reader.feed(at, {"messages": [message]})


def _messages(database: sqlite3.Connection, session: str, after: int, until: int) -> Iterator[Row]:
    messages = database.execute(
        "SELECT id, data FROM message WHERE session_id = ? AND time_created > ?"
        " AND time_created <= ? ORDER BY time_created, id",
        (session, after, until),
    )
    for key, data in messages:
        parts = database.execute("SELECT data FROM part WHERE message_id = ? ORDER BY id", (key,))
        yield {"info": embedded(data) | {"id": key}, "parts": [embedded(p[0]) for p in parts]}


@contextmanager
def _opened(path: Path, source: str) -> Iterator[sqlite3.Connection]:
    path = path.resolve()
    # Without a write-ahead log no client has it open, and "immutable" leaves no files behind.
    mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1&mode=ro"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda data: data.decode("utf-8", "replace")
            database.set_authorizer(_authorise)
            yield database
    except (sqlite3.Error, UnicodeError) as error:
        raise InputError(source, f"not a readable OpenCode database: {error}") from None


def _authorise(action: int, table: str | None, *_: str | None) -> int:
    reads = action == sqlite3.SQLITE_READ and table in _TABLES
    return sqlite3.SQLITE_OK if reads or action == sqlite3.SQLITE_SELECT else sqlite3.SQLITE_DENY
