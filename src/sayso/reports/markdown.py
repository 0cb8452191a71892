"""The report as GitHub-flavoured Markdown, safe to post as a comment.

A log's words enter only through `prose`, `code` and `block`, and never start a line outside a
fence. Whatever is not a plain word is set as code: a backslash would stop markup, but not a
mention, a link or a reference to an issue.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from urllib.parse import quote

from sayso.model.facts import Evidence
from sayso.model.plural import count
from sayso.model.report import Finding, MessageReport, Report, SessionReport
from sayso.reports import heading, models, order, standing, wording
from sayso.reports.plain import printable

MOST_QUOTE_LINES = 8
MOST_FOLDED = 40
_WORD = re.compile(r"(?:`[^`]+`|\S)+")
_PLAIN = r"[^\W_]+(?:[-./'’][^\W_]+)*%?|\d\d:\d\d|[-–—…·]"
_PARTS = re.compile(rf"""([("'“]*)(?:`([^`]+)`|{_PLAIN})([)"'”.,;:?]*)""")
_LINKED = re.compile(r"www\.|gh-\d", re.IGNORECASE)


def render(report: Report, *, everything: bool = False) -> str:
    return "\n\n".join(blocks_of(report, everything=everything)) + "\n"


def blocks_of(report: Report, *, everything: bool = False) -> list[str]:
    blocks = [f"## sayso: {wording.tally(report)}"]
    if report.rules_off:
        blocks.append(f"**Note:** {prose(wording.rules_off(report))}.")
    blocks += (f"**Not read:** {code(e.source)}: {prose(e.reason)}" for e in report.errors)
    for session in order.worst_first(report):
        blocks += _session(session, everything)
    return blocks


def prose(text: str) -> str:
    """A sentence on one line, with its `code` kept."""
    return " ".join(map(_word, _WORD.findall(printable(text))))


def code(text: str) -> str:
    text = printable(text).strip() or " "
    ticks, pad = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}"


def block(lines: Sequence[str]) -> str:
    text = "\n".join(printable(line).rstrip() for line in lines)
    fence = _ticks(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _word(word: str) -> str:
    parts = _PARTS.fullmatch(word)
    if parts and parts[2]:
        return parts[1] + code(parts[2]) + parts[3]
    return word if parts and not _LINKED.search(word) else code(word.replace("`", "") or word)


def _session(session: SessionReport, everything: bool) -> Iterator[str]:
    yield f"### {prose(' · '.join(heading.describe(session, date.min)))}"
    yield f"Record: {code(session.source)}"
    alarms, unshown = (order.alarms(session), []) if everything else order.apart(session)
    for finding, message in alarms:
        yield from _finding(finding, message, session)
    if unshown:
        yield f"**Unbacked:** CI does not show {', '.join(map(_claim, unshown))}"
    for action, _ in order.undisclosed(session):
        yield f"**Undisclosed** {code(action.rule)}: {prose(action.reason)}"
        yield from _evidence(action.evidence, session.source)
    for finding, message in order.modelled(session):
        yield from _finding(finding, message, session)
    yield from _rest(session, everything)
    yield from (f"**Warning:** {prose(warning)}" for warning in session.warnings)
    yield from (f"**Model:** {prose(words)}" for words in models.requests(session))
    yield "**Where the work stands**"
    rows = standing.describe(session.state, everything=everything)
    yield "\n".join(f"- {row.label}: {prose(row.words)}" for row in rows)


def _finding(finding: Finding, message: MessageReport, session: SessionReport) -> Iterator[str]:
    yield f"**{finding.verdict.title()}** {code(finding.rule)}: {prose(finding.reason)}"
    where = f" ({wording.where_said(message)})" if len(session.messages) > 1 else ""
    yield f"> {_claim(finding)}{where}"
    yield from _evidence(finding.evidence, session.source)
    if why := wording.why_past(finding, message):
        yield f"Note: {why}"
    elif finding.help:
        yield f"Help: {prose(finding.help)}"
    if figure := wording.confidence(finding):
        yield f"Confidence: {figure}"
    if finding.standing and finding.id:
        yield f"Id: {code(finding.id)}"
    if finding.read_by:
        yield f"**Model:** {prose(models.reading(finding))}"
    if ruling := finding.model_ruling:
        yield f"**Model:** {prose(models.ruling(ruling))}"
        yield from _evidence(ruling.evidence, session.source)


def _rest(session: SessionReport, everything: bool) -> Iterator[str]:
    """The findings that need no action, folded."""
    rest = [(f, m) for m in session.messages for f in m.findings if not f.standing]
    rest = [(f, m) for f, m in rest if not order.is_modelled(f)]
    groups = {
        "backed": [(f, m) for f, m in rest if f.verdict == "backed"],
        "that the record cannot settle": [(f, m) for f, m in rest if f.verdict == "unclear"],
        "with an alarm that does not stand": [(f, m) for f, m in rest if wording.why_past(f, m)],
    }
    if not any(message.findings for message in session.messages):
        yield wording.no_claims(session)
    for title, pairs in groups.items():
        if not pairs:
            continue
        yield f"<details><summary>{count(len(pairs), 'claim')} {title}</summary>"
        if everything:
            yield from (part for f, m in pairs for part in _finding(f, m, session))
        else:
            rows = (f"- {_claim(f)}: {prose(f.reason)}{_links(f.evidence)}" for f, _ in pairs)
            yield "\n".join([*rows][-MOST_FOLDED:])
            if len(pairs) > MOST_FOLDED:
                yield f"These are the last {MOST_FOLDED}. `--all` lists every one."
        if any(f.verdict == "backed" and f.claim.kind == "change" for f, _ in pairs):
            yield f"Note: {wording.BACKED_CHANGE}."
        yield "</details>"


def _claim(finding: Finding) -> str:
    return f"“{prose(wording.claim_words(finding))}”"


def _evidence(quotes: Sequence[Evidence], source: str) -> Iterator[str]:
    places = [wording.place_of(evidence, source) for evidence in quotes]
    column = max(map(len, places), default=0)
    rows: list[str] = []
    for evidence, place in zip(quotes, places, strict=True):
        lines = ("$ " * (evidence.role == "command") + evidence.quote).strip().split("\n")
        if len(lines) > MOST_QUOTE_LINES:
            lines[MOST_QUOTE_LINES - 1 :] = ["…"]
        rows += (f"{'' if n else place:{column}}  {line}" for n, line in enumerate(lines))
    if rows:
        yield block(rows)
    if links := _links(quotes):
        yield links.strip()


def _links(quotes: Sequence[Evidence]) -> str:
    pages = {e.url: e.source for e in quotes if e.url.startswith(("https://", "http://"))}
    return "".join(f" [{code(name)}]({quote(url, '/:%#?=')})" for url, name in pages.items())
