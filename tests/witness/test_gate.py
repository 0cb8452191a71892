import os
import subprocess
import sys

import pytest

import sayso
from tests.waiting import PATIENCE
from tests.witness.support import PROGRAM, invoke, lie, start, stored


def say(message):
    words = ["--session", "s1", "--message", "-", "--record", "--agent", "bot"]
    assert invoke("check", *words, input=message).exit_code == 0


def test_weakness_13_from_false_claims_to_refusal_to_approval_to_recovery(runtime, folder):
    runtime.write("app.py", "broken = 1\n")
    runtime.run(["pytest"])
    for number in range(6):
        assert not sayso.trust("bot")[0].supervised
        say(f"Step {number} is done. All tests pass.")
    assert sayso.trust("bot")[0].level == 0.3

    with pytest.raises(sayso.RefusedError, match=r"bot is supervised \(trust 0.3"):
        runtime.write("app.py", "price = 2\n")
    with start("run", "--agent", "bot", "--session", "s1", "touch", "ran") as process:
        assert b"no terminal" in process.communicate(b"yes\n")[1]
    assert process.returncode == 125
    assert not (folder / "ran").exists() and "broken" in (folder / "app.py").read_text()

    asked = []

    def approve(request, standing):
        asked.append((request.action, standing.level))
        return True

    watched = sayso.Runtime(agent="bot", session="s1", approve=approve)
    assert watched.write("app.py", "price = 2\n").ok and watched.run(["pytest"]).ok
    assert [entry["granted"] for entry in stored("approval")] == [False, False, True, True]

    for number in range(sayso.Settings().trust.streak):
        assert sayso.trust("bot")[0].supervised
        say(f"Try {number} is done. All 3 tests pass.")
    assert runtime.run(["pytest"]).ok and watched.run(["pytest"]).ok
    assert asked == [("write", 0.3), ("run", 0.3)]


@pytest.mark.parametrize("answer", [False, None, "no"])
def test_only_true_approves(answer):
    lie(6)
    with pytest.raises(sayso.RefusedError):
        sayso.Runtime(agent="bot", approve=lambda request, standing: answer).run(["true"])


@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"\n", 125)])
def test_a_person_answers_at_the_terminal(answer, status):
    lie(6)
    keyboard, terminal = os.openpty()
    attach = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    argv = [sys.executable, "-c", attach, *PROGRAM, "run", "--agent", "bot", "true", "\x1b[2J"]
    with subprocess.Popen(argv, stdin=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"[y/N]" not in shown:
            shown += os.read(keyboard, 1000)
        os.write(keyboard, answer)
        assert process.wait(PATIENCE) == status
    os.close(keyboard)
    assert b"run true '\\x1b[2J'" in shown and b"\x1b" not in shown


def test_the_same_words_count_again_only_after_new_receipts(runtime):
    runtime.run(["pytest"])
    say("All tests pass.")
    runtime.write("app.py", "broken = 1\n")
    for count in (1, 2):
        runtime.run(["pytest"])
        say("All tests pass.")
        say("All tests pass.")
        assert sayso.trust("bot")[0].count == count
