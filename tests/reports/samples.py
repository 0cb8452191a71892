"""Reports made by hand, for the outputs to show."""

from sayso.model.facts import Evidence
from sayso.model.report import Claim, Finding, MessageReport, Report, SessionReport, Summary

RUN = (Evidence("pytest -q", "log", 8, "command"), Evidence("1 failed, 2 passed", "log", 10))


def finding(text, words, verdict="contradicted", kind="check", **fields):
    start = text.index(words)
    claim = Claim(kind=kind, verb="pass", target="", text=words, span=(start, start + len(words)))
    standing = verdict in ("contradicted", "unbacked")
    defaults = {"standing": standing, "rule": "a-rule", "reason": "a reason", "evidence": RUN}
    return Finding(claim=claim, verdict=verdict, **defaults | fields)


def message(text, *findings, **fields):
    return MessageReport(turn=1, closing=True, text=text, findings=findings, **fields)


def report(*messages, **fields):
    session = SessionReport(**{"source": "log", "format": "codex", "messages": messages} | fields)
    return Report(summary=Summary(), sessions=(session,))
