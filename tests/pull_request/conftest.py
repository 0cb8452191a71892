import json
import time
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from sayso.cli import cli
from tests.github import DESCRIPTION, URL, faking


@pytest.fixture
def github(monkeypatch):
    with faking(monkeypatch, described=DESCRIPTION.exists()) as fake:
        yield fake


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Each pause, in seconds. None takes any time."""
    asked = []
    clock = SimpleNamespace(sleep=asked.append, monotonic=lambda: sum(asked), time=time.time)
    monkeypatch.setattr("sayso.http.client.time", clock)
    monkeypatch.setattr("sayso.sources.github.jobs.time", clock)
    return asked


@pytest.fixture
def pr(github):
    def run(*words, name=URL):
        words = ["pr", *filter(None, [name]), *map(str, words)]
        return CliRunner().invoke(cli, words, catch_exceptions=False)

    return run


@pytest.fixture
def judged(github, pr):
    """What the JSON report says of a description."""

    def run(body, *words):
        github.body = body
        result = pr("--json", *words)
        assert result.exit_code == 0, result.stderr
        (session,) = json.loads(result.stdout)["sessions"]
        (message,) = session["messages"]
        verdicts = [finding["verdict"] for finding in message["findings"]]
        return SimpleNamespace(**message, verdicts=verdicts, warnings=session["warnings"])

    return run
