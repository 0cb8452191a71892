import base64
import gzip
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from sayso.http import Client, HttpError, Limits
from sayso.model.errors import UsageError
from tests.loopback import answer, serving, silence

TOKEN = "dummy-token"


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def other(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    # The client's alone: a thread that an earlier test left behind may sleep too.
    clock = SimpleNamespace(sleep=taken.append, time=time.time)
    monkeypatch.setattr("sayso.http.client.time", clock)
    return taken


def get(server, target="/a", **limits):
    return Client(server.url, TOKEN, limits=Limits(**limits)).request("GET", target)


def redirect(to):
    return answer(status=302, headers={"Location": to})


def test_a_request_goes_under_the_base_with_its_headers(server):
    server.on("/v3/a", answer(b"hi", headers={"Link": "next"}))
    client = Client(f"{server.url}/v3/", f"{TOKEN}\n", headers={"Accept": "text/plain"})
    reply = client.request("GET", "/a")
    assert (reply.status, reply.body, reply.headers["link"]) == (200, b"hi", "next")
    sent = server.requests[0].headers
    assert (sent["Authorization"], sent["Accept"]) == (f"Bearer {TOKEN}", "text/plain")
    assert sent["User-Agent"] == "sayso"


def test_the_token_goes_to_its_own_origin_alone(server, other):
    server.on("/a", redirect("b"))
    server.on("/b", redirect(f"{other.url}/c"))
    other.on("/c", answer(b"log"))
    assert get(server).body == get(server, f"{other.url}/c").body == b"log"
    assert ["Authorization" in one.headers for one in server.requests] == [True, True]
    assert ["Authorization" in one.headers for one in other.requests] == [False, False]


def test_a_retry_asks_for_a_new_link_and_no_error_shows_one(server, other):
    server.on("/a", redirect(f"{other.url}/log?signature=private"))
    other.stop()
    with pytest.raises(HttpError, match="refused") as caught:
        get(server)
    assert "private" not in str(caught.value)
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("to", "problem"),
    [("/a", "more than 5 redirects"), ("file:///nothing", "not valid"), ("http://[", "not valid")],
)
def test_a_bad_redirect_is_an_error(server, to, problem):
    server.on("/a", redirect(to))
    with pytest.raises(HttpError, match=problem):
        get(server)


def test_https_never_leads_to_http(server):
    with pytest.raises(HttpError, match="plain http"):
        Client(server.url.replace("http", "https")).request("GET", f"{server.url}/a")
    assert server.requests == []


@pytest.mark.parametrize(
    ("status", "headers", "waited"),
    [
        (503, {}, [0.5, 1]),
        (429, {"Retry-After": "7"}, [7, 7]),
        (429, {"Retry-After": formatdate(0, usegmt=True)}, [0, 0]),
        (429, {"Retry-After": "soon"}, [0.5, 1]),
        (429, {"Retry-After": "3600"}, []),
        (403, {"Retry-After": "2"}, [2, 2]),
        (403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1"}, [0, 0]),
        (403, {}, []),
        (500, {}, []),
    ],
)
def test_retries_are_bounded_and_obey_the_server(server, pauses, status, headers, waited):
    server.on("/a", answer(status=status, headers=headers))
    assert get(server).status == status
    assert (pauses, len(server.requests)) == (waited, len(waited) + 1)


def test_a_dropped_connection_is_tried_again(server):
    server.on("/a", lambda _: None, answer(status=502), answer(b"at last"))
    assert get(server).body == b"at last"


def test_a_write_is_sent_once(server):
    server.on("/a", answer(status=503))
    assert Client(server.url).request("POST", "/a", body=b"{}").status == 503
    assert [one.body for one in server.requests] == [b"{}"]


def drip(handler):
    answer(headers={"Content-Length": 900})(handler)
    for _ in range(900):
        handler.wfile.write(b"x")
        threading.Event().wait(0.01)


GZIP = {"Content-Encoding": "gzip"}
FAULTS = {
    "too large": (answer(b"x" * 1001), {}, "larger than 1,000 bytes"),
    "too large once unpacked": (answer(gzip.compress(b"x" * 10**5), 200, GZIP), {}, "larger"),
    "not gzip": (answer(b"plain", 200, GZIP), {}, "decompressed"),
    "cut short": (answer(b"half", 200, {"Content-Length": 8}), {}, "cut short"),
    "not HTTP": (lambda handler: handler.wfile.write(f"{TOKEN}\r\n".encode()), {}, "not HTTP"),
    "silent": (silence, {"silence": 0.05}, "timed out"),
    "dripping": (drip, {"download": 0.05}, "took more than 0.05 s"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_an_unusable_reply_is_an_error_that_names_its_cause(server, name):
    reply, limits, problem = FAULTS[name]
    server.on("/a", reply)
    with pytest.raises(HttpError, match=problem) as caught:
        get(server, size=1000, **limits)
    assert TOKEN not in str(caught.value)


def test_a_failed_handshake_is_named(server):
    with pytest.raises(HttpError, match="TLS failed"):
        Client(server.url.replace("http", "https")).request("GET", "/a")


def test_proxy_variables_are_honoured(server, other, monkeypatch):
    server.on("/a", answer(b"direct"))
    other.on(f"{server.url}/a", answer(b"proxied"))
    monkeypatch.setenv("HTTP_PROXY", other.url.replace("//", "//me:p%40ss@"))
    assert get(server).body == b"proxied"
    login = other.requests[0].headers["Proxy-Authorization"]
    assert base64.b64decode(login.split()[1]) == b"me:p@ss"
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert get(server).body == b"direct"


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_bad_proxy_is_named_without_its_password(server, other, monkeypatch, scheme):
    other.stop()
    monkeypatch.setenv("ALL_PROXY", other.url.replace("http://", f"{scheme}://me:private@"))
    with pytest.raises(HttpError, match="the proxy") as caught:
        get(server)
    assert "private" not in str(caught.value)


@pytest.mark.parametrize(
    ("base", "token"),
    [
        ("127.0.0.1:1", None),
        ("http://", None),
        ("http://127.0.0.1:private", None),
        ("http://me:private@127.0.0.1", None),
        ("http://127.0.0.1/?key=private", None),
        ("http://127.0.0.1", "private\r\nHost: other"),
        ("http://127.0.0.1", "private…"),
    ],
)
def test_a_bad_address_or_token_is_refused_unquoted(base, token):
    with pytest.raises(UsageError) as caught:
        Client(base, token)
    assert "private" not in str(caught.value)


def test_urllib3_is_not_loaded_before_a_request():
    code = "import sys, sayso.http; sys.exit('urllib3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
