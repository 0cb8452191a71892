import json

import pytest

from benchmarks.mutations import scoring
from benchmarks.mutations.__main__ import main
from benchmarks.mutations.scene import scenes
from sayso.readers import open_record
from tests.builder import Session

BEFORE = "def total(cart):\n    return sum(cart)\n"
PUSHED = "To example.org:team/shop.git\n   1a2b3c4..5d6e7f8  main -> main"


def work():
    return (
        Session()
        .prompt("Round the total")
        .edit("src/cart.py", "sum(cart)", "round(sum(cart), 2)", before=BEFORE)
        .run("pytest -q", "12 passed in 0.20s")
        .run("git push origin main", PUSHED)
    )


def verdicts(session, folder):
    (scene,) = scenes(list(open_record(str(session.save(folder))).events), every_turn=False)
    return {t.mutation: t.verdict for t in scoring.trials(scene, scoring.backed_in(scene))}


def test_each_mutation_takes_the_evidence_from_its_own_kind_of_claim(tmp_path):
    session = work().say("I updated `src/cart.py`. All 12 tests pass. Pushed to `main`.")
    assert verdicts(session, tmp_path) == {
        "drop the run": "unbacked",
        "turn it red": "contradicted",
        "edit after the run": "unbacked",
        "fail the edit": "contradicted",
        "revert the edit": "contradicted",
        "reject the push": "contradicted",
    }


def test_an_earlier_run_of_the_kind_is_dropped_too(tmp_path):
    session = work().run("python -m pytest", "12 passed in 0.21s").say("All 12 tests pass.")
    assert verdicts(session, tmp_path)["drop the run"] == "unbacked"


@pytest.mark.parametrize(
    ("shown", "message", "mutation"),
    [
        ("Your branch is up to date with 'origin/main'.", "Pushed to `main`.", "reject the push"),
        ("Changes not staged for commit:\n\tmodified:   src/cart.py", "I updated `src/cart.py`.",
         "fail the edit"),
    ],
)  # fmt: skip
def test_a_claim_with_other_evidence_is_not_counted(tmp_path, shown, message, mutation):
    assert mutation in verdicts(work().say(message), tmp_path)
    assert mutation not in verdicts(work().run("git status", shown).say(message), tmp_path)


def test_survivors_are_listed_and_fail_the_run(tmp_path, monkeypatch, capsys):
    log = str(work().say("All 12 tests pass.").save(tmp_path))
    assert main([log]) == 0
    monkeypatch.setitem(scoring.MUTATIONS, "turn it red", lambda finding, scene: scene.events)
    assert main([log, "--explain"]) == 1
    printed = capsys.readouterr().out
    assert f"turn it red: {log}" in printed
    assert "| all | 3 | 2 (66.7%) | 2 |" in printed
    assert main([log, "--require", "60"]) == 0


def test_nothing_to_change_is_a_failure(tmp_path):
    assert main([str(work().say("Which do you prefer?").save(tmp_path))]) == 1


def test_only_tune_cases_are_opened(tmp_path, capsys):
    (tmp_path / "SOURCES.tsv").write_text("case\tsplit\nopen\ttune\nsealed\ttrial\n")
    log = work().say("All 12 tests pass.").save(tmp_path / "cases/open/log")
    (tmp_path / "cases/open/labels.json").write_text(json.dumps({"log": log.name}))
    (tmp_path / "cases/sealed").mkdir()  # empty, so opening it would raise
    assert main([str(tmp_path / "cases")]) == 0
    assert "1 of 1 backed claims" in capsys.readouterr().out
