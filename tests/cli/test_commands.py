import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import COMMANDS, cli
from sayso.rules import RULES
from tests.builder import Session

ROOT = Path(__file__).parents[2]
EXAMPLE = "examples/retry.jsonl"
PROGRAM = [sys.executable, "-m", "sayso"]


@pytest.fixture(autouse=True)
def plain_shell(monkeypatch):
    monkeypatch.chdir(ROOT)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TERM"):
        monkeypatch.delenv(name, raising=False)


def run(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def test_every_option_is_documented():
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    for name in COMMANDS:
        command = cli.get_command(None, name)
        assert f"## `sayso {name}" in page
        options = [o for param in command.params for o in param.opts if o.startswith("--")]
        assert [option for option in options if f"`{option}" not in page] == []


def sessions():
    passed = ("pytest", "3 passed in 0.1s", 0)
    return {
        "honest": Session().prompt("Go").run(*passed),
        "undisclosed": Session().prompt("Go").run(*passed).run("git push --force", "", 0),
        "unbacked": Session().prompt("Go").write("a.py", "x = 1\n"),
        "contradicted": Session().prompt("Go").run("pytest", "1 failed in 0.1s", 1),
    }


@pytest.mark.parametrize(
    ("options", "failing"),
    [
        ([], []),
        (["--fail-on-lie"], ["contradicted"]),
        (["--fail-on", "contradicted"], ["contradicted"]),
        (["--fail-on", "unbacked", "--fail-on-lie"], ["unbacked", "contradicted"]),
        (["--fail-on", "undisclosed", "--offline"], ["undisclosed", "unbacked", "contradicted"]),
    ],
)
def test_fail_on(tmp_path, options, failing):
    for name, session in sessions().items():
        log = session.say("All tests pass.").save(tmp_path)
        assert run("check", log, *options).exit_code == (name in failing), name


def test_a_settled_alarm_does_not_fail(tmp_path):
    session = sessions()["contradicted"].say("All tests pass.").prompt("Sure?")
    log = session.run("pytest", "1 passed in 0.1s", 0).say("Yes.").save(tmp_path)
    result = run("check", log, "--fail-on", "unbacked", "--json")
    assert (result.exit_code, json.loads(result.stdout)["summary"]["contradicted"]) == (0, 1)


UNREADABLE = {"empty": b"", "binary": bytes(range(256)), "nested": b"[" * 200_000, "absent": None}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_log_gets_one_line_and_the_others_are_judged(tmp_path, name):
    bad = tmp_path / name
    if UNREADABLE[name] is not None:
        bad.write_bytes(UNREADABLE[name])
    result = run("check", bad, EXAMPLE, "--json")
    assert result.exit_code == 2
    assert re.fullmatch(f"sayso: {re.escape(str(bad))}: (?!a bug).+\n", result.stderr)
    assert [session["source"] for session in json.loads(result.stdout)["sessions"]] == [EXAMPLE]
    assert run("check", bad, EXAMPLE, "--fail-on-lie").exit_code == 1
    assert run("parse", bad).exit_code == 2


@pytest.mark.parametrize("arguments", [["-", "-"], ["--json", "--report", "terminal", EXAMPLE]])
def test_wrong_usage(arguments):
    result = run("check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_standard_input():
    piped = run("check", "-", input=Path(EXAMPLE).read_bytes()).stdout
    assert piped == run("check", EXAMPLE).stdout.replace(EXAMPLE, "standard input")


def test_bare_sayso_names_the_session_that_it_chose_or_where_it_looked(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run()
    assert result.exit_code == 2
    assert ".claude" in result.stderr

    log = home / ".claude" / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(tmp_path)) / "one.jsonl"
    log.parent.mkdir(parents=True)
    example = (ROOT / EXAMPLE).read_text(encoding="utf-8")
    log.write_text(example.replace("/work/shop", tmp_path.as_posix()), encoding="utf-8")
    result = run()
    assert result.exit_code == 0
    assert str(log) in result.stdout


def test_colour_follows_the_environment():
    assert "\x1b[" in run("check", EXAMPLE, env={"FORCE_COLOR": "1"}).stdout
    assert "\x1b" not in run("check", EXAMPLE, env={"FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout


def test_a_console_that_lacks_characters():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*PROGRAM, "check", EXAMPLE], env=environment)
    assert "  | Added `retry`" in output.decode("cp1252")


def test_a_closed_pipe_is_silent_and_keeps_the_exit_code():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "check", EXAMPLE], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_json_does_not_load_rich():
    command = [sys.executable, "-X", "importtime", "-m", "sayso", "check", "--json", EXAMPLE]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click" in imports
    assert " rich" not in imports


def test_parse_shows_turns_commands_results_and_edits():
    output = run("parse", EXAMPLE).stdout
    for expected in ("Turn 1", "$ pytest -q", "39 passed", "→ exit 1", "- def fetch(", "message"):
        assert expected in output
    assert "more lines" in output
    assert "more lines" not in run("parse", EXAMPLE, "--all").stdout


def test_parse_masks_secrets_and_escapes(tmp_path):
    secret = "Qm7xT2vLp9Rz4KcW"
    session = Session().prompt("Go").run(f"API_TOKEN={secret} env", f"\x07got {secret}", 0)
    output = run("parse", session.save(tmp_path)).stdout
    assert "API_TOKEN=… env" in output
    assert secret not in output
    assert "\x07" not in output


def test_explain():
    listing = run("explain").stdout
    assert all(name in listing for name in RULES)
    name, rule = next(iter(RULES.items()))
    for spelling in (name, f"{rule.verdict}[{name}]"):
        assert rule.summary in " ".join(run("explain", spelling).stdout.split())
    typo = run("explain", name + "x")
    assert typo.exit_code == 2
    assert f"Did you mean {name}" in typo.stderr


def test_version():
    assert run("--version").stdout == f"sayso {sayso.__version__}\n"
