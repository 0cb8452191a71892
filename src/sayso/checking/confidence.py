"""Giving each finding its confidence, once its rule is final."""

from msgspec.structs import replace

from sayso.model.report import UNMEASURED, Finding, MessageReport
from sayso.rules.confidence import confidence_of


def with_confidence(message: MessageReport) -> MessageReport:
    undisclosed = (
        replace(action, confidence=confidence_of(action.rule, "undisclosed"))
        for action in message.undisclosed
    )
    findings = (replace(finding, confidence=_of(finding)) for finding in message.findings)
    return replace(message, findings=tuple(findings), undisclosed=tuple(undisclosed))


def _of(finding: Finding) -> float:
    confidence = confidence_of(finding.rule, finding.verdict)
    if finding.read_by and finding.verdict != "unclear":  # the model's reading must be right too
        return round(confidence * UNMEASURED, 3)
    return confidence
