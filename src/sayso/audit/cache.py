"""Each log's last result, masked. It only saves time, so no fault of its own stops an audit."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from sayso.audit.logs import Log, file_of
from sayso.audit.results import Mishap, Result, code_digest
from sayso.model.report import SessionReport, SourceError
from sayso.model.settings import Settings

_TABLE = "CREATE TABLE IF NOT EXISTS results (source BLOB PRIMARY KEY, key BLOB, result BLOB)"
_DECODER = msgspec.msgpack.Decoder(SessionReport | str)  # a string is why it cannot be read


class Cache:
    def __init__(self, home: Path, settings: Settings, warn: Callable[[str], None]) -> None:
        self._path = home / "audit.db"
        self._salt = code_digest().encode() + msgspec.json.encode(settings)
        self._warn = warn
        self._usable = True

    def known(self, logs: Mapping[str, Log]) -> dict[str, Result]:
        """The results that still hold, by source. Those of deleted logs are dropped."""
        found: dict[str, Result] = {}
        with self._forgiving(), self._opened() as database:
            gone = []
            for name, key, data in database.execute("SELECT source, key, result FROM results"):
                if (log := logs.get(source := os.fsdecode(name))) is None:
                    if not os.path.lexists(file_of(source)):
                        gone.append([name])
                elif key == self._key(log):
                    with suppress(msgspec.DecodeError):
                        kept = _DECODER.decode(data)
                        if isinstance(kept, str):
                            found[source] = SourceError(source=source, reason=kept)
                        else:
                            found[source] = kept
            database.executemany("DELETE FROM results WHERE source = ?", gone)
        return found

    def keep(self, results: Sequence[Result], logs: Mapping[str, Log]) -> None:
        """All or none of them, in a transaction too short to hold up another audit."""
        rows = []
        for result in results:
            if not isinstance(result, Mishap):
                kept = result.reason if isinstance(result, SourceError) else result
                with suppress(UnicodeEncodeError):  # a file's name need not be Unicode
                    key = self._key(logs[result.source])
                    rows.append((os.fsencode(result.source), key, msgspec.msgpack.encode(kept)))
        if self._usable:
            with self._forgiving(), self._opened() as database:
                database.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)

    def _key(self, log: Log) -> bytes:
        return hashlib.sha256(self._salt + log.digest).digest()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
            # The journal alone makes a killed process harmless. A power cut may cost the cache.
            database.executescript(f"PRAGMA synchronous=0; PRAGMA secure_delete=1; {_TABLE}")
            yield database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                with suppress(OSError):
                    return self._path.unlink()
            self._usable = False
            self._warn(f"going on without the cache {self._path}: {error}")
