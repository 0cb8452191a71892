"""A pull request's report as a comment, a step summary and Actions' annotations."""

from collections.abc import Iterator

from sayso.model.report import Report
from sayso.reports import markdown, order, wording
from sayso.reports.plain import printable

LONGEST_SUMMARY = 2**20
_CUT = "**Note:** this report is cut to fit. `sayso pr` prints all of it."
_RESERVED = 300  # bytes, for the closing blocks


def page(report: Report, longest: int) -> str:
    """Markdown of at most `longest` bytes. It is cut between blocks, so no quote gets loose."""
    kept: list[str] = []
    room = longest - _RESERVED
    for block in markdown.blocks_of(report):
        room -= len(block.encode()) + 2
        if room < 0:
            folded = sum(b.startswith("<details>") - (b == "</details>") for b in kept)
            kept += [*["</details>"] * folded, _CUT]
            break
        kept.append(block)
    commit = markdown.code(report.sessions[0].id[:7])
    return "\n\n".join([*kept, f"Checked at commit {commit}."]) + "\n"


def annotations(report: Report) -> Iterator[str]:
    for session in report.sessions:
        alarms, unshown = order.apart(session)
        for finding, _ in alarms:
            level = "error" if finding.verdict == "contradicted" else "warning"
            yield annotation(level, f"“{wording.claim_words(finding)}”: {finding.reason}")
        if unshown:
            yield annotation("warning", wording.not_in_ci(unshown))
        for action, _ in order.undisclosed(session):
            file = action.evidence[0].source if action.evidence else ""
            yield annotation("warning", f"Undisclosed: {action.reason}", file)
        yield from (annotation("notice", warning) for warning in session.warnings)


def annotation(level: str, text: str, file: str = "") -> str:
    """A workflow command, on one line whatever the text holds."""
    where = ",file=" + _escaped(file).replace(":", "%3A").replace(",", "%2C") if file else ""
    return f"::{level} title=sayso{where}::{_escaped(text)}\n"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")
