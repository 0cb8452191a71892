"""What people type, paste and save when they first try sayso."""

import pytest
from click.testing import CliRunner

import sayso
from sayso.checking.exports import piece_of_export
from sayso.cli import cli
from sayso.ledger import Ledger


def run(*words):
    return CliRunner().invoke(cli, words)


def test_a_log_copied_from_a_web_page_reads_the_same(tmp_path):
    log = tmp_path / "pasted.log"
    log.write_text("$ pytest -q\n1 failed, 2 passed in 0.1s\n".replace(" ", "\xa0"), "utf-8")
    assert sayso.check(log, message="All 3 tests pass.").summary.contradicted == 1


@pytest.mark.parametrize(("ending", "sound"), [("\n\n", True), (" \r\n", True), ("\n{}\n", False)])
def test_blank_lines_after_an_export_are_no_tampering(ending, sound, tmp_path):
    with Ledger.open() as ledger:
        ledger.append("job", "verdict", {"findings": []})
    text = run("ledger", "export", "--session", "job").stdout + ending
    (tmp_path / "export.jsonl").write_bytes(text.encode())
    assert bool(sayso.verify_evidence(file=tmp_path / "export.jsonl")) == sound
    if sound:
        assert piece_of_export(text, [run("key", "show").stdout.strip()]).format == "receipts"


@pytest.mark.parametrize(("command", "told"), [("no-such-runner -q", True), ("no-such", False)])
def test_a_command_in_quotes_is_told_why_it_was_not_found(command, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("run", "--", command)
    assert (result.exit_code, "leave out the quotes" in result.stderr) == (127, told)
