import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import cli
from sayso.ledger import Ledger, verify_export
from sayso.settings.home import sayso_home
from tests.builder import Session
from tests.ledger.support import fill, sql


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def lying(turns):
    session = Session()
    for _ in range(turns):
        session.prompt("Go").run("pytest", "2 failed, 1 passed in 0.1s", 1).say("All tests pass.")
    return session


def test_a_plain_check_writes_nothing_and_loads_no_ledger(tmp_path, home):
    code = """import sys
from sayso.cli import cli
cli(["check", sys.argv[1]], standalone_mode=False)
print(*sys.modules, file=sys.stderr)"""
    command = [sys.executable, "-c", code, lying(1).save(tmp_path)]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert not {"sayso.ledger", "sayso.chain", "cryptography"} & set(loaded)
    assert list(home.iterdir()) == []


def test_recording_a_growing_log_counts_each_message_once(tmp_path):
    for turns, options in [(2, []), (2, []), (3, ["--last"]), (4, [])]:
        result = run("check", lying(turns).save(tmp_path), "--record", "--agent", "ada", *options)
        assert result.exit_code == 0
    (standing,) = json.loads(run("trust", "--json").stdout)["agents"]
    assert (standing["agent"], standing["level"], standing["count"]) == ("ada", 0.4, 1)
    session = result.stderr.split()[-1]
    entries = json.loads(run("ledger", "show", "--session", session, "--json").stdout)["entries"]
    assert [entry["payload"]["findings"][0]["rule"] for entry in entries] == ["check-failed"] * 4


def test_without_an_agent_no_trust_moves(tmp_path):
    log = lying(3).save(tmp_path)
    assert "recorded in session" in run("check", log, "--record").stderr
    assert sayso.trust() == ()
    assert run("check", log, "--agent", "ada").exit_code == 2


def test_a_message_given_apart_is_recorded_masked(tmp_path):
    secret = "ghp_" + "aB3dE6gH9" * 4
    (tmp_path / "log").write_text("$ pytest\n2 failed, 1 passed in 0.1s\n")
    (tmp_path / "said").write_text(f"All tests pass with {secret} set.")
    options = ["--message", tmp_path / "said", "--record", "--agent", "ada"]
    session = run("check", tmp_path / "log", *options).stderr.split()[-1]
    shown = run("ledger", "show", "--session", session, "--json").stdout
    assert "All tests pass" in shown and secret not in shown
    assert sayso.trust("ada")[0].count == 1


def test_an_export_verifies_on_another_machine_with_the_public_key_alone(tmp_path, monkeypatch):
    fill()
    lines = run("ledger", "export", "--session", "s").stdout.splitlines()
    (tmp_path / "key.pub").write_text(run("key", "show").stdout)
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / "elsewhere"))
    assert verify_export(lines, public_keys=[tmp_path / "key.pub"]).verified
    assert "not trusted" in verify_export(lines).reason
    added = run("key", "trust", tmp_path / "key.pub").stdout
    assert verify_export(lines).verified
    assert run("key", "trust").stdout == added


def test_rotating_changes_the_key_that_is_shown():
    old, new = run("key", "show").stdout, run("key", "rotate").stdout
    assert old != new == run("key", "show").stdout
    assert old in run("key", "trust").stdout


@pytest.mark.parametrize("command", ["show", "export"])
def test_a_broken_session_exits_1_and_an_absent_one_2(command):
    fill()
    sql("DELETE FROM entries WHERE sequence = 2")
    broken = run("ledger", command, "--session", "s")
    assert broken.exit_code == 1 and "entry 2" in broken.stderr and broken.stdout
    absent = run("ledger", command, "--session", "t")
    assert absent.exit_code == 2 and "no session 't'" in absent.stderr


def test_stored_text_cannot_drive_the_terminal():
    with Ledger.open() as ledger:
        ledger.append("s", "receipt", {"argv": ["echo", "\x1b[2J"]})
    assert r"echo \x1b[2J" in run("ledger", "show", "--session", "s").stdout
    sql("UPDATE entries SET agent = ?1, envelope = ?1", "\x1b[2J")
    assert r"\x1b[2J" in run("ledger", "list").stdout
    assert r"\x1b[2J" in run("ledger", "export", "--session", "s").stdout


def test_looking_at_an_empty_home_creates_nothing():
    for command in ("ledger list", "ledger prune --before 2030-01-01", "trust", "key trust"):
        assert run(*command.split()).exit_code == 0
    assert not sayso_home().exists()


def test_prune_takes_a_date():
    fill()
    assert run("ledger", "prune", "--before", "2001-01-01").stdout == "pruned 0 sessions\n"
    assert run("ledger", "prune", "--before", "2999-12-31").stdout == "pruned 1 session\n"
    for date in ("soon", "0001-01-01T00:00:00+0100"):
        assert run("ledger", "prune", "--before", date).exit_code == 2


def test_a_reset_needs_an_agent_and_shows_the_result(tmp_path):
    run("check", lying(6).save(tmp_path), "--record", "--agent", "ada")
    assert run("trust").stdout.splitlines()[1].split()[:5] == ["ada", "0.3", "0", "yes", "lowered"]
    assert run("trust", "--reset").exit_code == 2
    shown = run("trust", "--reset", "--agent", "ada").stdout
    assert shown.splitlines()[1].split()[:5] == ["ada", "0.5", "0", "no", "reset"]
