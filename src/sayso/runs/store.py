"""Saving runs, finding them again, and deleting them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from sayso.chain.envelope import compact
from sayso.ledger.keyring import Keyring
from sayso.model.judged import REPORT, Files, Judged, Live
from sayso.model.ledger import Entry, Standing, Verification
from sayso.model.report import Report, Summary
from sayso.runs import chains, folder, rows, trust
from sayso.runs.access import Access
from sayso.runs.database import Database
from sayso.runs.tables import OUTCOMES, checkpoints, files, runs
from sayso.runs.values import (
    BrokenChainError,
    Chain,
    Filters,
    Page,
    Run,
    Tally,
    now,
    storable,
)

_ALL = Filters()


class Store:
    """Any number of threads and processes may share one database. Methods block.

    A `viewer` sees only its own runs and the published ones; None sees all. Methods raise
    StoreError where the database fails.
    """

    def __init__(self, home: Path, url: str | None = None) -> None:
        """`home` holds the signing key and, without PostgreSQL's `url`, the SQLite file."""
        self._database = Database(url, home / "runs.db")
        self.keyring = Keyring(home)
        self.access = Access(self._database)

    def close(self) -> None:
        self._database.close()

    def save(
        self, judged: Judged, *, owner: str = "", submitter: str = "", own_chain: bool = False
    ) -> tuple[Run, bool]:
        """The run, durable, and whether it is new: the same again from one owner is not.

        `own_chain` keeps a stranger out of the chain of the session that the log names.
        Raises BrokenChainError.
        """
        digests = folder.digests(judged.files)
        fingerprint = hashlib.sha256(compact([owner, judged.agent, digests]).encode()).hexdigest()
        run = rows.new_run(judged, submitter, own_chain=own_chain)
        summary = msgspec.to_builtins(run.summary)
        payload = {"run": run.id, "files": digests, "summary": summary, "by": submitter}
        with self._database.transaction(write=True) as db:
            known = db.execute(select(runs).filter_by(fingerprint=fingerprint)).mappings().first()
            if known:
                return rows.run_of(known), False
            db.execute(
                insert(runs).values(**rows.row_of(run), fingerprint=fingerprint, owner=owner)
            )
            db.execute(insert(files).values(run=run.id, **rows.row_of_files(judged.files)))
            chains.append(db, self.keyring, run.session, "run", payload, agent=run.agent)
            if run.agent:
                trust.record_turns(db, self.keyring, run, judged.report)
        return run, True

    def get(self, id: str, *, viewer: str | None) -> Run | None:
        query = select(runs).where(runs.c.id == storable(id), *rows.visible(viewer))
        with self._database.transaction() as db:
            row = db.execute(query).mappings().first()
        return rows.run_of(row) if row else None

    def owns(self, owner: str, run: Run) -> bool:
        with self._database.transaction() as db:
            return bool(db.scalar(select(runs.c.id).filter_by(id=run.id, owner=owner)))

    def report(self, run: Run) -> Report | None:
        """None if the run has just been deleted. So it is with `files` and `download`."""
        with self._database.transaction() as db:
            data = db.scalar(select(files.c.report).filter_by(run=run.id))
        return None if data is None else msgspec.json.decode(data, type=Report)

    def files(self, run: Run) -> Files | None:
        with self._database.transaction() as db:
            row = db.execute(select(files).filter_by(run=run.id)).mappings().first()
        return rows.files_of(row) if row else None

    def live(self, run: Run) -> Live | None:
        """The ticket, code and steps, if it is a live agent's run."""
        with self._database.transaction() as db:
            return rows.live_of(db.scalar(select(files.c.live).filter_by(run=run.id)))

    def download(self, run: Run) -> bytes | None:
        """A zip file of one folder."""
        found = self.files(run)
        return folder.zipped(f"sayso-{run.id}", found) if found else None

    def page(
        self, filters: Filters = _ALL, *, viewer: str | None, limit: int = 20, offset: int = 0
    ) -> Page:
        wanted = [*rows.visible(viewer), *rows.matching(filters)]
        newest = select(runs).where(*wanted).order_by(runs.c.created.desc(), runs.c.id)
        with self._database.transaction() as db:
            total = db.scalar(select(func.count()).select_from(runs).where(*wanted)) or 0
            found = db.execute(newest.limit(limit).offset(min(offset, total))).mappings()
            return Page(runs=tuple(map(rows.run_of, found)), total=total)

    def choices(
        self, field: Literal["format", "project", "model", "agent"], *, viewer: str | None
    ) -> list[str]:
        """The values that a filter can take."""
        query = select(runs.c[field]).where(runs.c[field] != "", *rows.visible(viewer)).distinct()
        with self._database.transaction() as db:
            return sorted(db.scalars(query))

    def tallies(
        self,
        by: Literal["format", "project", "model", "agent", "week"],
        filters: Filters = _ALL,
        *,
        viewer: str | None,
    ) -> list[Tally]:
        """In order of name; a week is named by its Monday. A session's newest run alone counts."""
        column = runs.c.started if by == "week" else runs.c[by]
        query = select(runs.c.session, column, *runs.c[OUTCOMES]).order_by(runs.c.created)
        with self._database.transaction() as db:
            found = db.execute(query.where(*rows.visible(viewer), *rows.matching(filters)))
            newest = {session: rest for session, *rest in found}
        sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for name, *counts in newest.values():
            counted = dict(zip(OUTCOMES, counts, strict=True))
            sums[_monday(name) if by == "week" else name].update(counted, sessions=1)
        return [
            Tally(name=name, sessions=counted.pop("sessions"), summary=Summary(**counted))
            for name, counted in sorted(sums.items())
        ]

    def publish(self, run: Run, published: bool = True) -> None:
        with self._database.transaction(write=True) as db:
            db.execute(update(runs).filter_by(id=run.id).values(published=published))

    def delete(self, run: Run, *, by: str = "", reason: str = "request") -> None:
        """Its row and files go, and its chain gets a tombstone."""
        with self._database.transaction(write=True) as db:
            if db.execute(delete(runs).filter_by(id=run.id)).rowcount:
                db.execute(delete(files).filter_by(run=run.id))
                note = {"run": run.id, "by": by, "reason": reason}
                # Damage must not make a run impossible to delete. It stays evident.
                with suppress(BrokenChainError):
                    chains.append(db, self.keyring, run.session, "tombstone", note)
        self._database.erase_deleted()

    def expire(self, days: float) -> int:
        """Delete the runs that are older, and count them."""
        with self._database.transaction() as db:
            found = db.execute(select(runs).where(runs.c.created < now(-days))).mappings()
            old = [rows.run_of(row) for row in found]
        for run in old:
            self.delete(run, reason="retention")
        return len(old)

    def chains(self, *, limit: int = 20, offset: int = 0) -> tuple[list[Chain], int]:
        """The chains that were last added to, each verified now, and how many there are in all."""
        newest = select(checkpoints.c.session, checkpoints.c.time).order_by(
            checkpoints.c.time.desc()
        )
        with self._database.transaction() as db:
            total = db.scalar(select(func.count()).select_from(checkpoints)) or 0
            found = db.execute(newest.limit(limit).offset(min(offset, total))).all()
        listed = [Chain(session=s, time=time, verification=self.verify(s)) for s, time in found]
        return listed, total

    def verify(self, session: str, each: Callable[[Entry], object] | None = None) -> Verification:
        """Walk the chain, and hold the stored reports to it. `each` is handed every sound entry."""
        session = storable(session, 300)
        entries: list[Entry] = []
        with self._database.transaction() as db:
            found = chains.verify(db, self.keyring, session, entries.append)
            fault = _unlike(db, session, entries) if found.status != "broken" else ""
        if each:
            for entry in entries:
                each(entry)
        if fault:
            return msgspec.structs.replace(found, status="broken", reason=fault, checkpoint="")
        return found

    def export(self, session: str) -> list[str]:
        with self._database.transaction() as db:
            return chains.lines(db, storable(session, 300))

    def standings(self) -> list[Standing]:
        """The trust of each agent that a run has named."""
        with self._database.transaction() as db:
            return trust.standings(db, self.keyring)


def _unlike(db: Connection, session: str, entries: list[Entry]) -> str:
    """How the session's stored runs differ from what its chain says."""
    gone = {entry.payload["run"] for entry in entries if entry.kind == "tombstone"}
    signed = {e.payload["run"]: e.payload for e in entries if e.kind == "run"}
    stored = select(runs.c.id, files.c.report, *runs.c[OUTCOMES]).filter_by(session=session)
    for id, report, *counts in db.execute(stored.join(files, files.c.run == runs.c.id)).all():
        said = signed.pop(id, None)
        if said is None:
            return f"run {id} is not in the chain"
        digest = hashlib.sha256(report).hexdigest()
        if (digest, counts) != (
            said["files"][REPORT],
            [*map(said["summary"].get, OUTCOMES)],
        ):
            return f"the report of run {id} was altered"
    return next((f"run {id} is gone, without a tombstone" for id in signed if id not in gone), "")


def _monday(day: str) -> str:
    started = date.fromisoformat(day)
    return (started - timedelta(started.weekday())).isoformat()
