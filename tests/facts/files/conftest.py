import shutil
import subprocess

import pytest

from sayso.facts.files import FileTracker
from sayso.model.facts import Call
from sayso.model.record import Edit, Place, Read, Replacement
from sayso.parsing.shell import parse

AT = Place("log", 1)
FILES = {"a.py": "def old():\n    return 1\n", "src/b.py": "B = 1\n", "my notes.py": "N = 1\n"}


class Session:
    """Feeds a tracker as the fold does."""

    def __init__(self, root="/repo"):
        self.tracker = FileTracker()
        self.tracker.root = self.root = root
        self.step = 0

    def __getitem__(self, name):
        return self.tracker.files[f"{self.root}/{name}"]

    def edit(self, path, old=None, new=None, **fields):
        if old is not None:
            fields = {"action": "replace", "replacements": (Replacement(old, new),), **fields}
        self.step += 1
        self.tracker.edit(Edit(at=AT, path=path, **{"action": "write", **fields}), self.step, 1)

    def read(self, path, content, whole=True):
        self.tracker.read(Read(at=AT, path=path, content=content, whole=whole))

    def shell(self, command, output="", code=0, tool="shell", **fields):
        steps = parse(command, self.root, code, output=output).steps if tool == "shell" else ()
        call = Call(
            step=self.step + 1, turn=1, tool=tool, text=command, output=output, ok=code == 0,
            steps=steps, cwd=self.root, at=AT, result_at=AT, **fields,
        )  # fmt: skip
        self.step += len(steps) + 1
        self.tracker.add(call)
        return call

    def run(self, command):
        """Run it for real, in the temporary repository."""
        done = subprocess.run(
            ["bash", "-c", command], cwd=self.root, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        self.shell(command, done.stdout, done.returncode)


@pytest.fixture
def session():
    return Session()


@pytest.fixture
def real(tmp_path, monkeypatch):
    """A session in a real repository, whose files it has read."""
    if not (shutil.which("git") and shutil.which("bash")) or tmp_path.drive:
        pytest.skip("needs git and a POSIX shell")
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    made = Session(str(tmp_path))
    (tmp_path / "src").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
        made.read(name, text)
    setup = "git init -q; git config user.name t; git config user.email t@example.test"
    subprocess.run(f"{setup}; git add .; git commit -qm one", shell=True, cwd=tmp_path, check=True)
    return made
