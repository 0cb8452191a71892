"""The local ledger and its exports, through the command and the function."""

import json

import pytest

import sayso
from sayso.ledger import Ledger


def record(session, count=1, home=None):
    """Add entries, and return the export and the public key."""
    with Ledger.open(home) as ledger:
        for number in range(count):
            ledger.append(session, "note", {"text": f"café {number}"})
        return ledger.export(session), str(ledger.keyring.own().public)


@pytest.fixture
def save(tmp_path):
    def save(lines, name="export.jsonl", encoding="utf-8", end="\n"):
        (tmp_path / name).write_bytes("".join(line + end for line in lines).encode(encoding))
        return tmp_path / name

    return save


def test_a_local_session_verifies_by_its_id_or_its_runs(verify):
    record("eval-7", 3)
    done = verify("--session-id", "eval-7")
    assert done.exit_code == 0
    assert done.stdout.startswith("[OK] session eval-7 in the local ledger\n")
    assert "intact, 3 entries" in done.stdout
    assert "not checked" in verify("--run-id", "7").stdout
    found = sayso.verify_evidence(run_id="7")
    assert (found.verified, found.source, found.result) == (True, "ledger", None)


def test_regression_nothing_verifies_by_being_absent_or_empty(verify, save, home):
    done = verify("--session-id", "s", "--json")
    assert (done.exit_code, json.loads(done.stdout)["presence"]) == (1, "absent")
    assert list(home.iterdir()) == []
    found = sayso.verify_evidence(file=save([]))
    assert (found.verified, found.presence) == (False, "empty")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_export_verifies_however_a_shell_saved_it(verify, save, tmp_path, encoding, end):
    lines, key = record("s", 2, tmp_path / "elsewhere")
    export, key_file = save(lines, "a", encoding, end), save([key], "b", encoding, end)
    options = ["--public-key", key_file, "--checkpoint", export, "--json"]
    expected = verify("--file", save(lines), "--public-key", key, "--json")
    assert expected.exit_code == 0
    assert verify("--file", export, *options).stdout == expected.stdout
    assert verify("--file", "-", *options, input=export.read_bytes()).stdout == expected.stdout


def test_regression_only_a_trusted_key_counts_and_verifying_needs_no_secret(save, tmp_path):
    _, own = record("mine")
    lines, key = record("s", 1, tmp_path / "elsewhere")
    assert not sayso.verify_evidence(file=save(lines))
    assert not sayso.verify_evidence(file=save(lines), public_keys=own)
    assert sayso.verify_evidence(file=save(lines), public_keys=[own, key])
    assert not sayso.verify_evidence(session_id="mine", public_keys=key)


@pytest.mark.parametrize(
    ("kept", "bad"),
    [([0, 2, 3], 2), ([1, 0, 2, 3], 1), ([0, 0, 1, 2, 3], 2), ([0, 1, 2], 4), ([0, 1, 3], 3)],
)
def test_regression_a_dropped_or_replayed_line_is_named(verify, save, kept, bad):
    lines, _ = record("s", 3)
    export = save([lines[index] for index in kept])
    done = verify("--file", export)
    assert (done.exit_code, f"broken at entry {bad}: " in done.stdout) == (1, True)
    assert sayso.verify_evidence(file=export).broken.failed_at_index == bad - 1


def test_regression_another_sessions_export_is_refused(save):
    assert not sayso.verify_evidence(file=save(record("s")[0]), session_id="other")


@pytest.mark.parametrize("line", ["", "{}", "null", "\x1b[2J", "[" * 5000], ids=range(5))
def test_regression_a_malformed_line_is_a_verdict(verify, save, line):
    done = verify("--file", save([line, *record("s")[0]]))
    assert (done.exit_code, "broken at entry 1" in done.stdout) == (1, True)


def test_a_pinned_checkpoint_exposes_a_rollback(verify, save):
    early, late = record("s")[0], record("s")[0]
    assert verify("--file", save(early)).exit_code == 0
    assert verify("--file", save(early), "--checkpoint", late[-1]).exit_code == 1
    assert verify("--session-id", "s", "--checkpoint", save(early)).exit_code == 0


def test_a_file_or_an_empty_address_overrides_the_servers_variable(verify, save, monkeypatch):
    monkeypatch.setenv("AGENTLENS_SERVER", "unusable")
    assert verify("--file", save(record("s")[0])).exit_code == 0
    assert verify("--session-id", "s", "--agentlens-server=").exit_code == 0
    assert verify("--session-id", "s").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "say what to verify"),
        ("--session-id s --run-id=", "--run-id is empty"),
        ("--file nowhere", "nowhere: no such file"),
        ("--file - --checkpoint -", "only once"),
        ("--session-id s --checkpoint=", "pinned checkpoint"),
        ("--session-id s --checkpoint {}", "pinned checkpoint"),
        ("--session-id s --public-key nowhere", "cannot read the public key"),
        ("--session-id s --agentlens-api-key dummy", "needs --agentlens-server"),
        ("--session-id s --agentlens-server unusable", "address must look like"),
        ("--session-id s --agentlens-server unusable --checkpoint=", "64 hexadecimal"),
        ("--session-id s --agentlens-server unusable --public-key k", "--public-key is not for"),
        ("--file f --agentlens-server unusable", "--file is not for"),
        ("--session-id s --json --format text", "cannot be used"),
    ],
)
def test_a_wrong_call_says_why(verify, arguments, words):
    done = verify(*arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert words in done.stderr


def test_an_unreadable_ledger_is_no_verdict(home):
    record("s")
    (home / "sayso" / "ledger.db").write_bytes(b"not a database" * 100)
    with pytest.raises(sayso.VerifyError, match="cannot use the ledger"):
        sayso.verify_evidence(session_id="s")
