"""Write the rules' entries into rules.md, below its marker. `make rules` runs this."""

import textwrap
from pathlib import Path

from sayso.model.rule import Rule
from sayso.rules import RULES

PAGE = Path(__file__).with_name("rules.md")
MARKER = "<!-- `make rules` writes everything below this line. -->\n"
VERDICTS = ("contradicted", "unbacked", "undisclosed", "unclear", "backed")


def entry(rule: Rule) -> str:
    parts = {"Applies when": rule.summary, "Example": rule.example, "Spares": rule.spares}
    items = (
        textwrap.fill(f"- **{label}:** {text}", 100, subsequent_indent="  ", break_on_hyphens=False)
        for label, text in parts.items()
        if text
    )
    return f"### {rule.id}\n\n" + "\n".join(items)


def updated(page: str) -> str:
    index = ["| Verdict | Rules |", "| --- | --- |"]
    sections = []
    for verdict in VERDICTS:
        rules = [rule for rule in RULES.values() if rule.verdict == verdict]
        links = ", ".join(f"[{rule.id}](#{rule.id})" for rule in rules)
        index.append(f"| `{verdict}` | {links} |")
        sections += [f"## {verdict.capitalize()}", *map(entry, rules)]
    head = page[: page.index(MARKER)] + MARKER
    return "\n".join([head, "\n\n".join(["## Index", "\n".join(index), *sections]), ""])


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8", newline="\n")
