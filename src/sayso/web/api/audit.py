"""The server's chains."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from sayso.checking.verifying import report_of
from sayso.reports.verification import as_json
from sayso.web.api.description import bytes_of
from sayso.web.callers import Reader, TheStore

router = APIRouter(prefix="/audit", tags=["audit"])
SessionId = Annotated[str, Query(alias="sessionId", min_length=1, max_length=300)]


@router.get("/verify")
def verify(_: Reader, session: SessionId, store: TheStore) -> Response:
    """Walk a chain again. The reply is that of `sayso verify-evidence --json`."""
    found = report_of(store.verify(session), "server")
    return Response(as_json(found), media_type="application/json")


@router.get("/export", response_class=Response, responses=bytes_of("text/plain", "One a line."))
def export(_: Reader, session: SessionId, store: TheStore) -> Response:
    """A chain's signed entries and then its checkpoint. It is empty if there is no such chain."""
    return Response("".join(f"{line}\n" for line in store.export(session)), media_type="text/plain")
