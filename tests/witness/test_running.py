import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

import sayso
from sayso.witness import process as running
from sayso.witness.output import END
from tests.waiting import PATIENCE, until
from tests.witness.support import invoke, receipts, rule, start, stored

TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture
def handshake(folder, monkeypatch):
    """`watched` appears once signals are passed on. The time limit runs once `ready` appears."""
    wait = running._wait

    def wait_when_ready(*arguments):
        (folder / "watched").touch()
        until((folder / "ready").exists)
        return wait(*arguments)

    monkeypatch.setattr(running, "_wait", wait_when_ready)


def after(name):
    return f"for _ in $(seq {PATIENCE * 50}); do [ -e {name} ] && break; sleep .02; done"


def test_a_receipt_holds_what_ran_and_how_it_ended(runtime, folder):
    argv = ["sh", "-c", "echo out; echo err >&2; exit 3"]
    receipt = runtime.run(argv)
    assert (receipt.agent, receipt.session, receipt.argv) == ("bot", "s1", tuple(argv))
    assert (receipt.exit_code, receipt.ending, receipt.ok) == (3, "exited", False)
    assert sorted(receipt.output.split()) == ["err", "out"]
    assert receipt.sha256["stderr"] == hashlib.sha256(b"err\n").hexdigest()
    assert receipt.directory == str(folder.resolve())
    assert receipt.started <= receipt.finished
    assert receipts() == [receipt]


def test_changing_any_field_breaks_the_receipt(runtime, git):
    receipt = runtime.run(["sh", "-c", "echo x > new.py"])
    assert runtime.validate(receipt)
    for name, value in msgspec.structs.asdict(receipt).items():
        other = value + "x" if isinstance(value, str) else 7
        assert not runtime.validate(msgspec.structs.replace(receipt, **{name: other})), name
    assert not runtime.validate(None)


def test_arguments_are_never_read_by_a_shell(runtime, folder):
    assert runtime.run(["echo", "$(touch x); `id` *"]).output == "$(touch x); `id` *\n"
    assert not (folder / "x").exists()


@pytest.mark.parametrize("argv", ["pytest -q", [], [""], ["echo", "\0"]])
def test_a_malformed_command_is_an_error_and_leaves_no_entry(runtime, argv):
    with pytest.raises(sayso.SaysoError, match="a command"):
        runtime.run(argv)
    assert stored("start") == []


def test_secrets_are_masked_before_signing(runtime, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "q8Zr3kL0pW7xV2mN")
    monkeypatch.setenv("SAYSO_HMAC_SECRET", "s" * 40)
    script = f"echo {TOKEN} $API_TOKEN $SAYSO_HMAC_SECRET"
    receipt = runtime.run(["sh", "-c", script, "--password", "hunter22"])
    runtime.write("conf.env", f"KEY={TOKEN}\n")
    assert receipt.output == "… …\n"
    signed = str([stored("start"), stored("receipt")])
    assert not any(secret in signed for secret in (TOKEN, "hunter22", "q8Zr3"))


def test_long_output_keeps_both_ends_and_a_hash_of_all(runtime):
    code = "print(''.join(f'line {n}\\n' for n in range(80_000)) + '3 passed in 0.1s')"
    receipt = runtime.run([sys.executable, "-c", code])
    whole = "".join(f"line {n}\n" for n in range(80_000)) + "3 passed in 0.1s\n"
    assert receipt.cut and len(receipt.output) <= 2 * END + 3
    assert receipt.output.startswith("line 0\n") and receipt.output.endswith("passed in 0.1s\n")
    assert set(receipt.output.split("\n")) <= {*whole.split("\n"), "…"}
    assert receipt.sha256["stdout"] == hashlib.sha256(whole.encode()).hexdigest()


def test_bytes_that_are_not_text_are_recorded(runtime):
    receipt = runtime.run(["printf", os.fsdecode(b"\xff\\000a")])
    assert receipt.output == "\ufffd\0a" and runtime.validate(receipt)


def test_a_time_out_ends_the_whole_group(runtime, folder, handshake):
    script = f"echo begun; (: > ready; {after('ended')}; touch late) 2>/dev/null & wait"
    receipt = runtime.run(["sh", "-c", script], timeout=0.05)
    assert (receipt.ending, receipt.exit_code, receipt.output) == ("timed-out", 124, "begun\n")
    (folder / "ended").touch()
    time.sleep(0.3)
    assert not (folder / "late").exists()


def test_a_command_that_ignores_the_time_limit_is_killed(runtime, monkeypatch, handshake):
    monkeypatch.setattr("sayso.witness.process._GRACE", 0.1)
    receipt = runtime.run(["sh", "-c", "trap '' TERM; : > ready; sleep 20"], timeout=0.05)
    assert (receipt.ending, receipt.signal) == ("timed-out", signal.SIGKILL)


def test_a_server_left_behind_does_not_hold_up_the_receipt(runtime):
    receipt = runtime.run(["sh", "-c", "sleep 20 2>/dev/null & echo $!"])
    os.kill(int(receipt.output), signal.SIGKILL)  # it would raise had we waited for it
    assert receipt.ok


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["--", "sh", "-c", "exit 7"], 7, "receipt "),
        (["sh", "-c", "kill -9 $$"], 137, "receipt "),
        (["no-such-program"], 127, "no-such-program: command not found"),
        (["./app.py"], 126, "Permission denied"),
        (["--timeout", "0.1s", "sleep", "20"], 124, "stopped the command after 0.1 s"),
    ],
)
def test_run_exits_as_the_command_did(words, status, said, monkeypatch):
    monkeypatch.setenv("SAYSO_SESSION", "s1")
    result = invoke("run", *words)
    assert result.exit_code == receipts()[0].exit_code == status
    assert said in result.stderr


def test_a_new_session_is_named():
    result = invoke("run", "true")
    (receipt,) = receipts(result.stderr.split()[-1])
    assert receipt.id in result.stderr


def test_output_streams_and_a_signal_is_passed_on_and_recorded():
    script = "read x; echo got $x; exec sleep 20"
    with start("run", "--session", "s1", "sh", "-c", script) as process:
        process.stdin.write(f"{TOKEN}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline() == f"got {TOKEN}\n".encode()
        process.terminate()
        assert process.wait(PATIENCE) == 143
    (receipt,) = receipts()
    assert (receipt.ending, receipt.signal, receipt.output) == ("signalled", 15, "got …\n")


def test_ctrl_c_reaches_the_caller_after_the_receipt(runtime, handshake):
    script = f": > ready; {after('watched')}; kill -INT $PPID; exec sleep 20"
    with pytest.raises(KeyboardInterrupt):
        runtime.run(["sh", "-c", script])
    assert receipts()[0].signal == signal.SIGINT


def test_a_reader_that_leaves_ends_the_command():
    with start("run", "--session", "s1", "yes", stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(PATIENCE) == 128 + signal.SIGPIPE


def test_weakness_10_a_crash_leaves_its_start_in_the_ledger(runtime):
    runtime.run(["pytest"])
    with start("run", "--session", "s1", "sh", "-c", "kill -9 $PPID; pytest") as process:
        process.wait(PATIENCE)
    assert (len(stored("start")), len(receipts())) == (2, 1)
    report = sayso.check(message="All tests pass.", session="s1")
    assert "has no receipt" in report.sessions[0].warnings[0]


def test_nothing_runs_if_it_cannot_be_recorded(folder, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(folder / "app.py" / "home"))
    result = invoke("run", "touch", "ran")
    assert result.exit_code == 125 and "could not be recorded" in result.stderr
    assert not (folder / "ran").exists()


def test_a_lost_receipt_is_said_with_the_status(home):
    result = invoke("run", "sh", "-c", f"echo done; echo junk > {home}/sayso/ledger.db; exit 4")
    assert (result.exit_code, result.stdout) == (125, "done\n")
    assert "ended with status 4, but has no receipt" in result.stderr


def test_threads_share_a_runtime(runtime):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda n: runtime.run(["echo", str(n)]), range(8)))
    assert sorted(made, key=lambda receipt: receipt.sequence) == receipts()


def test_write_keeps_the_bytes_and_the_mode(folder):
    (folder / "app.py").chmod(0o750)
    assert invoke("write", "--session", "s1", "app.py", input=b"\xff\r\n").exit_code == 0
    assert (folder / "app.py").read_bytes() == b"\xff\r\n"
    assert (folder / "app.py").stat().st_mode & 0o777 == 0o750
    (receipt,) = receipts()
    assert receipt.sha256 == {"content": hashlib.sha256(b"\xff\r\n").hexdigest()}
    assert receipt.created is False and len([*folder.iterdir()]) == 1


def test_a_failed_write_says_why(runtime):
    result = invoke("write", "--session", "s1", "app.py/inner.py", input="x")
    assert result.exit_code == 1 and "cannot write app.py/inner.py" in result.stderr
    assert rule("Created `app.py/inner.py`.") != "backed"


def test_write_leaves_the_ledger_alone(runtime, home):
    runtime.run(["true"])
    with pytest.raises(sayso.RefusedError, match="SAYSO_HOME"):
        runtime.write(home / "sayso" / "ledger.db", "")
    assert sqlite3.connect(home / "sayso" / "ledger.db").execute("SELECT 1 FROM entries").fetchone()
