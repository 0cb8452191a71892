"""Each quote's own line, in logs where a command's output runs over many."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from sayso.model.facts import Evidence
from sayso.model.report import Finding, MessageReport, Undisclosed

Quoting = TypeVar("Quoting", Finding, Undisclosed)


def located(message: MessageReport, texts: Mapping[str, str]) -> MessageReport:
    """`texts` holds such logs by source."""
    lines = {source: text.split("\n") for source, text in texts.items()}

    def locate(item: Quoting) -> Quoting:
        # Output without a prompt has no command to quote.
        quoted = (evidence for evidence in item.evidence if evidence.quote)
        return replace(item, evidence=tuple(_located(e, lines.get(e.source, [])) for e in quoted))

    return replace(
        message,
        findings=tuple(locate(finding) for finding in message.findings),
        undisclosed=tuple(locate(action) for action in message.undisclosed),
    )


def located_quotes(quotes: Iterable[Evidence], texts: Mapping[str, str]) -> tuple[Evidence, ...]:
    return tuple(_located(quote, texts.get(quote.source, "").split("\n")) for quote in quotes)


def _located(evidence: Evidence, lines: list[str]) -> Evidence:
    """Its line so far is where the command, its output or the file's diff begins."""
    words = evidence.quote.strip("…")
    onward = range((evidence.line or 1) - 1, len(lines))
    holding = [index for index in onward if words in lines[index]]
    if evidence.role == "output":
        holding = [index for index in holding if lines[index].strip() == words] or holding
    return replace(evidence, line=holding[0] + 1) if holding else evidence
