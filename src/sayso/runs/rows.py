"""Runs to rows and back, and filters to conditions."""

import secrets
from datetime import date
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, RowMapping, or_

from sayso.model.judged import Files, Judged, Live
from sayso.runs.tables import OUTCOMES, runs
from sayso.runs.values import Filters, Run, now, storable


def new_run(judged: Judged, submitter: str, *, own_chain: bool) -> Run:
    (session,) = judged.report.sessions
    id, created = secrets.token_hex(10), now()
    is_named = session.id == storable(session.id) and not session.id.startswith("sayso:")
    opening = judged.files.message[:1000].decode(errors="ignore").strip().partition("\n")[0]
    try:
        started = date.fromisoformat(session.started[:10]).isoformat()
    except ValueError:
        started = created[:10]
    return Run(
        id=id,
        created=created,
        session=(session.id if is_named and not own_chain else "") or f"run-{id}",
        title=storable(session.title or opening, 200),
        name=storable(judged.name),
        format=storable(session.format),
        project=storable(session.project),
        model=storable(session.model),
        agent=judged.agent,
        started=started,
        submitter=submitter,
        published=False,
        summary=judged.report.summary,
    )


def row_of(run: Run) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(run)
    counts = fields.pop("summary")
    return fields | {name: counts[name] for name in OUTCOMES}


def run_of(row: RowMapping) -> Run:
    fields = fields_of(row)
    return msgspec.convert(fields | {"summary": fields}, Run)


def row_of_files(files: Files) -> dict[str, bytes]:
    live = msgspec.json.encode(files.live) if files.live else b""
    return msgspec.structs.asdict(files) | {"live": live}


def files_of(row: RowMapping) -> Files:
    return msgspec.convert(fields_of(row) | {"live": live_of(row["live"])}, Files)


def live_of(stored: bytes | None) -> Live | None:
    return msgspec.json.decode(stored, type=Live) if stored else None


def fields_of(row: RowMapping) -> dict[str, Any]:
    """msgspec takes no subclass of `str` as a name."""
    return {str(name): value for name, value in row.items()}


def visible(viewer: str | None) -> list[ColumnElement[bool]]:
    return [] if viewer is None else [or_(runs.c.owner == viewer, runs.c.published)]


def matching(filters: Filters) -> list[ColumnElement[bool]]:
    exact = ("format", "project", "model", "agent", "session")
    found = [runs.c[name] == storable(value) for name in exact if (value := getattr(filters, name))]
    if text := storable(filters.text):
        columns = (runs.c.title, runs.c.name, runs.c.project, runs.c.session)
        found.append(or_(*(column.icontains(text, autoescape=True) for column in columns)))
    if filters.verdict:
        found.append(runs.c[filters.verdict] > 0)
    if filters.published is not None:
        found.append(runs.c.published == filters.published)
    return found
