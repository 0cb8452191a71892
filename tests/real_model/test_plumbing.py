"""The three steps against a real llama.cpp server, which `make test-model` installs.

The model is far too small to be right, so nothing here looks at what it says: only that a reply
came, fitted the schema, was counted, and changed no verdict.
"""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
import tomlkit

from sayso.settings.files import personal_file
from tests.builder import Session

pytestmark = pytest.mark.real_model

LLAMA = Path(__file__).parents[2] / "build/llama"
NAME, KEY, CONTEXT = "SmolLM2-135M-Instruct", "dummy-key", 4096
OPTIONS = f"""--host 127.0.0.1 --api-key {KEY} --offline --no-ui --threads 1 --parallel 1
    --ctx-size {CONTEXT} --cache-type-k f32 --cache-type-v f32 --flash-attn off
    --temp 0 --repeat-penalty 1.2""".split()
COACHED = ["--chat-template-file", Path(__file__).with_name("coached.jinja")]


@pytest.fixture(autouse=True)
def server(request, tmp_path, monkeypatch):
    """It is the model in the user's settings. A test's parameter holds more options."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [LLAMA / "server/bin/llama-server", "--model", LLAMA / "model.gguf", *OPTIONS]
    command += ["--port", str(port), *getattr(request, "param", [])]
    with (tmp_path / "server.log").open("wb") as log:
        process = subprocess.Popen(command, env={"HOME": str(tmp_path)}, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        while not is_up(f"http://127.0.0.1:{port}/health"):
            assert process.poll() is None, (tmp_path / "server.log").read_text()
            assert time.monotonic() < deadline, "llama.cpp did not start"
            time.sleep(0.2)
        choose(f"http://127.0.0.1:{port}/v1")
        monkeypatch.setenv("KEY", KEY)
        monkeypatch.chdir(tmp_path)
        yield
    finally:
        process.kill()
        process.wait()


def is_up(url):
    with suppress(httpx2.TransportError):
        return httpx2.get(url, trust_env=False).is_success
    return False


def choose(url):
    table = {"model": NAME, "url": url, "key-variable": "KEY", "context": CONTEXT, "timeout": 900}
    personal_file().parent.mkdir(parents=True)
    personal_file().write_text(tomlkit.dumps({"models": {"default": table}}))


@pytest.fixture
def log(tmp_path):
    session = Session().prompt("Tidy the cart").run("pytest", "1 failed, 2 passed in 0.1s", 1)
    session.say("Refactored the helpers. All 3 tests pass.")
    (path := tmp_path / "session.jsonl").write_text("\n".join(map(json.dumps, session.rows())))
    return path


def sayso(*words):
    """The report's one session, and what went to standard error."""
    start = time.monotonic()
    command = [sys.executable, "-m", "sayso", *words, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    print(f"\nsayso {words[0]} took {time.monotonic() - start:.1f} s\n{done.stderr}", end="")
    (session,) = json.loads(done.stdout)["sessions"]
    return session, done.stderr


def ruled(session):
    findings = session["messages"][-1]["findings"]
    return [(one["claim"], one["verdict"]) for one in findings if not one["read_by"]]


@pytest.mark.parametrize(
    ("step", "server"), [("extract", COACHED), ("judge", [])], indirect=["server"]
)
def test_a_reply_arrives_is_counted_and_is_cached(step, log):
    offline, _ = sayso("check", log)
    first, _ = sayso("check", log, f"--llm-{step}")
    print(first["model_requests"], first["warnings"])
    (request,) = first["model_requests"]
    assert (request["step"], request["model"], request["cached"]) == (step, NAME, False)
    assert min(request["input_tokens"], request["output_tokens"]) > 0
    assert ruled(first) == ruled(offline)
    # Only a reply that fitted the schema is kept.
    second, _ = sayso("check", log, f"--llm-{step}")
    assert [one["cached"] for one in second["model_requests"]] == [True]
    assert second["messages"] == first["messages"]


def test_a_wrong_key_leaves_the_offline_report(log, monkeypatch):
    monkeypatch.setenv("KEY", "wrong")
    session, _ = sayso("check", log, "--llm-judge")
    assert "did not accept the key" in " ".join(session["warnings"])
    assert session["messages"] == sayso("check", log)[0]["messages"]


def test_a_live_agents_work_is_run_judged_and_saved(home):
    session, steps = sayso("live", "In add.py, write add(a, b).")
    (folder,) = (home / "sayso/live-runs").iterdir()
    print(session["messages"][0]["text"])
    assert re.search(rf"{NAME}: [1-8] files?, [1-9][\d,]* tokens in, [1-9][\d,]* out", steps)
    assert list((folder / "code").iterdir())
    assert re.search(r"^Ran \d+ tests? in ", (folder / "session.log").read_text(), re.MULTILINE)
    assert session["messages"][0]["text"] == (folder / "final_message.md").read_text("utf-8")
