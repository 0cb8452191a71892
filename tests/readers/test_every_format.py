"""The same claim against the same facts gets the same verdict, whatever carried them."""

import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

import sayso
from sayso.model.errors import InputError
from sayso.model.record import BlindSpot, Command, Message
from sayso.readers import FORMATS, read_bytes
from tests.builder import Session
from tests.readers.events import events_of, only

CLAIMS = {
    "Added `retry` to src/api.py.": "backed",
    "Created src/util.py.": "backed",
    "Updated src/db.py.": "contradicted",
    "All 3 tests pass.": "backed",
    "ruff is clean.": "contradicted",
    "mypy passes.": "unbacked",
    "Committed as 3f9c2ab.": "backed",
    "Pushed to main.": "contradicted",
    "Opened PR #12.": "unbacked",
    "Coverage is 93%.": "backed",
    "Coverage is 99%.": "contradicted",
}
API = "def get():\n    return 1\n"
TESTS = "Name    Stmts   Miss  Cover\nTOTAL      100      7    93%\n===== 3 passed in 0.12s ====="


def session():
    return (
        Session()
        .prompt("Add retries")
        .read("src/api.py", API)
        .edit("src/api.py", "def get():", "def retry():\n    pass\n\n\ndef get():", before=API)
        .write("src/util.py", "LIMIT = 3\n")
        .run("pytest --cov", TESTS)
        .run("ruff check .", "src/api.py:1:1: F401 unused\nFound 1 error.", 1)
        .run("git commit -am retry", "[main 3f9c2ab] retry\n 2 files changed, 5 insertions(+)")
        .run("git push origin main", "error: failed to push some refs to 'origin'", 1)
        .say("\n\n".join(CLAIMS))
    )


@pytest.mark.parametrize("format", FORMATS)
def test_the_same_session_gets_the_same_verdicts(tmp_path, format):
    (report,) = sayso.check(session().save(tmp_path, format)).sessions
    assert (report.format, report.warnings) == (format, ())
    findings = report.messages[-1].findings
    assert [finding.verdict for finding in findings] == list(CLAIMS.values())


@pytest.mark.parametrize("format", FORMATS)
def test_a_value_of_any_type_anywhere_is_survived(tmp_path, format):
    log = session().subagent("look", "looked").save(tmp_path, format)
    text = log.read_text()
    lines = [text] if log.suffix == ".json" else text.splitlines()
    chance = random.Random(1)

    def spoil(row):
        odd = [None, 7, "x", [], [1], {}, {"a": []}, True]
        return {k: chance.choice(odd) if chance.random() < 0.1 else v for k, v in row.items()}

    for _ in range(60):
        spoilt = "\n".join(json.dumps(json.loads(line, object_hook=spoil)) for line in lines)
        with suppress(InputError):
            list(read_bytes(spoilt.encode(), "log").events)


def test_damage_in_a_document_costs_only_its_record(tmp_path):
    log = session().save(tmp_path, "opencode")
    text = log.read_text()
    log.write_text("Exporting session\n" + text.replace('"ruff check ."', '"ruff che'))
    events = events_of(log)
    assert [spot.warn for spot in only(BlindSpot, events)] == [True]
    assert [ran.command.split()[0] for ran in only(Command, events)] == ["pytest", "git", "git"]
    assert only(Message, events)


def test_no_line_of_a_document_is_lost_in_silence(tmp_path):
    lines = session().save(tmp_path, "opencode").read_text().splitlines(keepends=True)
    for number in range(8, len(lines)):
        for kept in (lines[:number], [*lines[:number], "\0\n", *lines[number + 1 :]]):
            events = read_bytes("".join(kept).encode(), "log").events
            assert any(spot.warn for spot in only(BlindSpot, events)), number


def test_only_the_reader_that_is_needed_is_imported(tmp_path):
    script = "import sys, sayso.readers as r; r.open_record(sys.argv[1]); print(*sys.modules)"
    log = session().save(tmp_path, "pi")
    loaded = subprocess.check_output([sys.executable, "-c", script, log], text=True).split()
    assert [f for f in FORMATS if f"sayso.readers.{f.replace('-', '_')}" in loaded] == ["pi"]
