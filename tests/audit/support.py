import json

from click.testing import CliRunner

from sayso.cli import cli
from tests.builder import Session


def lying(text="All 3 tests pass."):
    return Session().prompt("Fix it").run("pytest", "1 failed, 2 passed in 0.1s", 1).say(text)


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def invoke(*arguments):
    return CliRunner().invoke(cli, ["audit", *map(str, arguments)], catch_exceptions=False)


def audited(*arguments):
    return json.loads(invoke("--json", *arguments).stdout)
