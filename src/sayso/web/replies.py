"""Replies that routes share. Every refusal is `{"detail": "one line that names the cause"}`."""

import logging

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from sayso.masking import Masker
from sayso.model.errors import LedgerError, RefusedError
from sayso.reports.plain import printable
from sayso.runs.values import BrokenChainError, StoreError
from sayso.web.pool import BusyError

_STATUSES = {RefusedError: 403, BrokenChainError: 409, BusyError: 429}
_log = logging.getLogger("sayso")


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def problem(error: Exception) -> tuple[int, str]:
    """The status and the words for a refusal or a SaysoError."""
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, StoreError | LedgerError):
        _log.error("%s", error)  # it may name hosts and paths, which are not for callers
        return 503, "the server cannot use its database or its key now: its log says why"
    words = str(error)
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        words = "; ".join(faults).replace("Value error, ", "")
        if isinstance(error.body, bytes):  # as `curl -d` sends it
            words = "the body must be JSON, sent with `Content-Type: application/json`"
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    return status, printable(Masker().cut(words[:1000])).encode(errors="replace").decode()


def explain(_request: Request, error: Exception) -> Response:
    status, detail = problem(error)
    return with_advice(reply({"detail": detail}, status), error)


def with_advice(response: Response, error: Exception) -> Response:
    """With the headers that tell a caller how or when to try again."""
    response.headers.update(getattr(error, "headers", None) or {})
    if response.status_code in (429, 503):
        response.headers.setdefault("Retry-After", "5")
    return response


def set_cookie(request: Request, response: Response, name: str, value: str, days: int) -> None:
    secure = request.scope["scheme"] == "https" or "https:" in request.headers.get("origin", "")
    response.set_cookie(name, value, days * 86400, httponly=True, samesite="lax", secure=secure)
