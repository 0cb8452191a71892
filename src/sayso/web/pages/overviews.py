"""What many runs add up to: charts, trust and chains."""

from fastapi import APIRouter, HTTPException, Request, Response
from msgspec.structs import replace

from sayso.audit import tabulate
from sayso.ledger import standings
from sayso.model.ledger import Entry
from sayso.reports.audit import html
from sayso.web.callers import Member, Reader, TheStore
from sayso.web.pages.errors import PageRoute
from sayso.web.pages.rendering import PAGE_SIZE, PageNumber, is_local, render

router = APIRouter(route_class=PageRoute)
_CHARTED = 500  # runs: each one's report is read


@router.get("/charts")
def charts(request: Request, caller: Member, store: TheStore) -> Response:
    found = store.page(viewer=caller.viewer, limit=_CHARTED)
    newest = {run.session: run for run in reversed(found.runs)}
    sessions = [
        # A pasted log has no date or id of its own.
        replace(session, id=run.session, started=session.started or run.created)
        for run in newest.values()
        if (report := store.report(run))
        for session in report.sessions
    ]
    drawn = html.charts(tabulate(sessions), ("client", "model", "week"))
    return render(request, "charts.html", "/charts", found=found, charts=drawn)


@router.get("/trust")
def trust(request: Request, _: Reader, store: TheStore) -> Response:
    records = {
        "From this server’s verdicts": store.standings(),
        "From this machine’s ledger": standings.trust() if is_local(request) else (),
    }
    return render(request, "trust.html", "/trust", records=records)


@router.get("/chains")
def chains(request: Request, _: Reader, store: TheStore, page: PageNumber = 1) -> Response:
    found, total = store.chains(limit=PAGE_SIZE, offset=(page - 1) * PAGE_SIZE)
    return render(request, "chains.html", "/chains", chains=found, total=total, page=page)


@router.get("/chain")
def chain(request: Request, _: Reader, store: TheStore, session: str) -> Response:
    entries: list[Entry] = []
    found = store.verify(session, entries.append)
    if found.status == "absent":
        raise HTTPException(404, found.reason)
    deleted = {entry.payload["run"] for entry in entries if entry.kind == "tombstone"}
    return render(request, "chain.html", "/chains", found=found, entries=entries, deleted=deleted)
