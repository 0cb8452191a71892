"""Each page's shell and Python blocks are run in order, as a reader would run them."""

import re
import shutil
from contextlib import ExitStack

import pytest

from sayso.chain.keys import PublicKey
from tests.docs.pages import PAGES, ROOT, blocks_of, commands_of
from tests.docs.reader import SESSION, Reader

# CONTRIBUTING.md repeats this list.
NOT_RUN = {
    r"uv tool install ": "it downloads packages",
    r"make |\.venv/bin/": "it is a development task; that its target exists is tested below",
    r"cd tests/|TOOLS=": "it needs each recorded tool",
    r"\.\./shared/bench/": "the benchmark is not in the repository",
    r"docker |export POSTGRES_PASSWORD": "it needs a Docker engine",
    r"sqlite3 ": "it needs SQLite's own shell",
    r"claude |codex ": "it needs that agent",
    r"sayso audit .*--scheduler": "it needs a cluster, which the audit's own tests start",
}
# The example session has false claims, and the manifest is empty.
FAILING = re.compile(r"sayso check (?!.*--min-confidence).*--fail-on")
EITHER = re.compile("--min-confidence")  # the table of confidences is remade from time to time


def steps_of(page):
    for language, block in blocks_of(page):
        if language == "python":
            yield language, block
        elif language == "sh":
            runnable = (c for c in commands_of(block) if not re.match("|".join(NOT_RUN), c))
            yield from ((language, command) for command in runnable)


@pytest.fixture
def reader(home, monkeypatch):
    with ExitStack() as stack:
        yield Reader(home, monkeypatch, stack)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize("page", [page for page in PAGES if any(steps_of(page))])
def test_the_commands_of_a_page(page, reader):
    for language, text in steps_of(page):
        if re.search(r"\b(?:sandbox|live)\b", text) and not shutil.which("bwrap"):
            pytest.skip("bubblewrap is not installed")
        code, output = reader.python(text) if language == "python" else reader.shell(text)
        expected = (0, 1) if EITHER.search(text) else (1,) if FAILING.search(text) else (0,)
        assert code in expected and "Traceback" not in output, f"{text}\n{output}"


@pytest.mark.slow
def test_a_value_that_is_filled_in_is_left_as_it_is(reader, monkeypatch):
    monkeypatch.setattr(PublicKey, "__str__", lambda _: "ed25519:S+a/S/b=")
    assert reader.filled("send ed25519:… S") == f"send ed25519:S+a/S/b= {SESSION}"


def test_what_is_not_run_names_real_targets_and_extras():
    blocks = [block for page in PAGES for kind, block in blocks_of(page) if kind == "sh"]
    commands = "\n".join(command for block in blocks for command in commands_of(block))
    makefile, project = ((ROOT / name).read_text() for name in ("Makefile", "pyproject.toml"))
    targets = set(re.findall(r"^make ([\w-]+)", commands, re.MULTILINE))
    extras = set(",".join(re.findall(r"'\.\[(.+?)\]'", commands)).split(","))
    assert {"demo", "test"} <= targets <= set(re.findall(r"^([\w-]+):", makefile, re.MULTILINE))
    assert {"web"} <= extras <= set(re.findall(r"^(\w+) = \[", project, re.MULTILINE))
    assert [start for start in NOT_RUN if not re.search(f"^(?:{start})", commands, re.M)] == []


def test_a_command_may_span_lines_and_loses_its_comment():
    block = "a 'b # c'  # it's d\ne \\\n  f \"g\n h\"\ni#7\n"
    assert commands_of(block) == ["a 'b # c'", 'e \\\n  f "g\n h"', "i#7"]
