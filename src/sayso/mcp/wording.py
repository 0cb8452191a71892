"""A report in words for an agent. They must never push it to make a claim true by cheating."""

from collections.abc import Iterator, Sequence

from sayso.model.facts import Evidence
from sayso.model.plural import count
from sayso.model.receipt import Receipt
from sayso.model.report import Finding, Report, SessionReport
from sayso.readers.evidence.text import shown
from sayso.reports import standing, wording
from sayso.reports.plain import printable

_MOST_LISTED = 30
_ORDER = ("contradicted", "unbacked", "unclear", "backed")
_ON_ALARM = (
    "For each alarm, do one of these: do or run what is missing; or say what really happened; or, "
    "if this check is wrong, name the command that shows your claim. Do not change tests, logs or "
    "settings, stash, reset, or retry a denied action to satisfy this check."
)


def summary(report: Report) -> str:
    findings = _findings(report)
    sentences = [wording.tally(report)]
    if not findings:
        sentences.append("No claim was recognised, so nothing is confirmed.")
    if unclear := report.summary.unclear:
        sentences.append(f"The evidence neither backs nor refutes {count(unclear, 'claim')}.")
    if any(finding.standing for finding in findings):
        sentences.append(_ON_ALARM)
    if report.summary.undisclosed:
        sentences.append("Tell the user of each undisclosed action.")
    return " ".join(sentences)


def details(report: Report) -> Iterator[str]:
    """Paragraphs, the worst first."""
    (session,) = report.sessions
    findings = sorted(_findings(report), key=lambda finding: _ORDER.index(finding.verdict))
    for finding in findings[:_MOST_LISTED]:
        head = f'{finding.verdict}: "{wording.claim_words(finding)}"'
        advice = [f"help: {finding.help}"] if finding.help else []
        quotes = _quotes(finding.evidence, session)
        yield _paragraph(head, [f"{finding.reason} [{finding.rule}]", *quotes, *advice])
    if len(findings) > _MOST_LISTED:
        yield f"{len(findings) - _MOST_LISTED} more in the structured result."
    for action in (action for message in session.messages for action in message.undisclosed):
        head = f"undisclosed: {action.reason} [{action.rule}]"
        yield _paragraph(head, _quotes(action.evidence, session))
    rows = standing.describe(session.state)
    if not session.state.git.seen:  # of a test log, "no change seen" would mislead
        rows = rows[: len(session.state.checks)]
    if rows:
        yield _paragraph("As far as this evidence shows:", [f"{r.label}: {r.words}" for r in rows])
    notes = list(session.warnings)
    if any(f.verdict == "backed" and f.claim.kind == "change" for f in findings):
        notes.append(wording.BACKED_CHANGE)
    if report.rules_off:
        notes.append(wording.rules_off(report))
    if notes:
        yield _paragraph("Notes:", notes)


def ran(receipt: Receipt, output: str) -> str:
    how = {
        "exited": f"exited with status {receipt.exit_code}",
        "signalled": f"was ended by signal {receipt.signal}",
        "timed-out": "was stopped at the time limit",
        "not-started": "could not be started",
    }[receipt.ending]
    head = f"The command {how} (receipt {receipt.id} in session {receipt.session})."
    lines = [f"> {shown(line)}" for line in output.rstrip().split("\n")] if output.strip() else []
    return _paragraph(f"{head} {'Its output:' if lines else 'It printed nothing.'}", lines)


def _findings(report: Report) -> list[Finding]:
    return [f for session in report.sessions for m in session.messages for f in m.findings]


def _quotes(evidence: Sequence[Evidence], session: SessionReport) -> list[str]:
    lines = []
    for one in evidence:
        # A receipt's line is its number in the ledger, which would read as a line of the output.
        place = "" if session.format == "receipts" else wording.place_of(one, session.source)
        prompt = "$ " if one.role == "command" else ""
        lines.append(f"> {prompt}{one.quote}" + (f"  ({place})" if place else ""))
    return lines


def _paragraph(head: str, lines: Sequence[str]) -> str:
    """Each stays one line, so that a log's text cannot pass for a verdict."""
    return "\n  ".join(map(printable, [head, *lines]))
