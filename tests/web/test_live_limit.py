"""The daily limit on what visitors spend of the server's model key."""

import time

import pytest
from click.testing import CliRunner

from sayso.cli import cli
from sayso.web import live, serving
from tests.live.support import hands_in, needs_sandbox
from tests.model_server import fails, model_server
from tests.web.servers import events


@pytest.fixture
def model(monkeypatch):
    with model_server(monkeypatch, step="live") as server:
        server.script(hands_in())
        yield server


def start(client, address="192.0.2.1"):
    """The address is only named, as a proxy on loopback would name it."""
    return client.post("/api/live", json={"ticket": "slug"}, headers={"X-Forwarded-For": address})


@pytest.mark.slow
@needs_sandbox
def test_visitors_share_one_limit_and_keys_stand_outside_it(model, serve):
    server = serve(live=True, public=True, live_per_day=2)
    assert events(start(server.client("submit")))[-1][0] == "done"
    assert events(start(server.client()))[-1][0] == "done"
    assert "every 20 s" in start(server.client()).json()["detail"]  # which uses up nothing
    model.script(fails(402, "no credit"))
    assert events(start(server.client(), "192.0.2.2"))[-1][0] == "error"

    refused = start(server.client(), "192.0.2.3")
    assert (refused.status_code, len(model.asked)) == (429, 3)
    assert refused.json()["detail"].endswith("live runs: try again in 24 hours")
    assert 86_000 < int(refused.headers["retry-after"]) <= 86_400
    assert start(server.client("submit")).status_code == 200


@pytest.mark.slow
@needs_sandbox
def test_waiting_as_told_is_enough(model, serve, monkeypatch):
    monkeypatch.setattr(live, "DAY", 3)
    server = serve(live=True, public=True, live_per_day=1)
    with server.http.stream("POST", "/api/live", json={"ticket": "slug"}):
        refused = start(server.http)
    assert refused.status_code == 429
    time.sleep(int(refused.headers["retry-after"]))
    assert start(server.http).status_code == 200


@pytest.mark.parametrize(("words", "expected"), [([], 50), (["--live-per-day", "7"], 7)])
def test_the_option_reaches_the_server(words, expected, monkeypatch):
    configs = []
    monkeypatch.setattr(serving, "serve", lambda config, *_: configs.append(config))
    assert CliRunner().invoke(cli, ["serve", *words]).exit_code == 0
    assert configs[0].live_per_day == expected
