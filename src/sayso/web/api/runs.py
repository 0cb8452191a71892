"""Saved runs."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from sayso.model.report import Report
from sayso.runs import Filters, Page, Run
from sayso.runs.values import Outcome
from sayso.web.api.description import bytes_of, json_of
from sayso.web.callers import NO_SUCH_RUN, Admin, Member, TheStore, VisibleRun, refusal
from sayso.web.replies import reply

router = APIRouter(prefix="/runs", tags=["runs"])


@router.get("", responses={200: json_of(Page, "Newest first.")})
def list_runs(
    caller: Member,
    store: TheStore,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    offset: Annotated[int, Query(ge=0)] = 0,
    text: Annotated[str, Query(description="In the title, name, project or session.")] = "",
    verdict: Outcome | None = None,
    format: str = "",
    project: str = "",
    model: str = "",
    agent: str = "",
    session: str = "",
    published: bool | None = None,
) -> Response:
    """The runs that the caller may see."""
    filters = Filters(
        text=text,
        verdict=verdict,
        format=format,
        project=project,
        model=model,
        agent=agent,
        session=session,
        published=published,
    )
    return reply(store.page(filters, viewer=caller.viewer, limit=limit, offset=offset))


@router.get("/{id}", responses={200: json_of(Run, "The run.")})
def get_run(run: VisibleRun) -> Response:
    return reply(run)


@router.get("/{id}/report", responses={200: json_of(Report, "Its report.")})
def get_report(run: VisibleRun, store: TheStore) -> Response:
    if (report := store.report(run)) is None:
        raise HTTPException(404, NO_SUCH_RUN)
    return reply(report)


@router.get(
    "/{id}/download", response_class=Response, responses=bytes_of("application/zip", "Zip.")
)
def download(run: VisibleRun, store: TheStore) -> Response:
    """A folder of `final_message.md`, `session.log` and `report.json`."""
    if (data := store.download(run)) is None:
        raise HTTPException(404, NO_SUCH_RUN)
    headers = {"Content-Disposition": f'attachment; filename="sayso-{run.id}.zip"'}
    return Response(data, media_type="application/zip", headers=headers)


@router.delete("/{id}", status_code=204)
def delete(run: VisibleRun, caller: Member, store: TheStore) -> None:
    """Delete it, leaving a tombstone in its chain."""
    if not caller.may_delete(run, store):
        raise refusal(caller, "admin")
    store.delete(run, by=caller.name)


@router.put("/{id}/published", status_code=204)
def publish(_: Admin, run: VisibleRun, store: TheStore) -> None:
    """Show it, with its log, to every caller. With `--public`, that is everyone."""
    store.publish(run)


@router.delete("/{id}/published", status_code=204)
def unpublish(_: Admin, run: VisibleRun, store: TheStore) -> None:
    store.publish(run, False)
