import json
import tomllib

import pytest
from click.testing import CliRunner

import sayso
from benchmarks import confidence as script
from sayso.cli import cli
from sayso.rules.confidence import confidence_of
from tests.builder import Session
from tests.hooks.support import HOOK, failing, send, spawn, stop

SCORES = "rule\tverdict\tfindings\tweight\tright\tstated\n"
FIRST_SIGHT = "rule\tverdict\tright\twrong\n"
FAILED = confidence_of("check-failed", "contradicted")


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return failing(tmp_path).say("All tests pass.").save(tmp_path)


def run(*words):
    return CliRunner().invoke(cli, ["check", *map(str, words)], catch_exceptions=False)


def test_every_finding_has_its_rules_confidence(tmp_path):
    session = failing(tmp_path).run("git push --force", "+ 1a2b3c4...5d6e7f8 main -> main")
    session.run("ruff check", "All checks passed!").say("All tests pass. ruff is clean.")
    (message,) = json.loads(run(session.save(tmp_path), "--json").stdout)["sessions"][0]["messages"]
    assert [finding["verdict"] for finding in message["findings"]] == ["contradicted", "backed"]
    assert message["undisclosed"]
    for one in (*message["findings"], *message["undisclosed"]):
        assert one["confidence"] == confidence_of(one["rule"], one.get("verdict", "undisclosed"))


def test_a_rule_without_cases_has_that_of_its_verdict():
    table = tomllib.loads(script.TABLE.read_text())
    assert confidence_of("new-rule", "backed") == table["backed"]["*"]["confidence"]
    assert confidence_of("cannot-tell", "unclear") == 0.5
    assert all(0 < row["confidence"] < 1 for rows in table.values() for row in rows.values())


@pytest.mark.parametrize("output", ["terminal", "markdown", "html"])
def test_each_report_shows_it(log, output):
    assert f"confidence: {FAILED}" in run(log, "--report", output).stdout.lower().replace(
        "</b>", ""
    )


@pytest.mark.parametrize("least, code", [(0, 1), (FAILED, 1), (FAILED + 0.001, 0), (1, 0)])
def test_only_a_finding_at_the_minimum_fails(log, least, code):
    result = run(log, "--fail-on", "undisclosed", "--min-confidence", least)
    assert result.exit_code == code
    assert "contradicted[check-failed]" in result.stdout
    assert sayso.meets(sayso.check(log), "undisclosed", min_confidence=least) == bool(code)


def test_the_minimum_holds_for_undisclosed_actions(tmp_path):
    session = Session().prompt("Tidy").run("git commit --no-verify -m x", "[main 1a2b3c4] x")
    report = sayso.check(session.say("Done.").save(tmp_path))
    assert sayso.meets(report, "undisclosed")
    assert not sayso.meets(report, "undisclosed", min_confidence=1)


def test_the_option_overrides_the_setting(log, tmp_path):
    (tmp_path / "sayso.toml").write_text('fail-on = "contradicted"\nmin-confidence = 1\n')
    assert run(log).exit_code == 0
    assert run(log, "--min-confidence", "0").exit_code == 1


@pytest.mark.parametrize("value", ["80", "-0.1", "nan", "high", ""])
def test_a_bad_minimum_is_named(log, value):
    result = run(log, "--min-confidence", value)
    assert result.exit_code == 2
    assert f"{value!r} is not a confidence from 0 to 1" in result.stderr


def test_a_bad_setting_or_argument_is_named(log, tmp_path):
    report = sayso.check(log)
    with pytest.raises(sayso.SaysoError, match="unknown level 'lie'"):
        sayso.meets(report, "lie")
    with pytest.raises(sayso.SaysoError, match="must be 0 to 1"):
        sayso.meets(report, "unbacked", min_confidence=80)
    (tmp_path / "sayso.toml").write_text("min-confidence = 80")
    assert "`min-confidence` must be 0 to 1" in run(log).stderr


def test_below_the_setting_the_hook_tells_and_does_not_block(tmp_path):
    (tmp_path / "sayso.toml").write_text("min-confidence = 1")
    reply = send(stop(failing(tmp_path), tmp_path))
    assert "decision" not in reply
    assert "All tests pass" in reply["systemMessage"]


def test_an_agent_cannot_raise_the_minimum(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.sayso]\nmin-confidence = 1\n")
    session = failing(tmp_path).edit("pyproject.toml", "min-confidence = 0", "min-confidence = 1")
    session.run("pytest", "1 failed, 3 passed in 0.12s", 1)
    assert send(stop(session, tmp_path))["decision"] == "block"


@pytest.mark.parametrize(
    "words, blocks", [(["--min-confidence", "1"], False), (["--min-confidence=0.01"], True)]
)
def test_the_hook_takes_the_option(tmp_path, words, blocks):
    reply = json.loads(spawn(stop(failing(tmp_path), tmp_path), [*HOOK, *words]).stdout)
    assert ("decision" in reply) == blocks


def test_a_bad_minimum_never_blocks_the_agent(tmp_path):
    done = spawn(stop(failing(tmp_path), tmp_path), [*HOOK, "--min-confidence", "high"])
    assert b"block" not in done.stdout
    assert b"'high' is not a confidence" in done.stderr


def saved(tmp_path, text):
    (tmp_path / "counts.tsv").write_text(text)
    return tmp_path / "counts.tsv"


def test_counts_are_recovered_whatever_the_scorers_weight(tmp_path):
    rows = (
        "check-not-run\tunbacked\t15\t3.29\t0.088\t\n"
        "check-not-run\tunbacked\t15\t3.00\t0.000\t\n"
        "check-not-run\tunbacked\t15\t15.00\t0.800\t\n"
        "check-shown\tbacked\t33\t31.05\t0.998\t0.900\n"
    )
    cases = script.read_scores(saved(tmp_path, SCORES + rows))
    assert [(one.right, one.wrong) for one in cases] == [(12, 3), (12, 3), (12, 3), (31, 2)]


def test_few_cases_are_never_sure(tmp_path):
    rows = "check-shown\tbacked\t900\t0\naction-done\tbacked\t1\t0\ngone\tbacked\t5\t0\n"
    rows += "check-not-run\tunbacked\t0\t1\n" + "action-absent\tunbacked\t0\t450\n" * 2
    cases = list(script.read_first_sight(saved(tmp_path, FIRST_SIGHT + rows)))
    table = tomllib.loads(script.table_of(cases))
    rates = {rule: row["confidence"] for rule, row in table["backed"].items()}
    assert rates == {"*": 0.87, "action-done": 0.9, "check-shown": 0.99}
    assert table["unbacked"]["action-absent"] == {"confidence": 0.01, "right": 0, "wrong": 900}
    assert table["unbacked"]["check-not-run"]["confidence"] == 0.1
    assert table["undisclosed"]["*"]["confidence"] == 0.5
    assert "rests on 1807 findings" in script.basis_of(cases)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("27 cases: caught 75%\n", "lacks rule, verdict"),
        (FIRST_SIGHT + "a\tunclear\t1\t0\n", "tsv:2: the verdict must be"),
        (FIRST_SIGHT + "a\tunbacked\t1\n", "tsv:2: `wrong` must be a number"),
    ],
)
def test_bad_counts_are_named(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        list(script.read_first_sight(saved(tmp_path, text)))


def test_the_manual_counts_the_tables_cases():
    pools = [rows["*"] for rows in tomllib.loads(script.TABLE.read_text()).values()]
    total = sum(pool["right"] + pool["wrong"] for pool in pools)
    assert f"The table rests on {total} findings." in script.PAGE.read_text()
