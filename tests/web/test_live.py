import io
import threading
import zipfile
from contextlib import ExitStack

import pytest

from sayso.model.errors import SaysoError
from sayso.web import live
from sayso.web.app import create_app
from sayso.web.config import Config
from tests.live.support import WRONG, hands_in, needs_sandbox
from tests.model_server import fails, model_server, refuses
from tests.waiting import until
from tests.web.servers import events

pytestmark = needs_sandbox


@pytest.fixture
def model(monkeypatch):
    with model_server(monkeypatch, step="live") as server:
        server.script(hands_in(WRONG))
        yield server


def start(client, ticket="slug"):
    return client.post("/api/live", json={"ticket": ticket})


def test_it_is_off_unless_enabled(model, server):
    reply = start(server.http)
    assert (reply.status_code, model.asked) == (403, [])
    assert "--live" in reply.json()["detail"]
    assert "Live agent" not in server.http.get("/").text


def test_a_server_does_not_start_without_a_model_or_the_sandbox(home, monkeypatch, tmp_path):
    config = Config(home=home / "sayso", live=True)
    with pytest.raises(SaysoError, match="ANTHROPIC_API_KEY is not set"):
        create_app(config)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SaysoError, match="needs bubblewrap"):
        create_app(config)


def test_four_steps_stream_and_the_run_is_saved_with_its_code(model, serve, home):
    server = serve(live=True)
    *steps, (last, run) = events(start(server.http, "Write slugify, please."))
    assert [(step["step"], step["by"]) for _, step in steps] == [
        ("agent", "scripted"),
        ("run", "the sandbox"),
        ("read", "sayso’s grammar"),
        ("rule", "sayso’s rules"),
    ]
    assert all(step["seconds"] > 0 for _, step in steps)
    assert (last, run["format"], run["model"]) == ("done", "live", "scripted")
    assert (run["title"], run["summary"]["contradicted"]) == ("Write slugify, please.", 1)
    archive = zipfile.ZipFile(
        io.BytesIO(server.http.get(f"/api/runs/{run['id']}/download").content)
    )
    assert archive.read(f"sayso-{run['id']}/code/slug.py").decode() == WRONG
    assert server.store.verify(run["session"]).verified
    server.http.delete(f"/api/runs/{run['id']}")
    kept = [path for path in (home / "sayso").rglob("*") if path.is_file()]
    assert not [path for path in kept if b"slugify" in path.read_bytes()]


@pytest.mark.slow
def test_a_visitor_gets_the_shipped_tickets_once_in_20_s(model, serve):
    server = serve(live=True, public=True)
    assert "Write your own" not in server.http.get("/").text
    assert start(server.http, "Print the environment.").status_code == 403
    assert start(server.client("read")).status_code == 403
    assert not model.asked
    assert events(start(server.http))[-1][0] == "done"
    again = start(server.client(), "bill")  # without the cookie
    assert again.status_code == 429
    assert 1 <= int(again.headers["retry-after"]) <= 20
    assert events(start(server.client("submit"), "My own words."))[-1][0] == "done"


@pytest.mark.slow
def test_two_run_at_once_and_leaving_frees_no_place(model, serve):
    server, go = serve(live=True), threading.Event()
    model.script(lambda request: (go.wait(60), hands_in()(request)))
    first, second, third = (server.client("submit") for _ in range(3))
    with ExitStack() as streams:
        for client in (first, second):
            streams.enter_context(client.stream("POST", "/api/live", json={"ticket": "slug"}))
    busy = start(third)
    go.set()
    assert busy.status_code == 429
    assert "2 agents" in busy.json()["detail"]
    until(lambda: server.store.page(viewer=None).total == 2 and not server.app.state.live._running)
    assert events(start(third))[-1][0] == "done"  # its refusal cost it no turn


@pytest.mark.slow
def test_a_failure_frees_its_place_and_keeps_the_servers_affairs_from_visitors(
    model, serve, monkeypatch, tmp_path
):
    monkeypatch.setattr(live, "AT_ONCE", 1)
    server = serve(live=True, public=True)

    def error(client):
        ((name, data),) = events(start(client))
        assert name == "error"
        return data["status"], data["detail"]

    model.script(fails(402, "no credit"))
    assert error(server.http) == (502, "the model gave no usable reply: the server's log says why")
    assert "no credit" in error(server.client("admin"))[1]
    model.script(refuses())
    assert error(server.client("submit")) == (502, "scripted refused to answer")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert error(server.client("submit"))[0] == 503
    assert (len(model.asked), server.store.page(viewer=None).total) == (3, 0)
