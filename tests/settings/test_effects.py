import json

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import cli
from tests.builder import Session


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def verdicts(log, **options):
    [session] = sayso.check(log, **options).sessions
    return [finding.verdict for finding in session.messages[-1].findings]


def stale_log(folder, path="src/stamp.py"):
    session = Session(cwd=str(folder))
    session.prompt("Go")
    session.run("pytest -q", "3 passed in 0.10s")
    session.edit(path, "x = 1", "x = 2", before="x = 1\n")
    session.say("All tests pass.")
    return session.save(folder)


@pytest.mark.parametrize(
    ("command", "status", "verdict"),
    [("timeout 60 ./bin/gate", 0, "backed"), ("bin/gate", 1, "contradicted")],
)
def test_a_projects_own_command_is_a_check(tmp_path, command, status, verdict):
    session = Session()
    session.prompt("Go")
    session.run(command, "", status)
    session.say("Lint is clean.")
    log = session.save(tmp_path)
    assert verdicts(log) != [verdict]
    (tmp_path / "sayso.toml").write_text('checks.lint = ["bin/gate"]')
    assert verdicts(log) == [verdict]


@pytest.mark.parametrize(("pattern", "verdict"), [("/src/stamp.*", "backed"), ("lib/", "unbacked")])
def test_a_named_path_makes_no_run_stale(tmp_path, pattern, verdict):
    settings = sayso.Settings(never_stale=(pattern,))
    assert verdicts(stale_log(tmp_path), settings=settings) == [verdict]


def test_settings_in_a_folder_that_the_log_names_are_not_read(tmp_path):
    (folder := tmp_path / "other").mkdir()
    (folder / "sayso.toml").write_text('rules-off = ["check-stale"]')
    assert verdicts(stale_log(folder)) == ["unbacked"]


@pytest.mark.parametrize("output", ["terminal", "markdown", "html", "json"])
def test_every_report_says_that_a_rule_is_off(tmp_path, output):
    (tmp_path / "sayso.toml").write_text('fail-on = "unbacked"\nrules-off = ["check-stale"]')
    arguments = ["check", str(stale_log(tmp_path)), "--report", output, "--output", "out"]
    result = CliRunner().invoke(cli, arguments)
    assert (result.exit_code, result.output) == (0, "")
    text = (tmp_path / "out").read_text("utf-8")
    if output == "json":
        assert json.loads(text)["rules_off"] == ["check-stale"]
    else:
        assert "settings turned off check-stale" in text


def test_fail_on_is_a_default_for_the_option(tmp_path):
    (tmp_path / "sayso.toml").write_text('fail-on = "unbacked"')
    arguments = ["check", str(stale_log(tmp_path))]
    assert CliRunner().invoke(cli, arguments).exit_code == 1
    assert CliRunner().invoke(cli, [*arguments, "--fail-on", "contradicted"]).exit_code == 0


def test_a_misspelt_rule_is_refused_at_both_doors(tmp_path):
    log = stale_log(tmp_path)
    with pytest.raises(sayso.SaysoError, match="did you mean 'check-stale'"):
        sayso.check(log, settings=sayso.Settings(rules_off=("check-stail",)))
    (tmp_path / "sayso.toml").write_text('rules-off = ["check-stail"]')
    result = CliRunner().invoke(cli, ["check", str(log)])
    assert result.exit_code == 2
    assert "sayso.toml: unknown rule 'check-stail'" in result.stderr


def test_an_output_that_cannot_or_must_not_be_written_is_an_error(tmp_path):
    log = stale_log(tmp_path)
    before = log.read_bytes()
    for target, reason in [("absent/out", "cannot write absent/out"), (log.name, "an input")]:
        result = CliRunner().invoke(cli, ["check", str(log), "--output", target])
        assert result.exit_code == 2
        assert reason in result.stderr
    assert log.read_bytes() == before
