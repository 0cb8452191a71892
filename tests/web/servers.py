"""The real app behind the real uvicorn, in a thread, with its real worker processes."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx2
import uvicorn

from sayso.web.app import create_app
from sayso.web.config import Config
from tests.waiting import until

FAILING = {"message": "All 3 tests pass.", "log": "$ pytest\n=== 1 failed, 2 passed in 0.1s ===\n"}


class Server:
    """`url`, `store`, and `http`: a client without a key."""

    def __init__(self, app, url, stack):
        self.app, self.url, self.store, self._stack = app, url, app.state.store, stack
        self.http = self.client()

    def key(self, role, name=None):
        """A new API key. From then on the server asks everyone for one."""
        return self.store.access.create_key(name or role, role)[1]

    def client(self, role=None):
        headers = {"Authorization": f"Bearer {self.key(role)}"} if role else {}
        options = {"headers": headers, "trust_env": False, "verify": False, "timeout": 60}
        return self._stack.enter_context(httpx2.Client(base_url=self.url, **options))

    def save(self, client=None, **sent):
        """Submit, by default a false claim, and give the run."""
        reply = (client or self.http).post("/api/runs", json=sent or FAILING)
        assert reply.is_success, reply.text
        return reply.json()


@contextmanager
def running(home, **options):
    """Workers inherit the environment, so set it first: a temporary HOME, any GITHUB_API_URL."""
    app = create_app(Config(home=home, **{"rate": 100_000, **options}))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        stack.callback(thread.join, 30)
        stack.callback(setattr, server, "should_exit", True)
        until(lambda: server.started or not thread.is_alive())
        assert server.started
        yield Server(app, f"http://127.0.0.1:{listener.getsockname()[1]}", stack)


def events(reply):
    """The name and the data of each server-sent event."""
    blocks = (block.split("\n") for block in reply.text.strip().split("\n\n"))
    return [(name[7:], json.loads(data[6:])) for name, data in blocks]
