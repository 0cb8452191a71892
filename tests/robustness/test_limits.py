"""Past a limit, the refusal names it."""

import gzip
import os
import sys

import pytest
from msgspec.structs import replace

import sayso
from sayso.model.errors import InputError
from sayso.readers import lines, opening
from sayso.settings.limits import LIMITS
from tests.robustness.evidence import CHECKS, TEXTS, checked, sample, verdicts


def refusal(report):
    assert report.sessions == ()
    return report.errors[0].reason


@pytest.mark.parametrize("message", [None, CHECKS])
def test_a_log_is_measured_before_it_is_read(tmp_path, message):
    log = tmp_path / "sparse.jsonl"
    log.touch()
    os.truncate(log, LIMITS.log + 1)
    assert refusal(sayso.check(log, message=message)) == "the log is over the limit of 4 GB"


def test_a_compressed_log_counts_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "LIMITS", replace(LIMITS, log=10**6))
    report = checked(gzip.compress(b"\n" * (10**6 + 1)), tmp_path)
    assert refusal(report) == "the log is over the limit of 1 MB"


def test_a_pipe_is_counted_as_it_is_read(monkeypatch):
    monkeypatch.setattr(lines, "LIMITS", replace(LIMITS, log=1000))
    reading, writing = os.pipe()
    os.write(writing, b"\n" * 1001)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        assert refusal(sayso.check("-")).startswith("the log is over the limit")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["claude-code", "gitlab-ci"])
def test_a_line(tmp_path, kind):
    text, message, _ = sample(kind, tmp_path)
    report = checked(text.partition("\n")[0] + "\n" + "x" * (LIMITS.line + 1), tmp_path, message)
    assert refusal(report) == "line 2 is over the limit of 64 MB"


def test_a_message_counts_unpacked(tmp_path):
    message = tmp_path / "message.md.gz"
    message.write_bytes(gzip.compress(b"x" * (LIMITS.message + 1)))
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        checked(TEXTS["terminal"], tmp_path, message)


def test_nesting(tmp_path):
    assert "the limit is about" in refusal(checked("[" * 100_000, tmp_path))
    text, _, expected = sample("claude-code", tmp_path)
    for depth, warned in ((500, False), (100_000, True)):
        deep = f'"input": {{"deep": {"[" * depth}{"]" * depth}, '
        report = checked(text.replace('"input": {', deep, 1), tmp_path)
        assert any("nested too deeply" in w for w in report.sessions[0].warnings) is warned
        assert warned or verdicts(report) == expected
