"""A saved log as numbered lines that a person can read."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sayso.model.errors import InputError
from sayso.model.judged import LOG
from sayso.model.record import Command, Edit, Event, Message, Place, Prompt, Read, ToolUse
from sayso.model.report import Report
from sayso.readers import read_bytes
from sayso.readers.evidence.text import decoded, without_escapes

_WHOLE = 2_000  # lines; of a longer log, only those near evidence
_NEAR = 8  # lines
_WIDTH = 4_000  # characters of one line


class Row(NamedTuple):
    line: int = 0
    text: str = ""
    cited: bool = False
    skipped: int = 0


def rows_of(log: bytes, report: Report) -> Iterator[Row]:
    messages = [message for session in report.sessions for message in session.messages]
    quotes = [q for message in messages for f in message.findings for q in f.evidence]
    quotes += [q for message in messages for u in message.undisclosed for q in u.evidence]
    # A subagent's line numbers are those of its own log, which is not kept.
    own = {LOG, *(session.source for session in report.sessions)}
    cited = {quote.line for quote in quotes if quote.line and quote.source in own}
    near = {line + step for line in (1, *cited) for step in range(-_NEAR, _NEAR + 1)}
    lines, skipped = _lines(log, cited), 0
    for line, text in sorted(lines.items()):
        if len(lines) > _WHOLE and line not in near:
            skipped += 1
            continue
        if skipped:
            yield Row(skipped=skipped)
        skipped = 0
        if len(text) > _WIDTH:  # a runner's verdict comes last
            text = f"{text[: _WIDTH // 2]}\n…\n{text[-_WIDTH // 2 :]}"
        yield Row(line, text, line in cited)
    if skipped:
        yield Row(skipped=skipped)


def _lines(log: bytes, cited: set[int]) -> dict[int, str]:
    """A session's lines are JSON, so they are shown as its reader understood them."""
    raw = dict(enumerate(without_escapes(decoded(log)).removesuffix("\n").split("\n"), 1))
    read: defaultdict[int, list[str]] = defaultdict(list)
    with suppress(InputError):
        for event in read_bytes(log, "", "auto").events:
            for place, text in _told(event):
                if place.line and text:
                    read[place.line].append(text.rstrip("\n"))
    if not read:
        return raw
    understood = {line: "\n".join(texts) for line, texts in read.items()}
    return {line: raw[line] for line in cited & raw.keys()} | understood


def _told(event: Event) -> list[tuple[Place, str]]:
    match event:
        case Prompt():
            return [(event.at, event.text and f"User: {event.text}")]
        case Message():
            return [(event.at, f"Agent: {event.text}")]
        case Command():
            return [(event.at, f"$ {event.command}"), (event.result_at, event.output)]
        case ToolUse():
            call = " ".join((event.name, *event.arguments))
            return [(event.at, call), (event.result_at, event.output)]
        case Read():
            return [(event.at, f"Read {event.path}")]
        case Edit():
            hunks = [_signed("-", r.old) + _signed("+", r.new) for r in event.replacements]
            change = "".join(hunks) or _signed("+", event.content or "")
            verb = "Edit" if event.action == "replace" else event.action.capitalize()
            return [(event.at, f"{verb} {event.path}\n{change}{event.error}")]
    return []


def _signed(sign: str, text: str) -> str:
    return "".join(f"{sign} {line}\n" for line in text.splitlines())
