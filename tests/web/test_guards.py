import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.routing import iter_route_contexts

from sayso.chain.keys import PrivateKey
from sayso.model.errors import UsageError
from sayso.runs import Store
from sayso.web import pages
from sayso.web.app import create_app
from sayso.web.config import Config
from sayso.web.serving import serve as start
from tests.waiting import until
from tests.web.servers import FAILING

ANYONE = {None, "visitor", "submit", "read", "admin"}
MEMBERS, SUBMITTERS, READERS = ANYONE - {None}, {"visitor", "submit", "admin"}, {"read", "admin"}
SIGNER = PrivateKey(bytes(32)).public
# Each route, who may use it on a run of someone else's, and a body.
ROUTES = {
    "GET /healthz": (ANYONE, None),
    "GET /openapi.json": (ANYONE, None),
    "POST /api/sign-in": (ANYONE, {}),
    "POST /api/sign-out": (ANYONE, None),
    "POST /api/check": (SUBMITTERS, FAILING),
    "POST /api/run": (SUBMITTERS, FAILING),
    "POST /api/runs": (SUBMITTERS, FAILING),
    "POST /api/live": (set(), {"ticket": "slug"}),  # nobody, without --live
    "POST /mcp": (SUBMITTERS, {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
    "GET /api/runs": (MEMBERS, None),
    "GET /api/runs/{id}": (READERS, None),
    "GET /api/runs/{id}/report": (READERS, None),
    "GET /api/runs/{id}/download": (READERS, None),
    "GET /api/audit/verify": (READERS, None),
    "GET /api/audit/export": (READERS, None),
    "PUT /api/runs/{id}/published": ({"admin"}, None),
    "DELETE /api/runs/{id}/published": ({"admin"}, None),
    "DELETE /api/runs/{id}": ({"admin"}, None),
    "GET /api/signers": ({"admin"}, None),
    "POST /api/signers": ({"admin"}, {"key": str(SIGNER)}),
    "DELETE /api/signers/{id}": ({"admin"}, None),
}


@pytest.mark.parametrize("public", [False, True])
def test_every_route_with_no_key_and_with_each_role(serve, public):
    server = serve(public=public)
    paths = server.http.get("/openapi.json").json()["paths"]
    described = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert described | {"GET /openapi.json", "POST /mcp"} == set(ROUTES)
    run = server.save(server.client("submit"), **FAILING, name="private.log")
    key = server.key("read")
    for role in ("visitor" if public else None, "submit", "read", "admin"):
        client = server.client(None if role == "visitor" else role)
        for route, (allowed, body) in ROUTES.items():
            method, path = route.split()
            path = path.format(id=SIGNER.id if "signers" in path else run["id"])
            reply = client.request(
                method,
                path,
                params={"sessionId": run["session"]},
                json={"key": key} if path == "/api/sign-in" else body,
            )
            assert reply.is_success == (role in allowed), (role, route, reply.text)
            assert reply.is_success or reply.status_code in (401, 403, 404), (role, route)
            assert role in READERS or "private.log" not in reply.text


def test_no_page_shows_a_run_to_those_who_may_not_read_it(serve):
    server = serve()
    run = server.save(server.client("submit"), message="Zebra tests pass.", log=FAILING["log"])
    paths = [route.path for route in iter_route_contexts(pages.router.routes)]
    for role in (None, "submit"):
        client = server.client(role)
        for path in paths:
            for name in (run["id"], run["session"]):
                reply = client.get(re.sub(r"\{.*?\}", name, path), params={"session": name})
                assert reply.status_code < 500 and "Zebra" not in reply.text, (role, path)


def test_visitors_see_their_own_runs_and_the_published_ones(serve):
    server = serve(public=True)
    ada, eve, admin = server.client(), server.client(), server.client("admin")
    run = server.save(ada)
    link = f"/api/runs/{run['id']}"
    assert [client.get("/api/runs").json()["total"] for client in (ada, eve)] == [1, 0]
    admin.put(f"{link}/published")
    assert (eve.get(link).status_code, eve.delete(link).status_code) == (200, 401)
    assert ada.delete(link).status_code == 204
    for sent in ({"pull_request": "a/b#1"}, {"export": "x"}, FAILING | {"agent": "bot"}):
        assert eve.post("/api/runs", json=sent).status_code == 401
    assert admin.post("/api/runs", json={"session": "x"}).status_code == 403


def test_a_sign_in_ends_with_signing_out_or_revoking(server):
    http, key = server.http, server.key("read")
    assert http.post("/api/sign-in", json={"key": "wrong"}).status_code == 401
    cookie = http.post("/api/sign-in", json={"key": key}).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and key not in cookie
    assert http.get("/api/runs").status_code == 200
    http.post("/api/sign-out")
    assert http.get("/api/runs", headers={"Cookie": cookie.partition(";")[0]}).status_code == 401
    http.post("/api/sign-in", json={"key": key})
    server.store.access.revoke_key(server.store.access.all_keys()[0].id)
    assert http.get("/api/runs").status_code == 401  # nor does the last key's end open the server


@pytest.mark.parametrize("options", [{"host": "0.0.0.0"}, {"allowed_hosts": ("sayso.example",)}])
def test_it_does_not_start_beyond_loopback_without_a_key(home, monkeypatch, options):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it bound a port"))
    with pytest.raises(UsageError, match="needs a key"):
        start(Config(home=home, **options), 0, print)
    create_app(Config(home=home, public=True, **options)).state.store.close()
    assert not Config(home=home, **options).personal
    assert not Config(home=home, database="postgresql://x").personal


def test_foreign_hosts_and_origins_and_the_limits(serve, home):
    store = Store(home / "sayso")
    store.access.create_key("first", "admin")
    store.close()
    server = serve(allowed_hosts=("sayso.example",), max_size=10**6, rate=3)
    http = server.client("admin")
    for name, value, status in [
        ("Host", "evil.example", 400),
        ("Host", "localhost.evil.example", 400),
        ("Host", "evil.example@localhost", 400),
        ("Host", "[", 400),
        ("Host", "SAYSO.example:443", 200),
        ("Host", "[::1]:80", 200),
        ("Origin", "https://evil.example", 403),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "null", 403),
        ("Origin", server.url, 200),
        ("Origin", "https://sayso.example", 200),
    ]:
        reply = http.get("/api/runs", headers={name: value})
        assert reply.status_code == status, value
        assert "default-src 'none'" in reply.headers["content-security-policy"]

    large, headers = b" " * (10**6 + 1), {"Content-Type": "application/json"}
    for path, body in (("/api/check", large), ("/api/run", iter([large])), ("/mcp", iter([large]))):
        reply = http.post(path, content=body, headers=headers)
        assert reply.status_code == 413, path
    reply = http.post("/api/check", json=FAILING)
    assert (reply.status_code, "limit of 3" in reply.text) == (429, True)
    assert 0 < int(reply.headers["retry-after"]) <= 60
    assert server.client("admin").post("/api/sign-out").is_success


@pytest.mark.slow
def test_a_long_check_stalls_nothing_and_is_stopped(serve):
    server = serve(timeout=10, workers=2, waiting=0)
    long = {"message": "All 3 tests pass. " * 50_000, "log": FAILING["log"] * 200_000}
    places = server.app.state.pool._places
    with ThreadPoolExecutor() as threads:
        # Both workers start now, and not while the long check's time runs.
        list(threads.map(lambda _: server.http.post("/api/check", json=FAILING), range(2)))
        slow = threads.submit(server.http.post, "/api/check", json=long)
        until(lambda: places._value == 1)
        assert server.http.post("/api/check", json=FAILING).is_success and not slow.done()
        second = threads.submit(server.http.post, "/api/check", json=long)
        until(lambda: places._value == 0)
        assert server.http.post("/api/check", json=FAILING).status_code == 429
        waits = []
        while not second.done():
            waits.append(server.http.get("/healthz").elapsed.total_seconds())
            time.sleep(0.05)
    assert max(waits) < 1
    assert "longer than the limit of 10 s" in slow.result().json()["detail"]
    assert server.http.post("/api/check", json=FAILING).is_success


def test_a_browser_is_refused_with_a_page_and_a_program_with_json(server):
    headers = {"Host": "elsewhere.example", "Accept": "text/html,*/*"}
    page, api = (server.http.get(path, headers=headers) for path in ("/runs", "/api/runs"))
    assert (page.status_code, page.headers["content-type"]) == (400, "text/html; charset=utf-8")
    assert "This server has another name" in page.text
    assert page.headers["x-content-type-options"] == "nosniff"
    assert "another name" in api.json()["detail"]
