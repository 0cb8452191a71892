"""The gallery, and one run."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response

from sayso.reports import html
from sayso.runs import Filters
from sayso.runs.values import Outcome
from sayso.web.callers import NO_SUCH_RUN, Member, TheStore, VisibleRun
from sayso.web.pages.errors import PageRoute
from sayso.web.pages.log import rows_of
from sayso.web.pages.rendering import PAGE_SIZE, PageNumber, render

router = APIRouter(route_class=PageRoute)
_CHOICES: tuple[Literal["format", "project", "model", "agent"], ...] = (
    "format", "project", "model", "agent",
)  # fmt: skip


@router.get("/runs")
def gallery(
    request: Request,
    caller: Member,
    store: TheStore,
    page: PageNumber = 1,
    text: str = "",
    verdict: Outcome | Literal[""] = "",
) -> Response:
    chosen = {name: request.query_params.get(name, "") for name in _CHOICES}
    filters = Filters(text=text, verdict=verdict or None, published=None, **chosen)
    offset = (page - 1) * PAGE_SIZE
    return render(
        request,
        "gallery.html",
        "/runs",
        found=store.page(filters, viewer=caller.viewer, limit=PAGE_SIZE, offset=offset),
        choices={name: store.choices(name, viewer=caller.viewer) for name in _CHOICES},
        filters=filters,
        filtered=filters != Filters(),
        page=page,
    )


@router.get("/runs/{id}")
def one(request: Request, run: VisibleRun, caller: Member, store: TheStore) -> Response:
    if (report := store.report(run)) is None:
        raise HTTPException(404, NO_SUCH_RUN)
    return render(
        request,
        "run.html",
        "/runs",
        run=run,
        report=html.fragment(report),
        live=store.live(run),
        deletes=caller.may_delete(run, store),
    )


@router.get("/runs/{id}/log")
def log(request: Request, run: VisibleRun, store: TheStore) -> Response:
    """A part of the run's page, fetched when evidence is first opened."""
    files, report = store.files(run), store.report(run)
    if files is None or report is None:
        raise HTTPException(404, NO_SUCH_RUN)
    return render(request, "log.html", rows=list(rows_of(files.log, report)) if files.log else [])
