"""The SQLite file: its tables, its locks, and its failures in plain words."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sayso.model.errors import LedgerError

VERSION = 1
# The envelope is the record. The other columns are an index, which verification holds against it.
_SCHEMA = (
    """CREATE TABLE entries (
        session TEXT NOT NULL, sequence INTEGER NOT NULL, kind TEXT NOT NULL, agent TEXT NOT NULL,
        time TEXT NOT NULL, once TEXT NOT NULL, envelope TEXT NOT NULL,
        PRIMARY KEY (session, sequence))""",
    "CREATE UNIQUE INDEX entries_once ON entries (session, once) WHERE once != ''",
    "CREATE TABLE checkpoints (session TEXT NOT NULL PRIMARY KEY, envelope TEXT NOT NULL)",
    """CREATE TRIGGER no_update BEFORE UPDATE ON entries
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    """CREATE TRIGGER no_delete BEFORE DELETE ON entries
        WHEN EXISTS (SELECT 1 FROM checkpoints WHERE session = old.session)
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    f"PRAGMA user_version = {VERSION}",
)
# SQLite's own waiting backs off until a busy writer starves the others, so it gets short turns.
_TURN = 0.01


class Database:
    """One connection, for one thread. Use it inside `transaction`, which explains failures."""

    def __init__(self, path: Path, *, read_only: bool, timeout: float) -> None:
        self._path = path
        self._timeout = timeout
        with self._explaining():
            if not read_only:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    path.touch(mode=0o600, exist_ok=False)
            # Not mode=ro, which leaves WAL's side files behind.
            self._connect(f"{path.absolute().as_uri()}?mode=rw" if path.exists() else ":memory:")
            try:
                self._prepare(read_only)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> sqlite3.Cursor:
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                return self._connection.execute(statement, values)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(_TURN / 10)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """One snapshot. What was written is on disk when it ends. Raises LedgerError."""
        with self._explaining():
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()

    def shrink(self) -> None:
        """Give the room of deleted rows back, if there is room to do it and nobody is reading."""
        with suppress(sqlite3.OperationalError):
            self._connection.execute("VACUUM")
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _connect(self, address: str) -> None:
        self._connection = sqlite3.connect(address, timeout=_TURN, isolation_level=None, uri=True)
        self._connection.text_factory = lambda data: data.decode(errors="replace")

    def _prepare(self, read_only: bool) -> None:
        version = self._version()
        if version > VERSION:
            raise LedgerError(f"{self._path} has format version {version}: upgrade sayso")
        if read_only and not version:  # nothing was ever written, which reads as an empty ledger
            self.close()
            self._connect(":memory:")
        if not read_only:
            for pragma in (
                "journal_mode=WAL",
                "synchronous=FULL",
                "fullfsync=1",
                "secure_delete=1",
            ):
                self.run(f"PRAGMA {pragma}")
        if not version:
            with self.transaction(write=True):
                for statement in () if self._version() else _SCHEMA:  # another may have been first
                    self.run(statement)
        if read_only:
            self.run("PRAGMA query_only=1")

    def _version(self) -> int:
        return int(self.run("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LedgerError(f"cannot use the ledger {self._path}: {error.strerror}") from None
        except sqlite3.Error as error:
            cause = {
                sqlite3.SQLITE_FULL: "the disk is full",
                sqlite3.SQLITE_IOERR: "the disk is full, over a quota or failing",
                sqlite3.SQLITE_BUSY: f"another process kept it locked for {self._timeout:g} s",
            }.get(_code(error), str(error))
            raise LedgerError(f"cannot use the ledger {self._path}: {cause}") from None


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
