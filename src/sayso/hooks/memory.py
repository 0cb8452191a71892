"""What one call of the hook leaves for the next. It is scratch: deleting it loses no verdict."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Self

from sayso.clients.payloads import Payload
from sayso.hooks.process import LOCK_WAIT, TIME_LIMIT
from sayso.model.errors import SaysoError
from sayso.settings.home import sayso_home

NAME = "hook.db"
KEPT_FOR = 7 * 24 * 3600  # seconds since a session's last call
_SCHEMA = """PRAGMA synchronous=OFF; PRAGMA secure_delete=1;
    CREATE TABLE IF NOT EXISTS notes (session TEXT, kind TEXT, time REAL, value TEXT);
    CREATE INDEX IF NOT EXISTS by_session ON notes (session, kind, time);"""


class Memory:
    """The notes on one session, or one subagent of it."""

    def __init__(self, database: sqlite3.Connection, session: str) -> None:
        self._db = database
        self._session = session

    @classmethod
    @contextmanager
    def open(cls, payload: Payload) -> Iterator[Self]:
        """Raises SaysoError."""
        path = sayso_home() / NAME
        try:
            if not payload.doctor:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            address = ":memory:" if payload.doctor else path
            database = sqlite3.connect(address, timeout=LOCK_WAIT, isolation_level=None)
            with closing(database):
                database.executescript(_SCHEMA)
                yield cls(database, _digest([payload.session or payload.log, payload.subagent]))
        except (OSError, sqlite3.Error) as error:
            if type(error) is sqlite3.DatabaseError:  # damaged: the next call starts afresh
                path.unlink(missing_ok=True)
            raise SaysoError(f"cannot use {path}: {error}") from None

    def all(self, kind: str) -> list[Any]:
        query = "SELECT value FROM notes WHERE session = ? AND kind = ? ORDER BY rowid"
        return [json.loads(value) for (value,) in self._db.execute(query, (self._session, kind))]

    def get(self, kind: str) -> Any:
        query = "SELECT value FROM notes WHERE session = ? AND kind = ? ORDER BY rowid DESC LIMIT 1"
        row = self._db.execute(query, (self._session, kind)).fetchone()
        return json.loads(row[0]) if row else None

    def add(self, kind: str, value: object) -> None:
        """Unless it repeats the last one, as it does when the hook is registered twice."""
        with self._locked():
            if self.get(kind) != value:
                self._insert(kind, value)

    def set(self, kind: str, value: object) -> None:
        with self._locked():
            self._replace(kind, value)

    def begin(self, stop: object, progress: int, started: float) -> bool:
        """Take on a stop. False if another registration of the hook already has.

        A stubborn agent's next stop can have the very same payload. But it comes after our answer,
        and the log has grown by then: `progress` is any measure of that.
        """
        mine = {"stop": _digest(stop), "progress": progress, "until": time.time() + TIME_LIMIT}
        with self._locked():
            last = self.get("stop")
            same = last and last["stop"] == mine["stop"]
            if same and (started < last["until"] or last["progress"] == progress):
                return False
            self._replace("stop", mine)
            old = "SELECT session FROM notes GROUP BY session HAVING max(time) < ?"
            self._db.execute(f"DELETE FROM notes WHERE session IN ({old})", [started - KEPT_FOR])
        return True

    def finish(self) -> None:
        self.set("stop", self.get("stop") | {"until": time.time()})

    def _replace(self, kind: str, value: object) -> None:
        self._db.execute("DELETE FROM notes WHERE session = ? AND kind = ?", (self._session, kind))
        self._insert(kind, value)

    def _insert(self, kind: str, value: object) -> None:
        row = (self._session, kind, time.time(), json.dumps(value))
        self._db.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", row)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
