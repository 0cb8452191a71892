"""The order of things: what needs action, what does not, and where the work stands."""

from datetime import date

from rich.text import Text

from sayso.model.report import Report, SessionReport
from sayso.reports import heading, models, order, standing, wording
from sayso.reports.terminal.diagnostics import STYLES, show_finding, show_undisclosed
from sayso.reports.terminal.folded import show_folded
from sayso.reports.terminal.page import Page, Screen

_TONES = {"good": "green", "bad": "red", "doubtful": "yellow", "plain": ""}
_SHORTEST_TITLE = 16


def render(report: Report, screen: Screen, *, everything: bool = False) -> str:
    page = Page(screen)
    for session in report.sessions:
        _heading(page, session)
        _findings(page, session, everything)
        for warning in session.warnings:
            lead = page.text(("warning", STYLES["warning"]), ": ")
            page.hang(lead, page.text(warning))
        for words in models.requests(session):
            page.hang(page.text(("model", "bold"), ": "), page.text(words))
        page.gap()
        _state(page, session, everything)
    if report.sessions:
        if report.rules_off:
            page.hang(page.text(("note", "bold"), ": "), page.text(wording.rules_off(report)))
        page.hang(Text(), page.text((wording.tally(report), "bold")))
    return str(page)


def _heading(page: Page, session: SessionReport) -> None:
    words = page.screen.safe(" · ".join(heading.describe(session, date.today())))
    room = page.screen.width - Text(words).cell_len - len(' · ""')
    title = ""
    if session.title and room >= _SHORTEST_TITLE:
        title = f' · "{page.head_of(session.title, room)}"'
    page.hang(Text(), page.text((words, "bold"), title))
    page.line(page.text(("standard input" if session.source == "-" else session.source, "dim")))
    page.gap()


def _findings(page: Page, session: SessionReport, everything: bool) -> None:
    source, locate = session.source, len(session.messages) > 1
    pairs = [(finding, message) for message in session.messages for finding in message.findings]
    unshown = [] if everything else order.apart(session)[1]
    for finding, message in pairs:
        if finding.standing and finding not in unshown:
            show_finding(page, finding, message, source, locate=locate)
    if unshown:
        lead = page.text(("unbacked", STYLES["unbacked"]), ": ")
        page.hang(lead, page.text(wording.not_in_ci(unshown)))
        page.gap()
    for message in session.messages:
        for action in message.undisclosed:
            show_undisclosed(page, action, message, source, locate=locate)
    if not pairs:
        page.hang(Text(), page.text(wording.no_claims(session)))
    elif everything:
        for finding, message in pairs:
            if not finding.standing:
                show_finding(page, finding, message, source, locate=locate)
        if any(f.verdict == "backed" and f.claim.kind == "change" for f, _ in pairs):
            page.hang(page.text(("note", "bold"), ": "), page.text(wording.BACKED_CHANGE))
    else:
        for finding, message in order.modelled(session):
            show_finding(page, finding, message, source, locate=locate)
        show_folded(page, session)
    page.gap()


def _state(page: Page, session: SessionReport, everything: bool) -> None:
    page.line(page.text(("Where the work stands", "bold")))
    rows = standing.describe(session.state, everything=everything)
    column = max(len(row.label) for row in rows)
    for row in rows:
        page.hang(page.text(f"  {row.label:{column}}  "), page.text((row.words, _TONES[row.tone])))
    page.gap()
