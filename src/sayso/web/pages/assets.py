"""Styles, scripts and the icon. They need no key, as the sign-in page uses them."""

from importlib.resources import files

from fastapi import APIRouter, HTTPException, Response

from sayso.reports import html
from sayso.reports.audit import html as audit

router = APIRouter()
# Stated here, because Windows's own table may call JavaScript plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_FILES = {"report.css": html.stylesheet() + audit.stylesheet()} | {
    file.name: file.read_text("utf-8")
    for file in files("sayso.web.pages").joinpath("static").iterdir()
    if file.name.endswith(tuple(_TYPES))
}


@router.get("/static/{name}")
async def asset(name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404, "there is no such file")
    return Response(_FILES[name], media_type=_TYPES[name.rpartition(".")[2]])
