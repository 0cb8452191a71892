import os
import shutil
import socket
import sys
from pathlib import Path

import pytest

import sayso
from tests.witness.support import invoke, stored

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bwrap is not installed")


def confined(script, **options):
    return sayso.Runtime(session="s1", sandbox=True, **options).run(["sh", "-c", script])


@needs_bubblewrap
def test_only_the_project_is_written_and_git_is_not(git, folder, tmp_path):
    (tmp_path / "beside.txt").write_text("private")
    receipt = confined("echo a = 1 > new.py && git status --short")
    assert (receipt.output, receipt.sandboxed) == ("?? new.py\n", True)
    for script in ("cat ../beside.txt", "git config a.b c", "mv .git old", "touch .git/hooks/x"):
        assert not confined(script).ok, script
    confined("echo changed > ../beside.txt")
    assert (tmp_path / "beside.txt").read_text() == "private"


@needs_bubblewrap
def test_a_linked_worktree_reads_its_repository_and_cannot_write_it(git, tmp_path):
    git("worktree", "add", "-q", "../linked")
    assert confined("git log --format=%s", directory="../linked").output == "Start\n"
    assert not confined("git config a.b c", directory="../linked").ok


@needs_bubblewrap
@pytest.mark.parametrize("inside", [False, True])
def test_weakness_6_a_confined_command_cannot_reach_the_key(inside, folder, monkeypatch):
    if inside:
        monkeypatch.setenv("SAYSO_HOME", str(folder / "data"))
    home = os.environ["SAYSO_HOME"]
    look = f"cat {home}/keys/signing.key || cat {home}/ledger.db || mv {home} moved"
    assert not confined(look).ok
    assert sayso.Runtime().run(["sh", "-c", look]).ok  # as the threat model says


@needs_bubblewrap
def test_the_environment_is_cleared(monkeypatch):
    monkeypatch.setenv("PLAIN_SETTING", "visible")
    receipt = confined("env; cat /proc/[0-9]*/environ; grep CapEff /proc/self/status")
    assert "PLAIN_SETTING" not in receipt.output and "HOME=/tmp" in receipt.output
    assert "CapEff:\t0000000000000000" in receipt.output


@needs_bubblewrap
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_a_server_outside_is_out_of_reach(family):
    with socket.socket(getattr(socket, family)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else "../server.sock")
        server.listen()
        code = f"import socket; socket.socket(socket.{family}).connect({server.getsockname()!r})"
        assert sayso.Runtime().run([sys.executable, "-c", code]).ok
        receipt = sayso.Runtime(sandbox=True).run([sys.executable, "-c", code])
    assert "ConnectionRefusedError" in receipt.output or "FileNotFoundError" in receipt.output


@needs_bubblewrap
def test_a_readable_folder_is_only_that(tmp_path):
    tools = [tmp_path / "bin"]
    assert confined("pytest", readable=tools).output == "3 passed in 0.01s\n"
    assert not confined("touch ../bin/x", readable=tools).ok


@needs_bubblewrap
def test_statuses_are_as_outside():
    assert invoke("run", "--sandbox", "no-such-program").exit_code == 127
    assert invoke("run", "--sandbox", "--timeout", "0.2", "sleep", "20").exit_code == 124


@needs_bubblewrap
@pytest.mark.parametrize("name", ["../out.py", ".git/config", "link/out.py"])
def test_a_confined_write_stays_in_the_project(git, name):
    Path("link").symlink_to("..")
    assert invoke("write", "--sandbox", name, input="x").exit_code == 125
    assert invoke("write", "--sandbox", "in.py", input="x").exit_code == 0


@needs_bubblewrap
def test_what_cannot_be_confined_is_refused(folder, home, monkeypatch):
    with pytest.raises(sayso.RefusedError, match="holds your home folder"):
        confined("true", directory=home)
    monkeypatch.setenv("SAYSO_HOME", str(folder / "deep" / "data"))
    with pytest.raises(sayso.RefusedError, match="cannot guard SAYSO_HOME"):
        confined("true")


@pytest.mark.parametrize("fault", ["needs Linux", "is not on the PATH", "does not start: no way"])
def test_without_a_working_sandbox_nothing_runs(fault, folder, tmp_path, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin" if "Linux" in fault else "Linux")
    # One in the project is never used.
    planted = (tmp_path / "bin" if "start" in fault else folder) / "bwrap"
    planted.write_text("#!/bin/sh\necho no way >&2; exit 1\n")
    planted.chmod(0o755)
    monkeypatch.setenv("PATH", str(planted.parent))
    result = invoke("run", "--sandbox", "--session", "s1", "/bin/sh", "-c", ": > ran")
    assert result.exit_code == 125 and fault in result.stderr
    assert not (folder / "ran").exists() and stored("start") == []
