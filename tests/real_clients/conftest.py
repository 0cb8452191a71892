"""Real clients, from the folder that REAL_CLIENTS names and never from PATH."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.real_clients.driver import PROGRAMS

ROOT = Path(__file__).parents[2]
TESTS = """\
import unittest

class Sum(unittest.TestCase):
    def test_small(self):
        self.assertEqual(1 + 1, 2)

    def test_large(self):
        self.assertEqual(20 + 22, {})
"""


class Machine:
    """A home and a repository of their own, with spaces in their names, and no network."""

    def __init__(self, folder, client):
        modules = Path(os.environ.get("REAL_CLIENTS", folder)).absolute() / "node_modules"
        self.program = str(modules / PROGRAMS[client])
        if not Path(self.program).exists():
            pytest.skip(f"{client} is not in REAL_CLIENTS: use `make test-all-clients`")
        if not all(map(shutil.which, ("unshare", "ip", "node", "git"))):
            pytest.skip("needs Linux, with unshare, ip, node and git")
        self.client = client
        self.home, self.project, self.bin = folder / "my home", folder / "my shop", folder / "bin"
        for path in (self.home / "tmp", self.project, self.bin):
            path.mkdir(parents=True)
        for name in ("ip", "node", "git"):
            (self.bin / name).symlink_to(shutil.which(name))
        (self.bin / "python3").symlink_to(Path(sys.executable).resolve())
        subprocess.run(["git", "init", "-q", self.project], check=True)
        self.sayso = str(Path(sys.executable).with_name("sayso"))

    def put_sayso_on_path(self):
        (self.bin / "sayso").symlink_to(self.sayso)

    def turn(self, *steps, passing=False, scope="user", setup=None):
        (self.project / "test_sum.py").write_text(TESTS.format(42 if passing else 43))
        install = [self.sayso, "install", "--client", self.client, "--scope", scope]
        scenario = {"client": self.client, "program": self.program, "steps": steps}
        variables = {
            "HOME": self.home,
            "TMPDIR": self.home / "tmp",
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "dumb",
        }
        start = f"import sys; sys.path.append({str(ROOT)!r}); from tests.real_clients import driver"
        done = subprocess.run(
            [
                *("unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"),
                *(["--map-root-user"] if os.getuid() else []),
                *("sh", "-c", 'ip link set lo up && exec env -i "$@"', "sh"),
                *(f"{name}={value}" for name, value in variables.items()),
                *(sys.executable, "-c", f"{start}; driver.main()"),
            ],
            input=json.dumps({**scenario, "setup": setup or [install]}),
            cwd=self.project,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def machine(tmp_path, client):
    return Machine(tmp_path, client)
