"""The findings that need no action, in a few lines."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from sayso.model.plural import count
from sayso.model.report import ALARMS, Finding, SessionReport
from sayso.reports.order import is_modelled
from sayso.reports.terminal.diagnostics import STYLES
from sayso.reports.terminal.page import Page
from sayso.reports.wording import claim_words, place_of

MOST_ROWS = 6
_LABEL = len("unclear  ")
_LISTED = ("--all lists them", "--all lists it")


def show_folded(page: Page, session: SessionReport) -> None:
    findings = [f for message in session.messages for f in message.findings if not is_modelled(f)]
    backed = [finding for finding in findings if finding.verdict == "backed"]
    # What the reader has just been told is worth a row each. Earlier messages are history.
    latest = session.messages[-1].findings if session.messages else ()
    worthy = [f for f in latest if f.verdict == "backed" and f.claim.kind != "change"]
    worthy = [finding for finding in worthy if not is_modelled(finding)]
    shown = sorted(worthy, key=lambda finding: finding.claim.kind != "check")[:MOST_ROWS]
    edits = sum(finding.claim.kind == "change" for finding in backed)
    rest = len(backed) - len(shown) - edits

    rows = _table(page, shown, session.source)
    if rest:
        rows.append(_fold(page, rest, count(rest, "other claim" if shown else "claim")))
    if edits:
        rows.append(_fold(page, edits, f"{count(edits, 'edit')} found, behaviour not judged"))
    _group(page, "backed", rows)
    if unclear := sum(finding.verdict == "unclear" for finding in findings):
        words = f"{count(unclear, 'claim')} that the record cannot settle"
        _group(page, "unclear", [_fold(page, unclear, words)])
    if past := sum(finding.verdict in ALARMS and not finding.standing for finding in findings):
        words = f"{count(past, 'alarm')} settled later or raised mid-turn"
        _group(page, "past", [_fold(page, past, words)])
    page.gap()


def _fold(page: Page, number: int, words: str) -> Text:
    return page.text(words, (f" ({_LISTED[number == 1]})", "dim"))


def _group(page: Page, label: str, rows: Sequence[Text]) -> None:
    for number, row in enumerate(rows):
        lead = "" if number else label
        page.hang(page.text((lead.ljust(_LABEL), STYLES.get(label, "bold"))), row)


def _table(page: Page, findings: Sequence[Finding], source: str) -> list[Text]:
    """Each claim, the words that back it, and where they are."""
    if not findings:
        return []
    cells = [[page.screen.safe(cell) for cell in _cells(finding, source)] for finding in findings]
    claims, quotes, places = (max(map(cell_len, column)) for column in zip(*cells, strict=True))
    room = page.screen.width - _LABEL - places - 4
    claims = min(claims, max(room * 3 // 5, room - quotes))
    quotes = min(quotes, room - claims)
    return [
        page.text(_cell(page, claim, claims), (_cell(page, quote, quotes) + place, "dim"))
        for claim, quote, place in cells
    ]


def _cells(finding: Finding, source: str) -> tuple[str, str, str]:
    if not finding.evidence:
        return claim_words(finding), "", ""
    outputs = (evidence for evidence in finding.evidence if evidence.role == "output")
    best = next(outputs, finding.evidence[0])
    quote = " ".join(best.quote.strip("= ").split())  # less a runner's ruled lines and padding
    return (
        claim_words(finding),
        f"$ {quote}" if best.role == "command" else quote,
        place_of(best, source) if best.source == source else "other log",
    )


def _cell(page: Page, words: str, width: int) -> str:
    words = page.head_of(words, width)
    return words + " " * (width + 2 - cell_len(words))
