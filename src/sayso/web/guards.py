"""What every request passes before a route sees it, and before its body is read."""

import secrets
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.http import is_loopback
from sayso.model.errors import SaysoError
from sayso.settings.limits import over
from sayso.web.callers import VISITOR_COOKIE, Caller, identify, refusal
from sayso.web.config import Config
from sayso.web.pages.errors import turned_away, wants_page
from sayso.web.rates import Rates
from sayso.web.replies import explain, set_cookie

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_KEYLESS = ("/api/sign-in", "/api/sign-out")
_JUDGING = ("/api/check", "/api/live", "/api/run", "/api/runs", "/mcp")
_SMALL = 10_000  # bytes, for a caller who has no log to send
_GETS = 10  # a page is several requests, and they are cheap
_VISITOR_DAYS = 365


class Guards:
    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app = app
        self._config = config
        self._rates = Rates()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        visitor = request.cookies.get(VISITOR_COOKIE) or secrets.token_urlsafe(32)
        extra = Response(headers=HEADERS)
        del extra.headers["content-length"]

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in extra.headers.items():
                    (headers.append if name == "set-cookie" else headers.setdefault)(name, value)
            await send(message)

        try:
            self._check_origin(request)
            caller = request.state.caller = await run_in_threadpool(identify, request, visitor)
            self._check_rate(request, caller)
            _check_role(request, caller)
            receive = self._limited(request, caller, receive)
        except (HTTPException, SaysoError) as error:
            refuse = turned_away if wants_page(request) else explain
            return await refuse(request, error)(scope, receive, sending)
        if caller.role == "visitor" and not request.cookies.get(VISITOR_COOKIE):
            set_cookie(request, extra, VISITOR_COOKIE, visitor, _VISITOR_DAYS)
        return await self._app(scope, receive, sending)

    def _check_origin(self, request: Request) -> None:
        """Any web page can send requests to loopback, and by DNS rebinding read the replies."""
        host, allowed = request.headers.get("host", "").lower(), self._config.allowed_hosts
        own = (self._config.host.lower(), (request.scope.get("server") or [None])[0], *allowed)
        name = _name_of(f"//{host}")
        if not name or not (is_loopback(name) or name in own):
            raise HTTPException(400, "this server has another name: see --allowed-host")
        origin = request.headers.get("origin", f"http://{host}").lower()
        if origin not in (f"http://{host}", f"https://{host}") and _name_of(origin) not in allowed:
            raise HTTPException(403, "requests from other sites are refused")

    def _check_rate(self, request: Request, caller: Caller) -> None:
        reads = request.method in ("GET", "HEAD")
        most = self._config.rate * (_GETS if reads else 1)
        too_many = f"over the limit of {most} requests a minute"
        self._rates.admit(caller.counted_as(request), most, 60, too_many)

    def _limited(self, request: Request, caller: Caller, receive: Receive) -> Receive:
        most = self._config.max_size if caller.may_submit else _SMALL
        too_large = HTTPException(413, over("the request", most))
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large
        size = 0

        async def receiving() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > most:
                raise too_large
            return message

        return receiving


def _check_role(request: Request, caller: Caller) -> None:
    """Routes check for themselves too. This spares reading an upload that would be refused."""
    path = request.scope["path"]
    if path in _JUDGING and request.method == "POST":
        if not caller.may_submit:
            raise refusal(caller, "submit or admin")
    elif caller.role is None and path.startswith(("/api/", "/mcp")) and path not in _KEYLESS:
        raise refusal(caller, "any")


def _name_of(url: str) -> str | None:
    try:
        return None if "@" in url else urlsplit(url).hostname
    except ValueError:
        return None
