"""Asking an AgentLens server all that it knows about a session's chain."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from sayso.http import Client, HttpError, Reply
from sayso.model.errors import VerifyError
from sayso.model.verification import Break
from sayso.sources.agentlens import hashing

T = TypeVar("T")

_READINGS = 3  # of a session that grows meanwhile
_QUOTED = 300  # characters of a server's complaint
_ADVICE = {
    401: "Give a valid key in AGENTLENS_API_KEY or --agentlens-api-key.",
    403: "The key needs the `audit` scope, and the auditor, admin or owner role.",
    404: "Is this the address of an AgentLens server?",
    429: "Try again later.",
}


class Audit(Struct, frozen=True, rename="camel"):
    """The server's own opinion. It calls an absent session verified."""

    verified: bool
    total_events: int
    last_hash: str | None
    broken_chains: tuple[Break, ...]


class Evidence(Struct, frozen=True, kw_only=True):
    session: str
    audit: Audit
    events: tuple[object, ...] | None  # None if the session has no timeline
    received: int  # the session's own counter, which deleting an event leaves as it was


class _Timeline(Struct, frozen=True):
    events: tuple[object, ...]


class _Session(Struct, frozen=True, rename="camel"):
    event_count: int = 0


def fetch(client: Client, session: str) -> Evidence:
    """Raises VerifyError if the server cannot be asked, or its reply cannot be read."""
    name = quote(session, safe="")

    def ask_audit() -> Audit:
        return _read(client, _get(client, f"/api/audit/verify?sessionId={name}"), Audit)

    audit = ask_audit()
    # Read before the timeline, so that an event that arrives between them is not missed there.
    reply = _get(client, f"/api/sessions/{name}")
    received = 0 if reply.status == 404 else _read(client, reply, _Session).event_count
    for _ in range(_READINGS):
        reply = _get(client, f"/api/sessions/{name}/timeline")
        events = None
        if reply.status != 404:
            events = _read(client, reply, _Timeline, hashing.parse).events
        earlier = audit
        if len(events or ()) != audit.total_events:
            audit = ask_audit()  # the difference is innocent only if the audit has moved on too
        if audit == earlier:
            return Evidence(session=session, audit=audit, events=events, received=received)
    raise VerifyError(
        f"session {session} keeps changing on AgentLens. Try again when it has ended."
    )


def _get(client: Client, path: str) -> Reply:
    try:
        return client.request("GET", path, headers={"Accept": "application/json"})
    except HttpError as error:
        raise VerifyError(str(error)) from None


def _read(
    client: Client, reply: Reply, shape: type[T], parse: Callable[[bytes], object] = json.loads
) -> T:
    if reply.status != 200:
        said = client.hide(_complaint(reply))[:_QUOTED].rstrip(".")
        advice = _ADVICE.get(reply.status, "")
        raise VerifyError(f"AgentLens answered HTTP {reply.status}{said}. {advice}".rstrip())
    try:
        return msgspec.convert(parse(reply.body), shape)
    except msgspec.ValidationError as error:
        problem = f"has an unexpected shape: {error}"
    except RecursionError:
        problem = "is nested too deeply"
    except ValueError:
        problem = "is not JSON"
    raise VerifyError(f"the reply from {client.base} {problem}. {_ADVICE[404]}")


def _complaint(reply: Reply) -> str:
    with suppress(ValueError, RecursionError):
        match json.loads(reply.body):
            case {"error": str(error), "hint": str(more)} | {
                "error": str(error),
                "message": str(more),
            }:
                return f": {error}. {more}"
            case {"error": str(error)}:
                return f": {error}"
    return ""
