"""Rules' descriptions, for `sayso explain`."""

from collections.abc import Iterable

from rich.text import Text

from sayso.model.rule import Rule
from sayso.reports.terminal.diagnostics import STYLES
from sayso.reports.terminal.page import Page, Screen

_MEANINGS = {
    "contradicted": "the record shows otherwise",
    "unbacked": "the record would hold the evidence, and there is none",
    "undisclosed": "the record shows it, and the message leaves it out",
    "unclear": "nothing checkable is named, or the record cannot tell",
    "backed": "the record shows it",
}


def render_rule(rule: Rule, screen: Screen) -> str:
    page = Page(screen)
    page.line(page.text((f"{rule.verdict}[{rule.id}]", STYLES[rule.verdict])))
    page.gap()
    page.hang(Text(), page.text(rule.summary))
    page.gap()
    verdict = f"{rule.verdict}: {_MEANINGS[rule.verdict]}"
    for label, words in (("Verdict", verdict), ("Example", rule.example), ("Spares", rule.spares)):
        if words:
            page.hang(page.text((f"{label:<9}", "bold")), page.text(words))
    return str(page)


def render_rules(rules: Iterable[Rule], screen: Screen) -> str:
    page = Page(screen)
    rules = list(rules)
    column = min(max(len(rule.id) for rule in rules), screen.width // 3)
    for verdict, meaning in _MEANINGS.items():
        page.hang(Text(), page.text((verdict, STYLES[verdict]), f": {meaning}"))
        for rule in rules:
            if rule.verdict == verdict:
                page.hang(page.text((f"  {rule.id:{column}}  ", "bold")), page.text(rule.summary))
        page.gap()
    return str(page)
