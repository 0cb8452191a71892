"""A real HTTP server on loopback that answers from a table."""

import json
import os
import select
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.waiting import PATIENCE


def answer(body=b"", status=200, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def write(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(data)

    return write


def silence(handler):
    """No answer, until the client hangs up."""
    select.select([handler.connection], [], [], PATIENCE)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        answers = self.server.routes.get(self.path, [answer(status=404)])
        with suppress(OSError):  # the client may have hung up, as it should
            (answers.pop(0) if len(answers) > 1 else answers[0])(self)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = {}
        self.requests = []

    def on(self, path, *answers):
        """Give these answers in turn, and the last one from then on."""
        self.routes[path] = list(answers)

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def serving(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    server = Server()
    threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
    try:
        yield server
    finally:
        server.stop()
