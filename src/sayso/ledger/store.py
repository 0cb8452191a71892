"""Appending to the chains, and reading them back."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from sayso.chain import links
from sayso.chain.envelope import Envelope, compact
from sayso.chain.keys import Verifier
from sayso.chain.walk import walk
from sayso.ledger.database import Database
from sayso.ledger.keyring import Keyring
from sayso.model.errors import EnvelopeError, LedgerError, UsageError
from sayso.model.ledger import Checkpoint, Entry, SessionSummary, Verification
from sayso.settings.home import sayso_home

OWN = "sayso:"  # begins the names of sayso's own chains, which are never pruned
_LONGEST_NAME = 256
_ROWS = """SELECT session, sequence, kind, agent, time, once, CAST(envelope AS TEXT) FROM entries
    WHERE session = ?"""


class Ledger:
    """The ledger under one home, for one thread. Any number of processes may have it open.

    Methods raise LedgerError where the disk, a lock or a key fails, and UsageError for a bad name.
    """

    def __init__(self, home: Path, database: Database) -> None:
        self.home = home
        self.keyring = Keyring(home)
        self._db = database

    @classmethod
    @contextmanager
    def open(
        cls,
        home: str | os.PathLike[str] | None = None,
        *,
        read_only: bool = False,
        timeout: float = 30,
        file: Path | None = None,
    ) -> Iterator[Self]:
        """Open the ledger under `home`, by default `SAYSO_HOME`, making it and its key if need be.

        With `read_only` nothing is made, and a ledger that does not exist is empty. `timeout` is
        how many seconds to wait for another writer. `file` is a ledger apart, under the same keys.
        """
        folder = sayso_home() if home is None else Path(home).absolute()
        if not read_only:
            Keyring(folder).signer()
        database = Database(file or folder / "ledger.db", read_only=read_only, timeout=timeout)
        try:
            yield cls(folder, database)
        finally:
            database.close()

    def append(
        self, session: str, kind: str, payload: object, *, agent: str = "", once: str = ""
    ) -> Entry:
        """Sign an entry onto the end of the session's chain. It is on disk when this returns.

        `payload` is a dict or a Struct, already masked. If the session has an entry with the same
        `once`, that one is returned and nothing is written. A chain whose end was tampered with
        is refused, since a new checkpoint would vouch for it.
        """
        check_session(session)
        with self._db.transaction(write=True):
            return self._append(session, kind, payload, agent, once)

    def append_own(
        self,
        chain: str,
        kind: str,
        payload: object,
        *,
        agent: str = "",
        once: str = "",
        despite_damage: bool = False,
    ) -> Entry:
        """As `append`, to one of sayso's own chains. Damage that is passed over stays evident."""
        with self._db.transaction(write=True):
            return self._append(OWN + chain, kind, payload, agent, once, despite_damage)

    def entries(self, session: str) -> list[Entry]:
        """The session's entries in order, verified; none if it is absent.

        Raises LedgerError if its chain is broken.
        """
        entries: list[Entry] = []
        result = self.verify(session, each=entries.append)
        if result.status == "broken":
            raise LedgerError(f"session {session!r} is broken at {result.reason}")
        return entries

    def newest_first(self, session: str, until: Callable[[Entry], bool]) -> list[Entry]:
        """The chain's end, back to the first entry that meets `until`, or to its start.

        It checks one signature, the checkpoint's, and the digests vouch for the rest. That is
        several times faster than `entries`. Raises EnvelopeError if that part is broken.
        """
        entries: list[Entry] = []
        with self._db.transaction():
            _, expected = self._end(session)
            for row in self._db.run(f"{_ROWS} ORDER BY sequence DESC", session):
                envelope = Envelope.parse(row[-1])
                if envelope.digest != expected:
                    raise EnvelopeError(f"entry {row[1]} is not the one that the chain names")
                entries.append(entry := links.read(envelope, Entry))
                _check_index(entry, row)
                expected = entry.previous
                if until(entry):
                    return entries
        if expected or (entries and entries[-1].sequence != 1):
            raise EnvelopeError("its earlier entries are missing")
        return entries

    def validate(self, envelope: str | dict[str, Any]) -> Entry:
        """The entry in one envelope, as JSON text or decoded, if a trusted key signed it.

        It need not be in this ledger: compare its `digest` with those of `entries` for that.
        Raises EnvelopeError, whatever else is given.
        """
        try:
            line = compact(json.loads(envelope) if isinstance(envelope, str) else envelope)
        except (ValueError, TypeError, RecursionError):
            raise EnvelopeError("it is not a signed envelope") from None
        return links.validate(line, self.keyring.verifiers(), Entry)

    def verify(
        self,
        session: str,
        keys: list[Verifier] | None = None,
        pinned: Checkpoint | None = None,
        each: Callable[[Entry], object] | None = None,
    ) -> Verification:
        """Walk the session's chain as `chain.walk` does, and hold the index against it."""
        check_name("session", session)
        row: tuple[Any, ...] = ()

        def lines() -> Iterator[str]:
            nonlocal row
            for row in self._db.run(f"{_ROWS} ORDER BY sequence", session):
                yield row[-1]
            row = ()
            yield from self._checkpoint(session)

        def indexed(entry: Entry) -> None:
            _check_index(entry, row)
            if each:
                each(entry)

        with self._db.transaction():
            self._checkpoint(session)  # fixes the snapshot: any key used in it is on disk by now
            keys = self.keyring.verifiers() if keys is None else keys
            result = walk(lines(), keys, session=session, pinned=pinned, each=indexed)
        if result.status == "empty":
            return Verification(status="absent", session=session, reason="it is not in the ledger")
        return result

    def export(self, session: str) -> list[str]:
        """The session's envelopes as stored, then its checkpoint, without line ends.

        Raises LedgerError if it is absent. A broken chain is exported as it is.
        """
        check_name("session", session)
        with self._db.transaction():
            lines = [row[-1] for row in self._db.run(f"{_ROWS} ORDER BY sequence", session)]
            lines += self._checkpoint(session)
        if not lines:
            raise LedgerError(f"there is no session {session!r} in the ledger")
        return lines

    def sessions(self) -> list[SessionSummary]:
        """Every chain, sayso's own among them, with the latest first."""
        query = """SELECT CAST(session AS TEXT), count(*), CAST(min(time) AS TEXT),
            CAST(max(time) AS TEXT), group_concat(DISTINCT hex(nullif(agent, '')))
            FROM entries GROUP BY session ORDER BY 4 DESC"""
        with self._db.transaction():
            rows = self._db.run(query).fetchall()
        return [SessionSummary(name, n, a, z, _names(who)) for name, n, a, z, who in rows]

    def own_chains(self, prefix: str) -> list[str]:
        """What follows `prefix` in the names of sayso's own chains, even of half-deleted ones."""
        query = """SELECT substr(session, ?1) FROM
            (SELECT session FROM checkpoints UNION SELECT session FROM entries)
            WHERE substr(session, 1, ?1 - 1) = ?2 ORDER BY 1"""
        with self._db.transaction():
            return [name for (name,) in self._db.run(query, len(OWN + prefix) + 1, OWN + prefix)]

    def prune(self, before: datetime) -> list[str]:
        """Delete and name the sessions whose last entry is older. The pruning is recorded."""
        query = "SELECT session FROM entries GROUP BY session HAVING max(time) < ?"
        with self._db.transaction(write=True):
            old = [name for (name,) in self._db.run(query, _stamp(before)).fetchall()]
            old = [name for name in old if isinstance(name, str) and not name.startswith(OWN)]
            for session in old:
                self._db.run("DELETE FROM checkpoints WHERE session = ?", session)
                self._db.run("DELETE FROM entries WHERE session = ?", session)
            if old:
                note = {"before": _stamp(before), "sessions": old}
                self._append(f"{OWN}pruned", "prune", note, "", "", despite_damage=True)
        if old:
            self._db.shrink()
        return old

    def _append(
        self,
        session: str,
        kind: str,
        payload: object,
        agent: str,
        once: str,
        despite_damage: bool = False,
    ) -> Entry:
        for what, name in (("kind", kind), ("agent", agent or "-"), ("key", once or "-")):
            check_name(what, name)
        signer = self.keyring.signer()
        try:
            size, head = self._end(session)
            twin = f"{_ROWS} AND once = ? AND once != ''"
            if once and (row := self._db.run(twin, session, once).fetchone()):
                entry = links.validate(row[-1], self.keyring.verifiers(), Entry)
                _check_index(entry, row)
                return entry
        except EnvelopeError as error:
            if not despite_damage:
                raise LedgerError(f"cannot add to session {session!r}: {error}") from None
            size, head = max(self._last(session), 1), ""  # links to nothing, so it never verifies
        try:
            draft = Entry(
                session=session,
                sequence=size + 1,
                previous=head,
                kind=kind,
                time=_stamp(datetime.now(UTC)),
                agent=agent,
                once=once,
                payload=msgspec.to_builtins(payload),
            )
            entry, end = links.sign(draft, signer)
        except (ValueError, TypeError, RecursionError, EnvelopeError) as error:
            raise UsageError(f"the payload of a {kind} is not a JSON object: {error}") from None
        self._db.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", *_row(entry))
        self._db.run("REPLACE INTO checkpoints VALUES (?, ?)", session, end.envelope)
        return entry

    def _end(self, session: str) -> tuple[int, str]:
        """The chain's size and head by its checkpoint, so that deleted entries leave a gap."""
        size, head = 0, ""
        for line in self._checkpoint(session):
            try:
                end = links.validate(line, self.keyring.verifiers(), Checkpoint)
            except EnvelopeError as error:
                raise EnvelopeError(f"its checkpoint does not count, as {error}") from None
            if end.session != session:
                raise EnvelopeError(f"its checkpoint is of session {end.session!r}")
            size, head = end.size, end.head
        if self._last(session) > size:
            raise EnvelopeError("it has entries that no checkpoint covers")
        return size, head

    def _last(self, session: str) -> int:
        query = "SELECT CAST(max(sequence) AS INTEGER) FROM entries WHERE session = ?"
        return self._db.run(query, session).fetchone()[0] or 0

    def _checkpoint(self, session: str) -> list[str]:
        query = "SELECT CAST(envelope AS TEXT) FROM checkpoints WHERE session = ?"
        return [line for (line,) in self._db.run(query, session)]


def check_name(what: str, name: str) -> None:
    """Raises UsageError unless the name can be stored and shown."""
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise UsageError(
            f"{name[:40]!r} is no {what} name: use 1 to {_LONGEST_NAME} printable characters"
        )


def check_session(session: str) -> None:
    """Raises UsageError unless `append` takes this session."""
    check_name("session", session)
    if session.startswith(OWN):
        raise UsageError(f"session names that begin with {OWN!r} are reserved")


def _row(entry: Entry) -> tuple[object, ...]:
    e = entry
    return e.session, e.sequence, e.kind, e.agent, e.time, e.once, e.envelope


def _check_index(entry: Entry, row: tuple[object, ...]) -> None:
    if row != _row(entry):
        raise EnvelopeError("its row in the database differs from what was signed")


def _names(listed: str | None) -> tuple[str, ...]:
    """From a list in hex, since a name may hold the comma that joins them."""
    names = (bytes.fromhex(name).decode(errors="replace") for name in (listed or "").split(","))
    return tuple(sorted(filter(None, names)))


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
