"""Asking a sayso server."""

import json
import os
from contextlib import suppress

from sayso.http.client import Client
from sayso.http.values import Limits, Reply

_QUOTED = 300  # characters


def team_client(server: str) -> Client:
    """The key comes from the environment alone: other users can see a command line."""
    # A server is silent while an upload waits its turn and is judged.
    return Client(server, os.environ.get("SAYSO_API_KEY"), limits=Limits(silence=600))


def complaint(client: Client, reply: Reply) -> str:
    """Why the server refused, in its words."""
    if reply.status == 401:
        return f"{client.base} needs a valid key in SAYSO_API_KEY"
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return client.hide(str(json.loads(reply.body)["detail"]))[:_QUOTED]
    return f"{client.base} answered with status {reply.status}"
