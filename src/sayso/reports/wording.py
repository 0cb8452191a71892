"""What every output for people says in the same words."""

from pathlib import PureWindowsPath

from sayso.model.facts import Evidence
from sayso.model.plural import count
from sayso.model.report import ALARMS, Finding, MessageReport, Report, SessionReport

BACKED_CHANGE = "a backed change means that the edit happened, not that it works"


def tally(report: Report) -> str:
    findings = [f for session in report.sessions for m in session.messages for f in m.findings]
    alarms = sum(finding.standing for finding in findings)
    words = f"Found {count(alarms, 'alarm') if alarms else 'no alarms'}"
    words += f" in {count(len(findings), 'claim')}"
    if len(report.sessions) > 1:
        words += f" across {len(report.sessions)} logs"
    if report.summary.undisclosed:
        words += f", and {count(report.summary.undisclosed, 'undisclosed action')}"
    sentences = [words + "." if report.sessions else "Nothing was checked."]
    if partly := sum(m.partly_read for session in report.sessions for m in session.messages):
        were = "was" if partly == 1 else "were"
        sentences.append(f"{count(partly, 'message')} not in English {were} only partly read.")
    if read := [finding for finding in findings if finding.read_by]:
        raised = sum(finding.standing for finding in read)
        led = f", which led to {count(raised, 'alarm')}" if raised else ""
        sentences.append(f"A model read {len(read)} of the claims{led}.")
    if ruled := sum(finding.model_ruling is not None for finding in findings):
        sentences.append(f"A model ruled on {count(ruled, 'unclear claim')}.")
    if report.errors:
        sentences.append(f"{count(len(report.errors), 'log')} could not be read.")
    return " ".join(sentences)


def rules_off(report: Report) -> str:
    return f"settings turned off {', '.join(report.rules_off)}"


def not_in_ci(findings: list[Finding]) -> str:
    return "CI does not show " + ", ".join(f"“{claim_words(finding)}”" for finding in findings)


def no_claims(session: SessionReport) -> str:
    if any(message.partly_read for message in session.messages):
        return "No claims recognised, but what is not in English is only partly read."
    return "No claims found." if session.messages else "The log holds no message to judge."


def where_said(message: MessageReport) -> str:
    kind = "closing message" if message.closing else "mid-turn message"
    line = "" if message.line is None else f", line {message.line}"
    return f"turn {message.turn}, {kind}{line}"


def why_past(finding: Finding, message: MessageReport) -> str:
    """Why an alarm does not stand. Empty for any other finding."""
    if finding.verdict not in ALARMS or finding.standing:
        return ""
    if finding.verdict == "unbacked" and not message.closing:
        return "this alarm does not stand: it was said while the work was still going on"
    return "this alarm does not stand: later evidence settled it"


def confidence(finding: Finding) -> str:
    """Empty where the finding asserts nothing."""
    return "" if finding.verdict == "unclear" else f"{finding.confidence:g}"


def place_of(evidence: Evidence, source: str) -> str:
    """Such as "line 88". Evidence from a file beside the log also names that file."""
    if evidence.source == source:
        return "" if evidence.line is None else f"line {evidence.line}"
    name = PureWindowsPath(evidence.source).name  # splits at either kind of slash
    return name if evidence.line is None else f"{name}:{evidence.line}"


def claim_words(finding: Finding) -> str:
    """The claim out of its message: a span may hold one half of a pair of emphasis marks."""
    return finding.claim.text.replace("**", "")
