"""Filling the templates, inside a frame that offers only what the caller may use."""

import base64
import hashlib
from importlib.resources import files
from typing import Annotated, get_args

from fastapi import Query, Request
from fastapi.responses import HTMLResponse
from jinja2 import PackageLoader
from markupsafe import Markup

from sayso import __version__
from sayso.reports.heading import client_name
from sayso.reports.html.marks import SIGNS
from sayso.reports.html.page import environment
from sayso.runs.values import Outcome
from sayso.web.callers import caller_of, config_of
from sayso.web.pages.examples import is_made_up, title_of

PageNumber = Annotated[int, Query(ge=1, le=10**6)]
PAGE_SIZE = 24

# The report's environment escapes, and spells out control characters.
_TEMPLATES = environment().overlay(loader=PackageLoader("sayso.web.pages"))
_TEMPLATES.globals = {
    **_TEMPLATES.globals,
    "OUTCOMES": sorted(get_args(Outcome), key=list(SIGNS).index),
    "client_name": client_name,
    "is_made_up": is_made_up,
    "size": PAGE_SIZE,
    "title_of": title_of,
    "version": __version__,
}


def is_local(request: Request) -> bool:
    """Whether the caller may see this machine's own sessions and ledger."""
    return config_of(request).personal and caller_of(request).is_admin


def render(
    request: Request, name: str, section: str = "", status: int = 200, **values: object
) -> HTMLResponse:
    """`section` is the link that the frame marks as the current one."""
    caller = caller_of(request)
    links = (
        ("/", "Check", caller.may_submit),
        ("/runs", "Runs", caller.role is not None),
        ("/charts", "Charts", caller.role is not None),
        ("/trust", "Trust", caller.may_read),
        ("/chains", "Chains", caller.may_read),
    )
    text = _TEMPLATES.get_template(name).render(
        values,
        request=request,
        caller=caller,
        local=is_local(request),
        links=[(path, words) for path, words, allowed in links if allowed],
        section=section,
    )
    return HTMLResponse(text, status)


def render_alone(name: str, status: int, **values: object) -> HTMLResponse:
    """Without the frame or any further request. Its policy allows its one style, by the hash."""
    style = (files("sayso.web.pages") / "templates" / "alone.css").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    )
    text = _TEMPLATES.get_template(name).render(values, style=Markup(style))
    return HTMLResponse(text, status, {"Content-Security-Policy": policy})
