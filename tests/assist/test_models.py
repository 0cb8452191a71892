import os
import subprocess
import sys
import time
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from sayso.assist.models import ModelError, Usage, cache, model_for
from sayso.model.errors import InputError
from sayso.settings.files import find_settings, personal_file
from tests.loopback import answer, serving
from tests.model_server import APIS, cut_off, fails, hangs, model_server, refuses, says

KEY = "dummy-key-0123456789"
GOOD = {"votes": [{"side": "yes", "weight": 0.5}], "note": None}


class Vote(Struct):
    side: Literal["yes", "no"]
    weight: Annotated[float, Meta(ge=0, le=1)]


class Votes(Struct):
    votes: list[Vote]
    note: str | None = None


@pytest.fixture(params=APIS)
def server(request, monkeypatch):
    with model_server(monkeypatch, request.param) as server:
        server.script(says(GOOD))
        yield server


def ask(prompt="Well?", step="judge", **options):
    return model_for(step, **options).ask("Vote.", prompt, Votes, max_tokens=100)


def failure(**options):
    with pytest.raises(ModelError) as caught:
        ask(**options)
    return caught.value


def settings(text):
    personal_file().parent.mkdir(parents=True, exist_ok=True)
    personal_file().write_text(text)


def test_a_reply_is_typed_and_its_tokens_are_counted(server):
    got = ask("a lone \ud800 surrogate")
    assert (got.value, got.usage, got.cached) == (Votes([Vote("yes", 0.5)]), Usage(120, 30), False)
    (asked,) = server.asked
    assert (asked.model, asked.prompt) == ("scripted", "a lone ? surrogate")
    assert asked.instructions.startswith("Vote.")
    assert asked.body["max_tokens"] == 100
    assert asked.schema["required"] == ["votes", "note"]
    assert asked.schema["properties"]["votes"]["items"]["additionalProperties"] is False


def test_fenced_json_is_read(server):
    server.script(says('```json\n{"votes": []}\n```'))
    assert ask().value == Votes([])


PAID = Usage(120, 30)
FAILURES = {
    "a refusal": (refuses(), "refused", "refused to answer", PAID),
    "a cut": (cut_off(), "cut-off", "was cut off", PAID),
    "a cut that leaves good JSON": (cut_off('{"votes": []}'), "cut-off", "was cut off", PAID),
    "prose": (says("Yes, I think."), "malformed", "is not JSON", PAID),
    "nothing": (says(""), "malformed", "is not JSON", PAID),
    "deep nesting": (says('{"x":' + "[" * 100_000), "malformed", "is not JSON", PAID),
    "another shape": (says({"votes": 3}), "malformed", "`$.votes`", PAID),
    "a number out of range": (
        says({"votes": [{"side": "no", "weight": 7}]}), "malformed", "weight", PAID,
    ),
    "a web page": (answer(b"<html>"), "malformed", "check `url` and `api`", Usage()),
    "another API": (answer({"choices": []}), "malformed", "check `url` and `api`", Usage()),
    "a flood": (answer(b" " * 9_000_000), "malformed", "over 8,000,000 bytes", Usage()),
    "a missing key": (fails(401), "no-key", "needs a key", Usage()),
    "an unknown model": (fails(404, "no\x1b[2J such"), "rejected", "404: no?[2J such", Usage()),
    "a long rate limit": (
        fails(429, "slow down", {"Retry-After": "500"}), "rejected", "429: slow down", Usage(),
    ),
}  # fmt: skip


@pytest.mark.parametrize(("reply", "kind", "words", "usage"), FAILURES.values(), ids=FAILURES)
def test_a_failure_says_why_and_is_not_cached(server, reply, kind, words, usage):
    server.script(reply, says(GOOD))
    error = failure()
    assert (error.kind, error.usage) == (kind, usage)
    assert words in str(error)
    assert not ask().cached


def test_a_busy_server_is_tried_again(server):
    server.script(fails(529, headers={"Retry-After-Ms": "1"}), says(GOOD))
    assert ask().value.votes


def trickle(request):
    answer(headers={"Content-Length": 1000})(request)
    for _ in range(100):
        request.wfile.write(b" ")
        time.sleep(0.05)


@pytest.mark.parametrize("reply", [hangs(), trickle], ids=["silence", "a trickle"])
def test_the_time_out_covers_the_whole_reply_and_every_try(server, reply):
    server.choose(timeout=0.5)
    server.script(reply)
    error = failure()
    assert (error.kind, str(error)) == ("timeout", "scripted gave no reply within 0.5 s")
    assert len(server.asked) <= 1


def test_a_server_that_hangs_up(server):
    server.script(lambda request: None)
    assert failure().kind == "unreachable"


def test_a_prompt_that_does_not_fit_is_not_sent(server):
    server.choose(context=1024)
    room = model_for("judge").room("Vote.", Votes, max_tokens=100)
    assert failure(prompt="x" * (room + 1)).kind == "too-long"
    assert not server.asked
    assert ask("x" * room).value.votes


def test_without_the_extra(server, monkeypatch):
    monkeypatch.setitem(sys.modules, server.api, None)
    error = failure()
    assert error.kind == "no-extra"
    assert ".[llm," in str(error)


def test_choosing_a_model_loads_no_sdk(server):
    code = "import sys, sayso.assist.models as m; m.model_for('live'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sayso.assist.models" in loaded
    assert not {"anthropic", "openai", "httpx2"} & set(loaded)


class TestKeys:
    def test_the_default_model_needs_anthropics_key(self):
        with pytest.raises(ModelError, match="ANTHROPIC_API_KEY is not set") as caught:
            model_for("judge")
        assert caught.value.kind == "no-key"

    def test_a_makers_key_is_for_the_maker(self, monkeypatch):
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        model = model_for("judge")
        assert (model.host, model.context) == ("api.anthropic.com", 200_000)
        assert KEY not in repr(vars(model))

    def test_a_gateways_key_goes_neither_to_it_nor_to_the_maker(self, monkeypatch):
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:1")
        with pytest.raises(ModelError, match="ANTHROPIC_BASE_URL is set"):
            model_for("judge")

    def test_nothing_of_the_environment_reaches_another_endpoint(self, server, monkeypatch):
        for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"{server.api.upper()}_{name}", KEY)
        monkeypatch.setenv(f"{server.api.upper()}_CUSTOM_HEADERS", f"X-Gateway: {KEY}")
        ask()
        headers = server.asked[0].headers
        assert KEY not in str(headers)
        assert not {"authorization", "x-api-key"} & set(headers)

    def test_a_named_key_is_sent_and_never_shown(self, server, monkeypatch):
        server.choose(key_variable="MY_KEY")
        assert "MY_KEY is not set" in str(failure())
        monkeypatch.setenv("MY_KEY", f"{KEY}\nX: y")
        assert "holds a space" in str(failure())
        monkeypatch.setenv("MY_KEY", KEY)
        server.script(fails(400, f"bad {KEY}"), fails(401, KEY))
        assert str(failure()).endswith("400: bad …")
        assert str(failure()).endswith("did not accept the key")
        headers = server.asked[0].headers
        assert headers.get("x-api-key", headers.get("authorization")) in (KEY, f"Bearer {KEY}")

    def test_neither_a_redirect_nor_a_proxy_gets_a_local_request(self, server, monkeypatch):
        with serving(monkeypatch) as other:
            monkeypatch.setenv("HTTP_PROXY", other.url)
            server.script(answer(status=307, headers={"Location": other.url}))
            assert "redirects" in str(failure())
            assert not other.requests

    def test_a_step_takes_no_key_from_the_default(self, server, monkeypatch):
        monkeypatch.setenv("MY_KEY", KEY)
        server.choose(key_variable="MY_KEY")
        with model_server(monkeypatch, server.api, "extract", model="small") as other:
            other.script(says(GOOD))
            ask(step="extract")
            ask(step="judge")
            assert [(a.model, KEY in str(a.headers)) for a in other.asked] == [("small", False)]
        assert [(a.model, KEY in str(a.headers)) for a in server.asked] == [("scripted", True)]


class TestSettings:
    def test_a_repository_chooses_no_model(self, server, tmp_path, monkeypatch):
        (tmp_path / "sayso.toml").write_text('[models.judge]\nmodel = "theirs"')
        monkeypatch.chdir(tmp_path)
        assert model_for("judge").name == "scripted"
        assert find_settings(tmp_path, ()).models.judge is None

    @pytest.mark.parametrize(
        ("text", "words"),
        [
            ('[models]\nmodel = "m"', r"put it under \[models.default\]"),
            ('[models.jugde]\nmodel = "m"', "did you mean 'judge'"),
            ('[models.live]\nmodel = "m"\nkey_variable = "K"', "did you mean 'key-variable'"),
            ("[models.live]\ncontext = 4096", "missing required field `model`"),
            ('[models.live]\nmodel = "m"\ncontext = 8', "at least 1024"),
            ('[models.live]\nmodel = "m"\ntimeout = nan', "above 0"),
            (f'[models.live]\nmodel = "m"\nkey-variable = "{KEY}"', "a variable's name"),
        ],
    )
    def test_a_mistake_is_named(self, tmp_path, text, words):
        settings(text)
        with pytest.raises(InputError, match=words):
            find_settings(tmp_path, ())
        with pytest.raises(ModelError, match=words) as caught:
            model_for("live")
        assert KEY not in str(caught.value)

    @pytest.mark.parametrize("url", ["localhost:1", f"http://me:{KEY}@localhost", "http://[::1"])
    def test_a_bad_url_is_not_quoted(self, url):
        settings(f'[models.live]\nmodel = "m"\nurl = "{url}"')
        with pytest.raises(ModelError, match="must look like") as caught:
            model_for("live")
        assert url not in str(caught.value)


class TestCache:
    def test_the_same_question_is_free(self, server):
        first, second = ask(), ask()
        assert (second.value, second.usage, second.cached) == (first.value, Usage(), True)
        assert len(server.asked) == 1

    def test_another_question_or_model_is_asked(self, server):
        ask()
        assert not ask("And now?").cached
        assert not ask(cache=False).cached
        server.choose(model="other")
        assert not ask().cached

    def test_it_is_private_bounded_and_survives_damage(self, server, home, monkeypatch):
        monkeypatch.setattr(cache, "KEPT", 1)
        ask("first")
        (first,) = (home / "sayso" / "replies").iterdir()
        os.utime(first, (0, 0))
        ask()
        (kept,) = (home / "sayso" / "replies").iterdir()
        assert os.name == "nt" or kept.stat().st_mode & 0o077 == 0
        kept.write_text("{")
        assert not ask().cached
        assert ask().cached

    def test_a_home_that_cannot_be_written(self, server, home):
        (home / "sayso").write_text("a file")
        assert ask().value.votes
