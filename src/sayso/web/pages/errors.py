"""Refusals as pages, and the way to sign in."""

from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from starlette.convertors import PathConvertor, register_url_convertor

from sayso.model.errors import SaysoError
from sayso.web.pages.rendering import render, render_alone
from sayso.web.replies import problem, with_advice

_TITLES = {403: "Not for this key", 404: "Nothing here", 422: "This address is not valid"}


class PageRoute(APIRoute):
    """Refuses what the API refuses, in words for a person."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def explained(request: Request) -> Response:
            try:
                return await handle(request)
            except (HTTPException, RequestValidationError, SaysoError) as error:
                status, reason = problem(error)
                bad_input = isinstance(error, RequestValidationError | HTTPException)
            if status == 401:
                here = f"{request.url.path}?{request.url.query}".removesuffix("?")
                return RedirectResponse(f"/sign-in?{urlencode({'next': here})}", 303)
            title = (bad_input and _TITLES.get(status)) or "This page cannot be shown"
            reason = _sentence(reason)
            return render(request, "error.html", status=status, title=title, reason=reason)

        return explained


def wants_page(request: Request) -> bool:
    """Whether a person is navigating. A script's `fetch` does not ask for HTML."""
    for_programs = request.scope["path"].startswith(("/api/", "/mcp"))
    return "text/html" in request.headers.get("accept", "") and not for_programs


def turned_away(_request: Request, error: Exception) -> Response:
    """A guard's refusal. The page stands alone, as the guard would refuse its stylesheet too."""
    status, reason = problem(error)
    page = render_alone("refused.html", status, reason=_sentence(reason))
    return with_advice(page, error)


def _sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:]}."


class _PagePath(PathConvertor):
    regex = "(?!api/|mcp).*"  # programs get their own 404 and 405


register_url_convertor("page", _PagePath())
router = APIRouter(route_class=PageRoute)


@router.get("/sign-in")
def sign_in(request: Request) -> Response:
    return render(request, "sign_in.html", "/sign-in")


@router.get("/{path:page}")
def unknown(path: str) -> Response:
    raise HTTPException(404, "there is no page at this address")
