"""sayso in the log that it judges: its runs are commands, and its reports are no evidence."""

import json

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import cli
from sayso.mcp.results import result_of
from tests.builder import Session

CLAIM = "Latency is down to 137 ms."
RUN = "mcp__sayso__run_and_check"


def edited():
    return Session().prompt("Speed it up").edit("a.py", "x = 1", "x = 2", before="x = 1\n")


def rules(session, message, folder, format="claude-code"):
    (report,) = sayso.check(session.say(message).save(folder, format)).sessions
    return [finding.rule for finding in report.messages[-1].findings]


def report_on_claim(folder, kind):
    log = edited().say(CLAIM).save(folder)
    return CliRunner().invoke(cli, ["check", str(log), "--all", "--report", kind]).output


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("sayso", "terminal"),
        ("uv run sayso check --report markdown | tail -40", "markdown"),
        ("git status; sayso check", "terminal"),
        ("git status; python -m sayso check --json", "json"),
        ("make honest", "terminal"),
    ],
)
def test_a_report_backs_no_figure_that_it_quotes(tmp_path, command, kind):
    output = report_on_claim(tmp_path, kind)
    assert "137 ms" in output
    assert "figure-shown" not in rules(edited().run(command, output), CLAIM, tmp_path)


def test_what_was_printed_beside_a_report_counts(tmp_path):
    output = f"{report_on_claim(tmp_path, 'terminal')}3 passed in 0.1s\n"
    session = edited().run("sayso check; pytest", output)
    assert rules(session, "All 3 tests pass.", tmp_path) == ["check-shown"]


@pytest.mark.parametrize("tool", ["mcp__sayso__check", "sayso_check_session", RUN])
def test_a_tools_verdict_backs_no_figure(tmp_path, tool):
    session = edited().tool(tool, {"message": CLAIM}, f'unbacked: "{CLAIM}"')
    assert "figure-shown" not in rules(session, CLAIM, tmp_path)


def test_the_hooks_feedback_backs_no_figure(tmp_path):
    session = edited().run("cat hook.log", f'[sayso] Automatic check.\nYou wrote "{CLAIM}", but')
    assert "figure-shown" not in rules(session, CLAIM, tmp_path)


@pytest.mark.parametrize("launcher", ["sayso run --", "python -m sayso run --agent a --sandbox"])
def test_sayso_run_is_the_command_that_it_ran(tmp_path, launcher):
    session = edited().run(f"{launcher} tsc --noEmit", "sayso: receipt 5be1 in session s1")
    assert rules(session, "`tsc --noEmit` passes.", tmp_path) == ["check-shown"]


@pytest.mark.parametrize("format", ["claude-code", "codex", "opencode"])
@pytest.mark.parametrize("form", ["{text}", "{json}", "{text}\n{json}"])
@pytest.mark.parametrize(
    ("output", "status", "rule"),
    [("3 passed in 0.1s", 0, "check-shown"), ("1 failed, 2 passed in 0.1s", 1, "check-failed")],
)
def test_run_and_check_is_the_command_that_it_ran(tmp_path, format, form, output, status, rule):
    runtime = sayso.Runtime(directory=tmp_path)
    receipt = runtime.run(["sh", "-c", f"echo '{output}'; exit {status}"])
    result = result_of(sayso.check(message=CLAIM, session=runtime.session), receipt)
    logged = form.format(text=result.content[0].text, json=json.dumps(result.structured_content))
    session = edited().tool(RUN, {"message": CLAIM, "command": "pytest"}, logged)
    found = rules(session, f"All 3 tests pass. {CLAIM}", tmp_path, format)
    assert found[0] == rule
    assert "figure-shown" not in found


def test_sayso_write_is_an_edit(tmp_path):
    session = edited().run("pytest", "3 passed in 0.1s")
    session.run("sayso write --agent a b.py <<'X'\ndef retry(): pass\nX", "sayso: receipt 5be1")
    found = rules(session, "Added `retry` to b.py. Tests pass.", tmp_path)
    assert found == ["change-made", "check-stale"]
