"""One finding in full: the verdict, the claim underlined in its line, the evidence, the help."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from sayso.model.facts import Evidence
from sayso.model.report import Finding, MessageReport, Undisclosed
from sayso.reports import models
from sayso.reports.terminal.page import Page
from sayso.reports.wording import confidence, place_of, where_said, why_past

STYLES = {
    "contradicted": "bold red",
    "unbacked": "bold yellow",
    "undisclosed": "bold magenta",
    "unclear": "bold cyan",
    "backed": "bold green",
    "warning": "bold yellow",
}
MOST_CLAIM_ROWS = 4
MOST_QUOTE_LINES = 4
_GUTTER = ("  │ ", "blue")
_SIGNS = {"command": "$ ", "output": "", "edit": ""}


def show_finding(
    page: Page, finding: Finding, message: MessageReport, source: str, *, locate: bool
) -> None:
    style = STYLES[finding.verdict]
    _title(page, finding.verdict, finding.rule, finding.reason)
    if locate:
        _locate(page, message)
    rows = list(_claim_rows(page, message.text, finding.claim.span))
    for before, claim, after in rows[:MOST_CLAIM_ROWS]:
        page.line(page.text(_GUTTER, before, (claim, "bold"), after))
        page.line(page.text(_GUTTER, " " * cell_len(before), ("^" * cell_len(claim), style)))
    if len(rows) > MOST_CLAIM_ROWS:
        page.line(page.text(_GUTTER, "…"))
    _evidence(page, finding.evidence, source)
    if why := why_past(finding, message):
        _footnote(page, "note", why)
    elif finding.help:
        _footnote(page, "help", finding.help)
    if figure := confidence(finding):
        _footnote(page, "confidence", figure)
    if finding.standing and finding.id:
        _footnote(page, "id", finding.id)
    if finding.read_by:
        _footnote(page, "model", models.reading(finding))
    if ruling := finding.model_ruling:
        _footnote(page, "model", models.ruling(ruling))
        _evidence(page, ruling.evidence, source)
    page.gap()


def show_undisclosed(
    page: Page, action: Undisclosed, message: MessageReport, source: str, *, locate: bool
) -> None:
    _title(page, "undisclosed", action.rule, action.reason)
    if locate:
        _locate(page, message)
    _evidence(page, action.evidence, source)
    page.gap()


def _title(page: Page, verdict: str, rule: str, reason: str) -> None:
    title = page.text((f"{verdict}[{rule}]", STYLES[verdict]), (f": {reason}", "bold"))
    page.hang(Text(), title, under=Text("  "))


def _locate(page: Page, message: MessageReport) -> None:
    page.line(page.text((" --> ", "blue"), where_said(message)))


def _footnote(page: Page, label: str, words: str) -> None:
    page.hang(page.text(("  = ", "blue"), (f"{label}: ", "bold")), page.text(words))


def _claim_rows(page: Page, text: str, span: tuple[int, int]) -> Iterator[tuple[str, str, str]]:
    """What to print before, as and after the claim on each row, measured as it will be shown."""
    width = page.screen.width - len(_GUTTER[0])
    start, end = span
    lines = text[start:end].split("\n")
    for number, line in enumerate(lines):
        claim = page.screen.safe(line.strip() if number else line.rstrip())
        before = "" if number else text[:start].rpartition("\n")[2].lstrip()
        after = text[end:].partition("\n")[0].rstrip() if number == len(lines) - 1 else ""
        room = width - cell_len(claim)
        if room < 0:
            yield from (("", piece.plain, "") for piece in page.wrap(Text(claim), width))
        elif claim:
            kept_for_after = min(cell_len(page.screen.safe(after)), room // 3)
            before = page.tail_of(before, room - kept_for_after)
            yield before, claim, page.head_of(after, room - cell_len(before))


def _evidence(page: Page, quotes: Sequence[Evidence], source: str) -> None:
    places = [place_of(evidence, source) for evidence in quotes]
    column = max((len(place) for place in places if place.startswith("line ")), default=0)
    for evidence, place, before in zip(quotes, places, ["", *places], strict=False):
        if place == before:
            place = ""
        elif place and not place.startswith("line "):  # a file's name is too long for the column
            page.line(page.text(_GUTTER, (f"in {place}", "dim")))
            place = ""
        under = page.text(_GUTTER, " " * (column + 2))
        lead = page.text(_GUTTER, (place.ljust(column + 2), "dim"))
        lines = (_SIGNS[evidence.role] + evidence.quote).strip().split("\n")
        if len(lines) > MOST_QUOTE_LINES:
            lines[MOST_QUOTE_LINES - 1 :] = ["…"]
        for number, line in enumerate(lines):
            page.hang(under if number else lead, page.text(line), under)
    for url in dict.fromkeys(evidence.url for evidence in quotes if evidence.url):
        page.line(page.text(_GUTTER, (url, "dim")))
