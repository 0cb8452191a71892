"""The same verdicts, however the evidence was saved."""

import gzip
import io
import json
import re
import sys

import pytest
from xopen import xopen

import sayso
from sayso.readers import FORMATS
from tests.robustness.evidence import CHECKS, KINDS, RUN, TEXTS, checked, sample, verdicts, work


def zstd(text):
    packed = io.BytesIO()
    with xopen(packed, "wb", format="zst", threads=0) as file:
        file.write(text.encode())
    return packed.getvalue()


FORMS = {
    "a BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "zstd": zstd,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n", 1) + "\n\n",
    "padded lines": lambda text: text.replace("\n", "  \n"),
    "no last line end": str.rstrip,
    "a warning above": lambda text: "(node:7) Warning: the cache is old\n" + text,
    "a progress bar above": lambda text: "Fetching  10%\rFetching 100%\n" + text,
    "a lone surrogate": lambda text: text.replace("shop", "shop\ud83d").replace("items", "\udc00"),
    "colours": lambda text: re.sub(r"(?m)^(.+)$", "\x1b[1;32m\\1\x1b[0m", text),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_form_of_every_kind(tmp_path, kind):
    text, message, expected = sample(kind, tmp_path)
    for name, form in FORMS.items():
        report = checked(form(text), tmp_path, message)
        assert verdicts(report) == expected, name
        assert (report.sessions[0].format, report.sessions[0].warnings) == (kind, ()), name


@pytest.mark.parametrize("kind", KINDS)
def test_standard_input(tmp_path, monkeypatch, kind):
    text, message, expected = sample(kind, tmp_path)
    for name in ("UTF-16", "gzip", "zstd"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FORMS[name](text))))
        assert verdicts(sayso.check("-", message=message)) == expected
        assert not sys.stdin.closed


@pytest.mark.parametrize("indent", [None, 2])
def test_rows_in_one_array(tmp_path, indent):
    report = checked(json.dumps(work().say(CHECKS).rows(), indent=indent), tmp_path)
    assert (verdicts(report), report.sessions[0].warnings) == (["backed", "contradicted"], ())


@pytest.mark.parametrize("format", FORMATS)
def test_a_terminals_marks_in_an_output(tmp_path, format):
    drawn = "\x1b]0;pytest\x07 33%\r 66%\r\x1b[2K" + RUN.replace("3 p", "\x1b[32m3\x1b(B\x1b[m p")
    log = work("\ud83d" + drawn.replace("\n", "\r\n")).say(CHECKS).save(tmp_path, format)
    assert verdicts(sayso.check(log)) == ["backed", "contradicted"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_line_after_the_closing_message_changes_no_verdict(tmp_path, format):
    text, _, expected = sample(format, tmp_path)
    report = checked(text[:-3] if text.startswith("{\n") else text + '{"type": "sy', tmp_path)
    assert verdicts(report) == expected
    assert len(report.sessions[0].warnings) == 1


@pytest.mark.parametrize("kind", ["terminal", "github-actions", "gitlab-ci"])
def test_a_corrupt_line_and_a_cut_last_line_in_a_plain_log(tmp_path, kind):
    text = TEXTS[kind].replace("collected", "\0\0\x01\ufffd")[:-4]
    report = checked(text, tmp_path, CHECKS)
    assert verdicts(report) == ["backed", "contradicted"]
    assert "holds binary data" in report.sessions[0].warnings[0]
    lost = checked(TEXTS[kind].replace("3 passed", "\0\0"), tmp_path, "All 3 tests pass.")
    assert verdicts(lost)[0] in ("backed", "unclear")
