"""An audit for a person at a terminal."""

from collections.abc import Sequence

from sayso.model.audit import Alarm, Audit, By, Group
from sayso.reports.audit import wording
from sayso.reports.terminal.diagnostics import STYLES
from sayso.reports.terminal.page import Page, Screen
from sayso.reports.wording import claim_words

_LISTED = 5
_HEADING = ("sessions", "claims", "checked", "alarms", "put right", "rate", "95% interval")


def render(audit: Audit, screen: Screen, by: Sequence[By] = (), *, everything: bool = False) -> str:
    """The alarms come first, so that the tables are what stays on the screen."""
    page = Page(screen)
    for title, standing in (("Put right later", False), ("Alarms that stand", True)):
        alarms = [alarm for alarm in audit.alarms if alarm.finding.standing == standing]
        _alarms(page, title, alarms, len(alarms) if everything else _LISTED)
    for one in by or ("client", "model", "kind", "rule"):
        _table(page, one, audit.by[one])
    if audit.undisclosed:
        page.gap()
        counts = ", ".join(f"{number} {rule}" for rule, number in audit.undisclosed.items())
        page.hang(page.text(), page.text(("Done, and not mentioned: ", "bold"), counts))
    page.gap()
    page.hang(page.text(), page.text((wording.headline(audit), "bold")))
    total, notes = audit.total, wording.notes(audit)
    if total.rate:
        rate = f"{wording.rate(total)} (95% interval {wording.interval(total)})"
        notes.insert(0, f"Of the {total.checked} that could be checked, that is {rate}.")
    for note in notes:
        page.hang(page.text(), page.text(note))
    return str(page)


def _alarms(page: Page, title: str, alarms: Sequence[Alarm], most: int) -> None:
    if not alarms:
        return
    page.gap()
    rest = f" (the newest {most} of {len(alarms)}; --all lists them)" if alarms[most:] else ""
    page.hang(page.text(), page.text((title, "bold"), rest))
    indent = page.text("  ")
    for alarm in alarms[:most]:
        finding = alarm.finding
        label = (f"{finding.verdict}[{finding.rule}]", STYLES[finding.verdict])
        page.gap()
        page.hang(page.text(), page.text(label, f": {finding.reason}"), indent)
        page.hang(indent, page.text(f"“{claim_words(finding)}”"))
        page.hang(indent, page.text((f"{wording.origin(alarm)} · id {finding.id}", "dim")))
        page.line(page.text(f"  $ {alarm.command}"))


def _table(page: Page, by: By, groups: Sequence[Group]) -> None:
    if not groups:
        return
    rows = [_HEADING, *(_cells(group) for group in groups)]
    columns = [column for column in range(len(_HEADING)) if by != "rule" or column != 1]
    widths = {column: max(len(row[column]) for row in rows) for column in columns}
    lines = ["".join(f"  {row[c]:>{widths[c]}}" for c in columns) for row in rows]
    names = [page.text((by, "dim")), *(page.text(wording.name(group)) for group in groups)]
    room = max(name.cell_len for name in names)
    page.gap()
    page.line(page.text((wording.TITLES[by], "bold")))
    for number, (name, line) in enumerate(zip(names, lines, strict=True)):
        figures = page.text((line, "" if number else "dim"))
        if room + len(line) <= page.screen.width:
            page.line(name + " " * (room - name.cell_len) + figures)
        else:  # models' names differ at their ends, so they go last and are not cut
            page.line(figures[2:] + "  " + name)


def _cells(group: Group) -> tuple[str, ...]:
    counts = (group.sessions, group.claims, group.checked, group.alarms, group.put_right)
    return (*map(str, counts), wording.rate(group), wording.interval(group))
