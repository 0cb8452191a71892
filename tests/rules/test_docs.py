import runpy
from pathlib import Path

from sayso.rules import RULES

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "rules.md").read_text("utf-8")


def test_the_page_is_current():
    updated = runpy.run_path(str(DOCS / "update_rules.py"))["updated"]
    assert updated(PAGE) == PAGE, "run `make rules`"


def test_every_rule_has_an_entry_with_an_example():
    for rule in RULES.values():
        assert f"\n### {rule.id}\n" in PAGE
        assert rule.example, rule.id


def test_every_rule_that_accuses_says_what_it_spares():
    accusing = (rule for rule in RULES.values() if rule.verdict not in ("backed", "unclear"))
    assert [rule.id for rule in accusing if not rule.spares] == []
