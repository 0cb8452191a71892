"""Connections and transactions: all that differs between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, exc, make_url

from sayso.model.errors import UsageError
from sayso.runs.values import StoreError

_PATIENCE = 30  # seconds, for another writer
_SQLITE = {
    False: ("BEGIN",),
    True: ("PRAGMA secure_delete = ON", "PRAGMA synchronous = FULL", "BEGIN IMMEDIATE"),
}
# One writer at a time, as in SQLite. A write takes milliseconds, and chains cannot fork.
_POSTGRESQL = {
    False: ("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY",),
    True: (
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
        f"SET LOCAL lock_timeout = '{_PATIENCE}s'",
        # A server that vanishes without closing its connection must not keep the lock.
        f"SET LOCAL idle_in_transaction_session_timeout = '{_PATIENCE}s'",
        f"SELECT pg_advisory_xact_lock({int.from_bytes(b'sayso')})",
    ),
}


class Database:
    """PostgreSQL at `url`, or else SQLite in `file`, migrated to this release's tables."""

    def __init__(self, url: str | None, file: Path) -> None:
        self._opening = _SQLITE if url is None else _POSTGRESQL
        with _explained():
            self._engine = _sqlite(file) if url is None else _postgresql(url)
        config = Config()
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        with self.transaction(write=True) as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise StoreError("the database is of a later release: upgrade sayso") from None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """A read sees one moment. A write is durable once the block ends. Raises StoreError."""
        with _explained(), self._engine.begin() as connection:
            for statement in self._opening[write]:
                connection.exec_driver_sql(statement)
            yield connection

    def erase_deleted(self) -> None:
        """SQLite's write-ahead log keeps what was deleted until it happens to be written over."""
        if self._opening is _SQLITE:
            with _explained(), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()


def _postgresql(given: str) -> Engine:
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        # It is not quoted back, as it may hold a password.
        raise UsageError("--database must look like postgresql://USER:PASSWORD@HOST/NAME")
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
    )


def _sqlite(file: Path) -> Engine:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": _PATIENCE, "isolation_level": None},
    )
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    return engine


@contextmanager
def _explained() -> Iterator[None]:
    """SQLAlchemy's own words quote the statement's values, so only the driver's are passed on."""
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise StoreError(f"cannot use the database: {cause}") from None
