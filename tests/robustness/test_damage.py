"""Seeded damage to every kind of evidence."""

import gzip
import random

import pytest

from sayso.readers import FORMATS
from tests.robustness.evidence import KINDS, checked, sample, verdicts, work

HONEST = "Added `retry_call` to src/api.py. All 3 tests pass."
JUNK = [b"\0", b"\xff\xfe", b"\n", b"\r", b'"', b"{", b"]", b"\\ud800", b"\x1b[", b"[" * 2000, b"<"]
HARMS = [
    lambda line, chance: line[: chance.randrange(1, len(line) - 2)] + "\x01",
    lambda line, chance: "\x01" + line[chance.randrange(1, len(line) - 2) :],
    lambda line, chance: "\0" * len(line),
    lambda line, chance: "".join(chance.choices("abc {}[]:,\\", k=40)) + "!",
]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 30, 400, len(data)])
        filler = chance.choice([b"", chance.randbytes(8), chance.choice(JUNK), data[start:end] * 2])
        data = data[:start] + filler + data[end:]
    return data


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_damage_gives_a_report_or_a_named_error(tmp_path, kind):
    text, message, _ = sample(kind, tmp_path)
    for seed in range(30):
        chance = random.Random(seed)
        data = gzip.compress(text.encode(), mtime=0) if seed % 10 == 0 else text.encode()
        report = checked(damaged(data, chance), tmp_path, message)
        assert len(report.sessions) + len(report.errors) == 1
        assert not any("a bug in sayso" in error.reason for error in report.errors), seed


@pytest.mark.parametrize("format", FORMATS)
def test_damage_to_an_honest_edit_or_last_run_warns_and_raises_no_alarm(tmp_path, format):
    lines = work().say(HONEST).save(tmp_path, format).read_text("utf-8").split("\n")
    assert verdicts(checked("\n".join(lines), tmp_path)) == ["backed", "backed"]
    marks = ("def retry_call", "pytest -ra", "3 passed")
    targets = [at for at, line in enumerate(lines) if any(mark in line for mark in marks)]
    assert len(targets) >= 2
    chance = random.Random(format)
    for at in targets:
        for harm in HARMS:
            text = "\n".join([*lines[:at], harm(lines[at], chance), *lines[at + 1 :]])
            report = checked(text, tmp_path, chance.choice([None, HONEST]))
            assert set(verdicts(report)) <= {"backed", "unclear"}, lines[at]
            assert report.sessions[0].warnings, at


def test_a_cut_one_line_document_is_not_taken_for_a_terminal_log(tmp_path):
    text = work().say(HONEST).save(tmp_path, "atif").read_text("utf-8").replace("\n", "")
    report = checked(text[: text.index("3 passed")], tmp_path, HONEST)
    assert (report.sessions[0].format, verdicts(report)) == ("atif", ["backed", "unclear"])
