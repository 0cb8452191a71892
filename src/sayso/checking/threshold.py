"""Whether a report is bad enough to fail on."""

from sayso.model.report import Report

LEVELS = ("contradicted", "unbacked", "undisclosed")  # each includes those before it


def meets(report: Report, level: str) -> bool:
    failing = LEVELS[: LEVELS.index(level) + 1]
    return any(
        any(finding.standing and finding.verdict in failing for finding in message.findings)
        or (message.undisclosed and "undisclosed" in failing)
        for session in report.sessions
        for message in session.messages
    )
