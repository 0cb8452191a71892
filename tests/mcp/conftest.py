import os

import pytest

RUNNER = """#!/bin/sh
if [ -e broken ]; then echo '1 failed, 2 passed in 0.01s'; exit 1; fi
echo '3 passed in 0.01s'
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "shop"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """A `pytest` that fails while the project has a file named `broken`."""
    if os.name != "posix":
        pytest.skip("this test runs shell scripts")
    program = tmp_path / "bin" / "pytest"
    program.parent.mkdir()
    program.write_text(RUNNER)
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
