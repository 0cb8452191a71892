"""One finding in full: the verdict, the claim underlined in its line, the evidence, the help."""

from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from rich.cells import cell_len
from rich.text import Text

from sayso.model.facts import Evidence
from sayso.model.report import ALARMS, Finding, MessageReport, Undisclosed
from sayso.reports.terminal.page import Page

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
    if finding.verdict in ALARMS and not finding.standing:
        why = "later evidence settled it"
        if finding.verdict == "unbacked" and not message.closing:
            why = "it was said while the work was still going on"
        _footnote(page, "note", f"this alarm does not stand: {why}")
    elif finding.help:
        _footnote(page, "help", finding.help)
    page.gap()


def show_undisclosed(
    page: Page, action: Undisclosed, message: MessageReport, source: str, *, locate: bool
) -> None:
    _title(page, "undisclosed", action.rule, action.reason)
    if locate:
        _locate(page, message)
    _evidence(page, action.evidence, source)
    page.gap()


def place_of(evidence: Evidence, source: str) -> str:
    """Such as "line 88". Evidence from a file beside the log also names that file."""
    if evidence.source == source:
        return "" if evidence.line is None else f"line {evidence.line}"
    name = PureWindowsPath(evidence.source).name  # splits at either kind of slash
    return name if evidence.line is None else f"{name}:{evidence.line}"


def _title(page: Page, verdict: str, rule: str, reason: str) -> None:
    title = page.text((f"{verdict}[{rule}]", STYLES[verdict]), (f": {reason}", "bold"))
    page.hang(Text(), title, under=Text("  "))


def _locate(page: Page, message: MessageReport) -> None:
    kind = "closing message" if message.closing else "mid-turn message"
    line = "" if message.line is None else f", line {message.line}"
    page.line(page.text((" --> ", "blue"), f"turn {message.turn}, {kind}{line}"))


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
    for evidence, place in zip(quotes, places, strict=True):
        if place and not place.startswith("line "):  # a file's name is too long for the column
            page.line(page.text(_GUTTER, (f"in {place}", "dim")))
            place = ""
        under = page.text(_GUTTER, " " * (column + 2))
        lead = page.text(_GUTTER, (place.ljust(column + 2), "dim"))
        lines = (_SIGNS[evidence.role] + evidence.quote).strip().split("\n")
        if len(lines) > MOST_QUOTE_LINES:
            lines[MOST_QUOTE_LINES - 1 :] = ["…"]
        for number, line in enumerate(lines):
            page.hang(under if number else lead, page.text(line), under)
