"""Listening on a port."""

import socket
from collections.abc import Callable

import uvicorn

from sayso.model.errors import UsageError
from sayso.web.app import create_app
from sayso.web.config import Config


def serve(config: Config, port: int, announce: Callable[[str], object]) -> None:
    """Serve until stopped. `announce` gets the address once the port takes connections."""
    app = create_app(config)  # first, so that a server that must not start never binds
    is_six = ":" in config.host
    try:
        family = socket.AF_INET6 if is_six else socket.AF_INET
        listener = socket.create_server((config.host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise UsageError(f"cannot listen on {config.host} port {port}: {cause}") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        announce(
            f"http://{f'[{config.host}]' if is_six else config.host}:{listener.getsockname()[1]}"
        )
        options = uvicorn.Config(
            app, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=10
        )
        uvicorn.Server(options).run([listener])
