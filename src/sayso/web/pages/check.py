"""The check page, and the tour that starts on it."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import PureWindowsPath

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from sayso.live import SHIPPED
from sayso.masking import Masker
from sayso.sources.sessions import first_prompt, stored_sessions
from sayso.sources.stores import StoredSession
from sayso.web.callers import Member, Submitter, TheConfig
from sayso.web.pages.errors import PageRoute
from sayso.web.pages.examples import EXAMPLES
from sayso.web.pages.rendering import is_local, render

router = APIRouter(route_class=PageRoute)
_SESSIONS = 50
_SEARCHED = 20_000  # characters of a prompt, for secrets, before it is cut


@router.get("/")
def start(request: Request, caller: Member, config: TheConfig) -> Response:
    return check(request, caller, config) if caller.may_submit else RedirectResponse("/runs", 303)


@router.get("/demo")
def check(request: Request, _: Submitter, config: TheConfig) -> Response:
    return render(
        request,
        "check.html",
        "/",
        examples=EXAMPLES,
        max_size=config.max_size,
        tickets=list(SHIPPED.values()) if config.live else [],
    )


@router.get("/sessions")
def sessions(request: Request, _: Member) -> Response:
    """A part of the check page. It is fetched on demand, because looking takes time."""
    if not is_local(request):
        raise HTTPException(403, "this server does not offer its machine's sessions")
    rows = [_row(session) for session in islice(stored_sessions(), _SESSIONS)]
    return render(request, "sessions.html", sessions=rows)


def _row(session: StoredSession) -> dict[str, str]:
    mask, time = Masker().cut, ""
    with suppress(ValueError, OverflowError, OSError):
        time = datetime.fromtimestamp(session.modified, UTC).isoformat()
    return {
        "id": session.id,
        "client": session.client,
        "project": mask(PureWindowsPath(session.cwd).name),  # it knows both separators
        "prompt": mask(first_prompt(session)[:_SEARCHED]),
        "time": time,
    }
