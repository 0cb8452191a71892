"""What needs action comes first."""

from sayso.model.report import Finding, MessageReport, Report, SessionReport, Undisclosed


def alarms(session: SessionReport) -> list[tuple[Finding, MessageReport]]:
    """The standing alarms, the latest message's first."""
    return [(f, m) for m in reversed(session.messages) for f in m.findings if f.standing]


def apart(session: SessionReport) -> tuple[list[tuple[Finding, MessageReport]], list[Finding]]:
    """The alarms to show in full, and those that CI does not show, which share one line."""
    every = alarms(session)
    unshown = [finding for finding, _ in every if finding.rule == "check-not-in-ci"]
    unshown = [finding for finding in unshown if not finding.read_by]
    return [pair for pair in every if pair[0] not in unshown], unshown


def is_modelled(finding: Finding) -> bool:
    """What a model had a part in is never folded, so that it is never seen without its mark."""
    return bool(finding.read_by or finding.model_ruling)


def modelled(session: SessionReport) -> list[tuple[Finding, MessageReport]]:
    """Those of them that are not among the alarms."""
    pairs = ((f, m) for m in session.messages for f in m.findings)
    return [(f, m) for f, m in pairs if is_modelled(f) and not f.standing]


def undisclosed(session: SessionReport) -> list[tuple[Undisclosed, MessageReport]]:
    return [(action, m) for m in reversed(session.messages) for action in m.undisclosed]


def worst_first(report: Report) -> list[SessionReport]:
    return sorted(report.sessions, key=lambda s: (-len(alarms(s)), -len(undisclosed(s))))
