import os
import shutil
import subprocess

import pytest

import sayso

# It is as quick as a runner can be, and prints what pytest does.
RUNNER = """#!/bin/sh
if grep -q broken app.py; then echo '1 failed, 2 passed in 0.01s'; exit 1; fi
echo '3 passed in 0.01s'
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A project outside git, as the current folder."""
    if os.name != "posix":
        pytest.skip("these tests run shell scripts")
    runner = tmp_path / "bin" / "pytest"
    runner.parent.mkdir()
    runner.write_text(RUNNER)
    runner.chmod(0o755)
    monkeypatch.setenv("PATH", f"{runner.parent}{os.pathsep}{os.environ['PATH']}")
    project = tmp_path / "shop"
    project.mkdir()
    (project / "app.py").write_text("price = 1\n")
    monkeypatch.chdir(project)
    return project


@pytest.fixture
def git(folder, home):
    """Makes the project a repository with one commit, and runs git in it."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    (home / ".gitconfig").write_text("[user]\nname = A\nemail = a@example.com\n")

    def run(*words):
        return subprocess.run(["git", *words], check=True, capture_output=True, text=True).stdout

    run("init", "-q")
    run("add", ".")
    run("commit", "-qm", "Start")
    return run


@pytest.fixture
def runtime(folder):
    return sayso.Runtime(agent="bot", session="s1")
