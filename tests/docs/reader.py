"""A reader's machine, with the project, files and servers that the docs' commands speak of.

Every server is on loopback, and PATH holds no agent's program.
"""

import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cached_property
from pathlib import Path

import sayso
from sayso.ledger import Ledger
from sayso.ledger.keyring import Keyring
from sayso.settings.home import sayso_home
from tests.docs.pages import ROOT
from tests.github import URL, faking, log_of
from tests.live.support import hands_in
from tests.loopback import serving
from tests.model_server import model_server, says
from tests.verifying.test_agentlens import serve as replay
from tests.web.servers import running

SESSION = "3f9c0a17"
PASSED = "3 passed in 0.1s"
_PROGRAMS = ("bash", "sh", "git", "curl", "bwrap", "prlimit", "true")
_FILES = {
    ".gitignore": ".venv/\n",
    ".venv/bin/pytest": f"#!/bin/sh\necho {PASSED}\n",
    "src/api.py": "def fetch(): ...\n",
    "new.py": "def retry(): ...\n",
    "summary.md": "All tests pass.\n",
    "pr.md": "All tests pass.\n",
    "test.log": f"$ pytest\n{PASSED}\n",
    "ci.log": log_of(("pytest", PASSED)).decode(),
    "junit.xml": '<testsuite name="api"><testcase name="test_retry"/></testsuite>',
    "actions.json": "[]",
    "event.json": '{"repository": {"full_name": "ada/shop"}, "pull_request": {"number": 7}}',
}


class Reader:
    def __init__(self, home, monkeypatch, stack):
        self.home, self.project = home, home / "src/shop"
        self._monkeypatch, self._stack = monkeypatch, stack
        self._set_path()
        self._make_project()
        self._record_nightly()
        github = stack.enter_context(faking(monkeypatch))
        github.body = "All tests pass."
        github.job("test", log=log_of(("pytest", PASSED)))
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(self.project / "event.json"))
        stack.enter_context(model_server(monkeypatch)).script(says({"claims": []}))
        stack.enter_context(model_server(monkeypatch, step="live")).script(hands_in())

    def shell(self, command):
        """Its exit code and what it printed."""
        command = self.filled(command)
        if command.startswith("export "):
            for word in shlex.split(command)[1:]:
                self._monkeypatch.setenv(*word.split("=", 1))
            return 0, ""
        if command.startswith("sayso serve"):
            return self._serve(command)
        return self._run("bash", "-o", "pipefail", "-c", command)

    def python(self, code):
        return self._run(sys.executable, "-c", code)

    def _run(self, *argv):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        done = subprocess.run(argv, stderr=subprocess.STDOUT, timeout=120, **pipes)
        return done.returncode, done.stdout.decode()

    def _serve(self, command):
        argv = [*shlex.split(command), "--port", "0"]
        with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().removeprefix("sayso is at ").strip()
                return self._run("curl", address) if address else (server.wait(), "")
            finally:
                server.terminate()

    def filled(self, command):
        """With what a reader would put in place of each example value."""
        values = {
            r"http://127\.0\.0\.1:7296|https://sayso\.example\.com": lambda: self._server.url,
            r"https://lens\.example": self._agentlens,
            r"sayso_…|\$ADMIN_KEY": lambda: self._server.key("admin"),
            r"(?<=revoke )ID": lambda: self._server.store.access.create_key("old", "read")[0].id,
            r"ed25519:…": lambda: str(Keyring(sayso_home()).own().public),
            r"ses_4f2a…": lambda: "ses_d532d5375ffeZ1f1PLe25UDK4s",
            r"\bS\b": lambda: SESSION,
            r"…": lambda: "made-up",
        }
        # In one pass: a random key may itself hold what looks like an example value.
        any_value, makers = "|".join(f"({pattern})" for pattern in values), [*values.values()]
        command = re.sub(any_value, lambda found: makers[found.lastindex - 1](), command)
        elsewhere = re.findall(r"\w+://(?!127\.0\.0\.1:)\S+", command.replace(URL, ""))
        assert elsewhere == [], "a test may reach only its own servers"
        return command

    @cached_property
    def _server(self):
        return self._stack.enter_context(running(sayso_home()))

    def _agentlens(self):
        lens = self._stack.enter_context(serving(self._monkeypatch))
        replay(lens, "eval-pass", "eval-pass", "eval-pass")
        return lens.url

    def _set_path(self):
        (programs := self.home / "bin").mkdir()
        (programs / "sayso").symlink_to(Path(sys.executable).with_name("sayso"))
        for name in _PROGRAMS:
            if found := shutil.which(name):
                (programs / name).symlink_to(found)
        folders = (self.project / ".venv/bin", programs)
        self._monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
        self._monkeypatch.delenv("CURL_HOME", raising=False)
        (self.home / ".curlrc").write_text("silent\nshow-error\nfail-with-body\n")

    def _make_project(self):
        log = (ROOT / "examples/retry.jsonl").read_text("utf-8")
        log = log.replace("/work/shop", str(self.project)).replace("made-up-example", SESSION)
        slug = re.sub("[^A-Za-z0-9]", "-", str(self.project))
        stored = self.home / ".claude/projects" / slug / f"{SESSION}.jsonl"
        logs = dict.fromkeys([stored, "session.jsonl", "logs/a.jsonl", "examples/retry.jsonl"], log)
        for name, text in (_FILES | logs).items():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            (self.project / name).write_text(text, "utf-8")
        (self.project / ".venv/bin/pytest").chmod(0o755)
        self._monkeypatch.chdir(self.project)
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for words in ("init -q -b main", "add .", "commit -q -m Start"):
            subprocess.run([*git, *words.split()], check=True)
        Path("src/api.py").write_text(_FILES["new.py"])

        (folder := self.home / ".local/share/opencode").mkdir(parents=True)
        dump = ROOT / "tests/fixtures/captures/opencode/basic/opencode.sql"
        with closing(sqlite3.connect(folder / "opencode.db")) as database:
            database.executescript(dump.read_text("utf-8"))

    def _record_nightly(self):
        """Outside the project, so that `push` leaves it alone."""
        runtime = sayso.Runtime(session="nightly", directory=self.home)
        for name in ("yesterday.jsonl", "nightly.jsonl"):
            runtime.run(["true"])
            with Ledger.open() as ledger:
                Path(name).write_text("\n".join(ledger.export("nightly")) + "\n")
        Path("runner.pub").write_text(f"{Keyring(sayso_home()).own().public}\n")
