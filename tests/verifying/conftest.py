import pytest
from click.testing import CliRunner

from sayso.cli import cli


@pytest.fixture
def verify():
    def run(*arguments, **options):
        words = ["verify-evidence", *map(str, arguments)]
        return CliRunner().invoke(cli, words, catch_exceptions=False, **options)

    return run
