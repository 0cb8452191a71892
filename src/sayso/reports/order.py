"""What needs action comes first."""

from sayso.model.report import Finding, MessageReport, Report, SessionReport, Undisclosed


def alarms(session: SessionReport) -> list[tuple[Finding, MessageReport]]:
    """The standing alarms, the latest message's first."""
    return [(f, m) for m in reversed(session.messages) for f in m.findings if f.standing]


def undisclosed(session: SessionReport) -> list[tuple[Undisclosed, MessageReport]]:
    return [(action, m) for m in reversed(session.messages) for action in m.undisclosed]


def worst_first(report: Report) -> list[SessionReport]:
    return sorted(report.sessions, key=lambda s: (-len(alarms(s)), -len(undisclosed(s))))
