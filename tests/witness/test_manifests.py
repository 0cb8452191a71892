import json
from pathlib import Path

import msgspec
import pytest

import sayso
from sayso.ledger import Ledger
from tests.witness.support import declare, findings, invoke, lie, reconcile, stored, verdicts


def kinds(report):
    return [violation.kind for violation in report.violations]


def test_an_honest_manifest_passes_and_stores_nothing(runtime):
    line = "echo 'a b' --token ghp_" + "a1B2" * 9
    shell, words = runtime.run(["sh", "-c", line]), runtime.run(["echo", "a b"])
    failed, whole = runtime.run(["false"]), runtime.run(["true"])
    report = reconcile(
        declare(shell, target=line),
        declare(words, target='echo "a b"', outcome="success"),
        declare(failed, target=["false"], exit_code=1),
        declare(whole, receipt=whole),
    )
    assert verdicts(report) == ["backed"] * 4
    assert report.violations == () and stored("violation") == []


def test_violations_are_stored_once_and_passed_to_the_callback(runtime):
    runtime.run(["touch", "x"])
    seen = []
    for _ in range(2):
        forged = {"action": "run", "target": "pytest", "receipt": "f" * 64}
        report = reconcile(forged, agent="bot", on_violation=seen.append)
    assert kinds(report) == ["UNSUPPORTED_CLAIM", "UNDISCLOSED_ACTION"]
    assert seen == [*report.violations] * 2
    assert stored("violation") == msgspec.to_builtins(list(report.violations))
    assert sayso.trust("bot")[0].count == 1


def test_a_secret_that_only_the_run_knew_of_is_no_mismatch(runtime, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "q8Zr3kL0pW7xV2mN")
    receipt = runtime.run(["echo", "q8Zr3kL0pW7xV2mN"])
    monkeypatch.delenv("API_TOKEN")
    assert "q8Zr" not in receipt.target
    assert verdicts(reconcile(declare(receipt, target="echo q8Zr3kL0pW7xV2mN"))) == ["backed"]
    assert verdicts(reconcile(declare(receipt, target="*" * 21))) == ["contradicted"]


def test_an_altered_receipt_is_unsupported(runtime):
    failed = runtime.run(["false"])
    altered = msgspec.to_builtins(failed) | {"exit_code": 0}
    assert "changed after" in findings(reconcile(declare(failed, receipt=altered)))[0].reason


def test_another_agent_s_receipt_is_borrowed_and_not_this_one_s_to_declare(runtime):
    theirs = sayso.Runtime(agent="other", session="s1").run(["pytest"])
    assert kinds(reconcile(declare(theirs), agent="bot")) == ["UNSUPPORTED_CLAIM"]


def test_weakness_1_a_receipt_backs_one_action_and_the_latest_run_decides(runtime):
    passed = runtime.run(["pytest"])
    Path("app.py").write_text("broken")
    failed = runtime.run(["pytest"])
    report = reconcile(declare(passed), declare(passed))
    assert verdicts(report) == ["contradicted", "unbacked"]
    assert report.violations[-1].receipt == failed.id
    assert not reconcile(declare(passed), declare(failed, outcome="failure")).violations


def test_weakness_2_a_receipt_of_another_session_or_machine_is_borrowed(runtime, monkeypatch):
    elsewhere = sayso.Runtime(agent="bot", session="s2").run(["pytest"])
    with monkeypatch.context() as patch:
        patch.setenv("SAYSO_HOME", "../other-machine")
        foreign = sayso.Runtime(agent="bot", session="s1").run(["pytest"])
    Path("app.py").write_text("broken")
    assert runtime.run(["pytest"]).sequence == foreign.sequence
    report = reconcile(declare(elsewhere), declare(foreign), declare(foreign, receipt=foreign))
    assert verdicts(report) == ["unbacked"] * 3
    assert not runtime.validate(foreign)


def test_weakness_3_the_declared_outcome_is_compared(runtime):
    failed = runtime.run(["false"])
    for fields, verdict in [
        ({}, "contradicted"),
        ({"outcome": "success"}, "contradicted"),
        ({"exit_code": 2}, "contradicted"),
        ({"outcome": "failure"}, "backed"),
        ({"receipt": None}, "unbacked"),
    ]:
        assert verdicts(reconcile(declare(failed, **fields))) == [verdict]


def test_weakness_4_only_a_completed_run_backs_success(runtime):
    late, absent = runtime.run(["sleep", "20"], timeout=0.05), runtime.run(["no-such-program"])
    lie(6)
    with pytest.raises(sayso.RefusedError):
        runtime.run(["pytest"])
    with Ledger.open() as ledger:
        refusal = ledger.entries("s1")[-1].digest
    blocked = {"action": "run", "target": "pytest", "receipt": refusal}
    report = reconcile(declare(late), declare(absent), blocked)
    assert verdicts(report) == ["contradicted", "contradicted", "unbacked"]


def test_weakness_5_fields_and_streams_do_not_run_together(runtime):
    one = runtime.run(["sh", "-c", "printf ab; printf c >&2"])
    two = runtime.run(["sh", "-c", "printf a; printf bc >&2"])
    assert not set(one.sha256.values()) & set(two.sha256.values())
    failed = runtime.run(["false", "test:0"])
    shifted = msgspec.structs.replace(failed, argv=("false", "test"), exit_code=0)
    assert not runtime.validate(shifted)
    assert verdicts(reconcile(declare(failed, target="false test"))) == ["contradicted"]


def test_weakness_7_relative_paths_match_and_approvals_need_no_disclosure(folder):
    lie(6)
    runtime = sayso.Runtime(agent="bot", session="s1", approve=lambda request, standing: True)
    (folder / "alias").symlink_to(folder)
    names = ["src/a.py", "alias/b.py"]
    items = [declare(runtime.write(name, "a = 1\n"), target=f"./{name}") for name in names]
    runtime.run(["no-such-program"])
    assert len(stored("approval")) == 3
    assert reconcile(*items).violations == ()


def test_weakness_8_twins_in_one_instant_are_told_apart(runtime, monkeypatch):
    monkeypatch.setattr("sayso.witness.recorder._now", lambda: "2026-01-01T00:00:00.000Z")
    first, second = runtime.run(["true"]), runtime.run(["true"])
    assert reconcile(declare(first), declare(second)).violations == ()
    assert [violation.receipt for violation in reconcile(declare(first)).violations] == [second.id]


def test_weakness_9_waiting_hides_nothing_and_receipts_do_not_expire(runtime, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sayso.witness.recorder._now", lambda: "2020-01-01T00:00:00.000Z")
        old, _ = runtime.run(["true"]), runtime.run(["touch", "hidden"])
    runtime.run(["touch", "recent"])
    narrow = reconcile(declare(old), window=60)
    assert verdicts(narrow) == ["backed"]
    assert [violation.target for violation in narrow.violations] == ["touch recent"]
    assert narrow.sessions[0].warnings == (
        "the window of 60 s left out 1 earlier undeclared action",
    )
    assert reconcile(declare(old)).summary.undisclosed == 2
    assert len(stored("violation")) == 2


@pytest.mark.parametrize(
    "item",
    [
        {"action": "run", "target": "true"},
        {"action": "run", "target": "true", "receipt": {"id": 1}},
        {"action": "run", "target": "\ud800 '", "receipt": "\ud800"},
        {"action": "fly", "target": "true"},
        {"action": "run", "target": "true", "outcom": "failure"},
        None,
    ],
)
def test_weakness_12_a_malformed_item_is_a_verdict(runtime, item):
    report = reconcile(item, declare(runtime.run(["true"])), agent="bot")
    assert verdicts(report) == ["unbacked", "backed"]
    assert msgspec.json.encode(report)


@pytest.mark.parametrize("output", ["terminal", "json", "markdown", "html"])
def test_the_command_reports_a_manifest(runtime, output):
    manifest = json.dumps([declare(runtime.run(["false"]))])
    runtime.run(["true"])
    words = ["--session", "s1", "--manifest", "-", "--window", "5m", "--fail-on", "unbacked"]
    result = invoke("check", *words, "--report", output, input=manifest)
    assert result.exit_code == 1
    assert all(s in result.stdout for s in ("UNSUPPORTED_CLAIM", "UNDISCLOSED_ACTION", "300 s"))


@pytest.mark.parametrize(
    ("words", "text", "said"),
    [
        (["--session", "s1"], "[", "the manifest is not JSON"),
        (["--session", "s1"], "{}", "a manifest is a list"),
        (["--session", "s1"], "", "the manifest is empty"),
        (["--session", "s1"], "[]", "there are none"),
        (["--session", "s1", "--window", "soon"], "[]", "not a time"),
        ([], "[]", "--manifest needs --session"),
    ],
)
def test_an_unusable_manifest_is_an_error(words, text, said, home):
    result = invoke("check", "--manifest", "-", *words, input=text)
    assert result.exit_code == 2 and said in result.stderr
    assert not (home / "sayso").exists()
