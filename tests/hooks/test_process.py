"""The hook as clients start it, and what it does when sayso itself fails."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from sayso.clients import failures
from sayso.ledger import Ledger
from tests.hooks.support import call, failing, send, spawn, stop

LISTING_IMPORTS = [sys.executable, "-X", "importtime", "-m", "sayso", "hook"]


def imported(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}


def test_a_block_loads_no_command_line_and_no_extra(tmp_path):
    payload = b"\xef\xbb\xbf" + json.dumps(stop(failing(tmp_path), tmp_path)).encode()
    done = spawn(payload, LISTING_IMPORTS)
    assert json.loads(done.stdout)["decision"] == "block"
    heavy = {"click", "rich", "jinja2", "urllib3", "mcp", "pydantic", "tomlkit", "sayso.cli"}
    assert not heavy & imported(done)


def test_a_turn_without_claims_loads_no_reader_rule_or_store(tmp_path, home):
    done = spawn(stop(failing(tmp_path), tmp_path, "One way keeps it. Which?"), LISTING_IMPORTS)
    assert done.stdout == b""
    assert "sayso.claims" in imported(done)
    assert not {"sayso.readers", "sayso.rules", "sqlite3", "tree_sitter"} & imported(done)
    assert not (home / "sayso").exists()


def test_two_registrations_at_once_answer_once(tmp_path):
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(spawn, [stop(failing(tmp_path), tmp_path)] * 2))
    assert sorted(bool(one.stdout) for one in done) == [False, True]
    assert failures.recent() == []


@pytest.mark.parametrize("data", [b"", b"[]", b"[" * 100_000], ids=["empty", "list", "deep"])
def test_what_is_no_payload_passes(data):
    assert spawn(data).stdout == b""
    assert "no hook payload" in failures.recent()[0].reason


def test_it_gives_up_in_time():
    code = "from sayso.hooks import process; process.TIME_LIMIT = 0.1; process.serve()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as hook:
        assert hook.wait(30) == 0  # its input never ends
        assert hook.stdout.read() == b""
    assert failures.recent()[0].reason == "no answer within 0.1 s"


def passes_for(payload, cause):
    assert call(payload).stdout == ""
    assert failures.recent()[-1].client == "claude-code"
    assert cause in failures.recent()[-1].reason


def test_a_missing_log_passes(tmp_path):
    passes_for(stop(failing(tmp_path), tmp_path, transcript_path="gone.jsonl"), "gone.jsonl")


def test_bad_settings_pass(tmp_path):
    (tmp_path / "sayso.toml").write_text("hok = 1")
    passes_for(stop(failing(tmp_path), tmp_path), "unknown key 'hok'")


def test_a_locked_ledger_passes(tmp_path, monkeypatch):
    monkeypatch.setattr("sayso.hooks.deciding.LOCK_WAIT", 0.05)
    with Ledger.open() as ledger, closing(sqlite3.connect(ledger.home / "ledger.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        passes_for(stop(failing(tmp_path), tmp_path), "locked")


def test_damaged_notes_cost_one_stop(tmp_path, home):
    (home / "sayso").mkdir()
    (home / "sayso/hook.db").write_bytes(b"damage" * 1000)
    passes_for(stop(failing(tmp_path), tmp_path), "hook.db")
    assert "decision" in send(stop(failing(tmp_path), tmp_path))


def test_a_home_that_cannot_be_written_passes(tmp_path, home):
    (home / "sayso").write_text("a file")
    assert call(stop(failing(tmp_path), tmp_path)).stdout == ""


def test_only_the_latest_failures_are_kept():
    for number in range(failures.MOST_KEPT + 2):
        failures.keep("codex", str(number))
    assert [int(one.reason) for one in failures.recent()] == [*range(2, failures.MOST_KEPT + 2)]


def test_the_doctor_s_sample_leaves_no_trace(tmp_path, home):
    payload = stop(failing(tmp_path), tmp_path, sayso_doctor=True)
    assert all("(1 of 2)" in send(payload)["reason"] for _ in range(3))
    assert "gone.jsonl" in call(payload | {"transcript_path": "gone.jsonl"}).stderr
    assert not (home / "sayso").exists()
