"""Whether a report is bad enough to fail on."""

from sayso.model.errors import UsageError
from sayso.model.report import Report

LEVELS = ("contradicted", "unbacked", "undisclosed")  # each includes those before it


def meets(report: Report, level: str, *, min_confidence: float = 0) -> bool:
    """Whether `--fail-on level --min-confidence min_confidence` would exit 1 on this report.

    Args:
        report: What `check` or `reconcile` returned.
        level: "contradicted", "unbacked" or "undisclosed". Each includes those before it.
        min_confidence: Findings with less do not count. Nor does any that a model had a part in.

    Raises:
        SaysoError: The level is unknown, or the confidence is not 0 to 1.
    """
    if level not in LEVELS:
        raise UsageError(f"unknown level {level!r}: use {', '.join(LEVELS)}")
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"min_confidence must be 0 to 1, not {min_confidence}")
    failing = LEVELS[: LEVELS.index(level) + 1]
    messages = [message for session in report.sessions for message in session.messages]
    confidences = [
        finding.confidence
        for message in messages
        for finding in message.findings
        if finding.standing and finding.verdict in failing and not finding.read_by
    ]
    if "undisclosed" in failing:
        confidences += (action.confidence for m in messages for action in m.undisclosed)
    return any(confidence >= min_confidence for confidence in confidences)
