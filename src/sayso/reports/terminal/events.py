"""A record's events as they were read, for `sayso parse`."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from sayso.model.plural import count
from sayso.model.record import (
    BlindSpot,
    Command,
    Edit,
    Event,
    Message,
    Prompt,
    Read,
    Result,
    SessionInfo,
    ToolUse,
)
from sayso.reports.terminal.page import Page, Screen

MOST_LINES = 6
_BODY = " " * len("123456  message  ")
_PROGRESS = {
    "done": "exit status not recorded",
    "running": "still running",
    "interrupted": "interrupted",
    "refused": "refused, never started",
    "unknown": "no result in the log",
}
_OUTCOMES = {True: "", False: " (failed)", None: " (no result in the log)"}


def render_events(
    events: Iterable[Event], source: str, screen: Screen, *, everything: bool = False
) -> Iterator[str]:
    """A piece of text for each event, so that a long log is shown as it is read."""
    turn = 0
    origin = source
    for event in events:
        page = Page(screen)
        if isinstance(event, SessionInfo):
            known = (event.id, event.cwd, event.branch, event.model, event.started)
            if words := " · ".join(filter(None, known)):
                page.hang(
                    page.text(("session".rjust(len(_BODY) - 2) + "  ", "dim")), page.text(words)
                )
            yield str(page)
            continue
        if isinstance(event, Prompt):
            turn += 1
            page.line(page.text((f"Turn {turn}", "bold")))
        if event.at.source != origin:
            origin = event.at.source
            page.line(page.text((f"in {origin}", "dim")))
        label, words, detail = _describe(event)
        lead = page.text((f"{event.at.line or '':>6}  ", "dim"), (f"{label:<9}", "cyan"))
        for text, style in ((words, ""), (detail, "dim")):
            for line in _lines(text, everything):
                shown = line if everything else page.head_of(line, screen.width - len(_BODY))
                page.hang(lead, page.text((shown, style)))
                lead = page.text(_BODY)
        yield "\n" * isinstance(event, Prompt) + str(page)


def _describe(
    event: Prompt | Message | Command | Edit | Read | ToolUse | Result | BlindSpot,
) -> tuple[str, str, str]:
    """A label, what was done, and what came of it."""
    match event:
        case Prompt():
            return "prompt", event.text.strip() or "(not from the user)", ""
        case Message():
            return "message", event.text, ""
        case Command():
            return "run", f"$ {event.command}", f"{event.output.rstrip()}\n→ {_ending(event)}"
        case Result():
            return "result", f"{event.name}: {'passed' if event.ok else 'failed'}", event.quote
        case Edit():
            moved = f" → {event.moved_to}" if event.moved_to else ""
            label = "edit" if event.action == "replace" else event.action
            return label, event.path + moved + _OUTCOMES[event.ok], event.error or _change(event)
        case Read():
            size = count(len(event.content.splitlines()), "line")
            return "read", f"{event.path} ({size}{'' if event.whole else ', in part'})", ""
        case ToolUse():
            return (
                "tool",
                " ".join((event.name + _OUTCOMES[event.ok], *event.arguments)),
                event.output,
            )
        case BlindSpot():
            return "unseen", event.reason, ""
    assert_never(event)


def _ending(command: Command) -> str:
    words = _PROGRESS[command.progress]
    if command.progress == "done" and command.exit_code is not None:
        words = f"exit {command.exit_code}"
    return words + ", output cut by the client" * command.cut


def _change(edit: Edit) -> str:
    sides = [side for one in edit.replacements for side in (("-", one.old), ("+", one.new))]
    sides = sides or [("+", edit.content or "")]
    return "\n".join(f"{sign} {line}" for sign, text in sides for line in text.splitlines())


def _lines(text: str, everything: bool) -> list[str]:
    lines = [line for line in text.split("\n") if line.strip()]
    if everything or len(lines) <= MOST_LINES:
        return lines
    # More of the end, where tools put their summary.
    return [*lines[:2], f"… {len(lines) - 5} more lines", *lines[-3:]]
