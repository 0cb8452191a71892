"""What a new user is told: the help, hints after a slip, and the shell's completion."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import COMMANDS, cli
from sayso.settings import extras

EXAMPLE = Path(__file__).parents[2] / "examples/retry.jsonl"


def run(*words, **options):
    return CliRunner().invoke(cli, list(map(str, words)), prog_name="sayso", **options)


def test_the_help_lists_every_module_that_holds_a_command():
    listed = [line.split()[0] for line in run("--help").stdout.splitlines() if line.strip()]
    modules = Path(sayso.__file__).with_name("cli").glob("[!_]*.py")
    commands = [m.stem.replace("_", "-") for m in modules if "\n@click." in m.read_text("utf-8")]
    assert sorted(commands) == list(COMMANDS)
    assert set(commands) <= set(listed)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_help_that_fits_the_screen(name):
    command = cli.get_command(None, name)
    options = [one for one in command.params if isinstance(one, click.Option)]
    assert [option.name for option in options if not option.help] == []
    assert max(map(len, run(name, "--help").stdout.splitlines())) <= 80


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ([EXAMPLE], f"`sayso check {EXAMPLE}`"),
        (["--last"], "`sayso check --last`"),
        (["--fail-on=unbacked"], "`sayso check --fail-on=unbacked`"),
        (["help"], "`sayso --help`"),
        (["chek"], "No such command 'chek'"),
        (["x" * 5000], "No such command"),
        (["check", EXAMPLE, "--message", "All tests pass."], "pipe it to --message -"),
        (["audit", "--json", "--report", "csv"], "--json cannot be used with --report csv"),
    ],
)
def test_a_slip_gets_a_hint(words, hint):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert hint in result.stderr


def test_a_cluster_is_used_only_with_a_word_on_secrets(tmp_path):
    result = run("audit", tmp_path, "--scheduler", "127.0.0.1:1", "--json")  # no log, no connection
    assert json.loads(result.stdout)["total"]["sessions"] == 0
    assert "secrets unmasked" in result.stderr


def test_a_refusal_says_that_it_is_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("run", "--readable", tmp_path, "--", "true")
    assert result.exit_code == 125
    assert result.stderr.startswith("sayso: refused: ")


@pytest.mark.parametrize(("here", "named"), [((), "llm"), (("mcp", "anthropic"), "llm,mcp")])
def test_the_advice_for_one_extra_keeps_the_others(monkeypatch, here, named):
    monkeypatch.setattr(extras, "find_spec", lambda module: module in here)
    assert f"'.[{named}]'" in extras.how_to_get("llm")


def offered(line):
    words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    return run(env={"_SAYSO_COMPLETE": "bash_complete", **words}).stdout.split()


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("sayso veri", "plain,verify-evidence"),
        ("sayso check --fail-on unb", "plain,unbacked"),
        ("sayso check exa", "file,exa"),
        ("sayso parse exa", "file,exa"),
        ("sayso audit exa", "file,exa"),
        ("sayso pr --evidence exa", "file,exa"),
        ("sayso verify-evidence --file exa", "file,exa"),
        ("sayso explain check-parti", "plain,check-partial"),
        ("sayso live sl", "plain,slug"),
    ],
)
def test_completion(line, offer):
    assert offered(line) == [offer]


def test_completion_offers_only_the_ids_that_are_safe_unquoted(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert offered("sayso check --session ") == []
    assert list(home.iterdir()) == []
    for session in ("job-7", "job;8", "other"):
        sayso.Runtime(session=session).write("a.txt", "")
    for command in ("check", "ledger show", "verify-evidence"):
        assert offered(f"sayso {command} --session jo") == ["plain,job-7"]


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_bash_completes_through_the_script(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    script = """
        eval "$(_SAYSO_COMPLETE=bash_source sayso)"
        COMP_WORDS=(sayso doc) COMP_CWORD=1; _sayso_completion sayso; echo "${COMPREPLY[@]}"
    """
    assert subprocess.check_output(["bash", "-c", script], text=True) == "doctor\n"
