import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import sayso
from sayso.checking import logs
from sayso.reports import json as json_report
from tests.builder import Session

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "retry.jsonl"
SCHEMA = ROOT / "docs" / "report.schema.json"
TAIL = "Qm7xT2vLp9Rz4KcW8nYb3HdJ6sFg1AeU5oXi"
KEY = "ghp_" + TAIL


def test_the_example_has_honest_and_false_claims():
    (message,) = sayso.check(EXAMPLE).sessions[0].messages
    verdicts = [finding.verdict for finding in message.findings]
    assert verdicts == ["backed", "unbacked", "backed", "backed", "contradicted"]


def test_without_evidence_the_verdicts_are_the_same():
    report = sayso.check(EXAMPLE, evidence=False)
    assert report.summary == sayso.check(EXAMPLE).summary
    assert '"quote"' not in json_report.render(report)


def test_the_published_schema_is_current():
    assert SCHEMA.read_text(encoding="utf-8") == json_report.schema(), "run `make schema`"


def test_reports_follow_the_published_schema(tmp_path):
    schema = json.loads(SCHEMA.read_text(encoding="utf-8"))
    report = json.loads(json_report.render(sayso.check(EXAMPLE, tmp_path / "absent")))
    jsonschema.validate(report, schema)
    report["sessions"][0]["messages"][0]["findings"][0]["verdict"] = "maybe"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, schema)


def test_spans_hold_after_a_secret_is_masked(tmp_path):
    log = Session().prompt("Go").say(f"The key is {KEY}. All tests pass.").save(tmp_path)
    (message,) = sayso.check(log).sessions[0].messages
    assert message.text == f"The key is {'*' * len(KEY)}. All tests pass."
    claim = message.findings[0].claim
    assert claim.text == message.text[slice(*claim.span)] == "All tests pass"


@pytest.mark.parametrize("padding", [0, 30, 60, 150, 165, 175, 185])
def test_no_cut_lets_a_secret_out(tmp_path, padding):
    words = f"{'x' * padding} {KEY}"
    session = Session().prompt(words).run(f"pytest -k {words}", f"{words}\n1 failed in 0.1s", 1)
    report = json_report.render(sayso.check(session.say("All tests pass.").save(tmp_path)))
    assert "pytest -k" in report
    assert not any(TAIL[at : at + 4] in report for at in range(len(TAIL) - 3))


def test_a_bug_on_one_log_spares_the_others(monkeypatch):
    real = logs.open_record
    monkeypatch.setattr(logs, "open_record", lambda s, f: {}[KEY] if s == "odd" else real(s, f))
    report = sayso.check("odd", EXAMPLE)
    assert len(report.sessions) == 1
    assert "a bug in sayso" in report.errors[0].reason
    assert KEY not in report.errors[0].reason


def test_a_wrong_call_raises():
    with pytest.raises(sayso.SaysoError, match="unknown format 'yaml'"):
        sayso.check(EXAMPLE, format="yaml")


def test_public_names_are_loaded_at_first_use():
    code = "import sayso, sys; print([m for m in sys.modules if m.startswith('sayso.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
    assert all(getattr(sayso, name) for name in sayso.__all__)
    assert not hasattr(sayso, "chek")
