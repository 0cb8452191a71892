"""Real servers on loopback. `tests/web/servers.py` has what a wider-scoped fixture needs."""

from contextlib import ExitStack

import pytest

from tests.web.servers import running


@pytest.fixture
def serve(home):
    """Starts a server in this test's home: `serve(public=True)`, with any fields of `Config`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(running(home / "sayso", **options))


@pytest.fixture
def server(serve):
    """A server of one's own: no keys, SQLite."""
    return serve()
