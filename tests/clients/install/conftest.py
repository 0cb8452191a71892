import pytest
from click.testing import CliRunner

from sayso.cli import cli


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A repository to stand in, and a PATH with no client on it."""
    folder = tmp_path / "my shop"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return folder.resolve()


@pytest.fixture
def sayso():
    def run(*arguments, code=0):
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run
