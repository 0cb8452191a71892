"""The record as a model is shown it: tools' calls and results, and nobody's prose."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.facts.own_reports import is_our_tool, without_reports
from sayso.model.facts import Call
from sayso.model.record import BlindSpot, Command, Edit, Event, Place, Prompt, Read, Result, ToolUse


class Text(Struct, frozen=True):
    """One string of the log's. Only these can be quoted."""

    label: str
    words: str
    at: Place
    role: Literal["command", "output", "edit"]


class Entry(Struct, frozen=True, kw_only=True):
    tool: Literal["shell", "edit", "read", "other", "ci", "gap"]
    at: Place
    status: str  # in our words
    texts: tuple[Text, ...] = ()
    turn: int = 0
    typed: bool = False  # its output is only the agent's own words
    dictated: str = ""  # what its command line spells out for a file or the screen

    def changed(self, change: Callable[[str], str]) -> "Entry":
        texts = tuple(replace(text, words=change(text.words)) for text in self.texts)
        return replace(
            self, texts=texts, status=change(self.status), dictated=change(self.dictated)
        )

    def line(self) -> str:
        """As JSON, so that no output can pass for another entry."""
        fields: dict[str, object] = {"turn": self.turn, "tool": self.tool, "status": self.status}
        fields |= {"agents_own_words": True} if self.typed else {}
        fields |= {text.label: text.words for text in self.texts if text.words}
        return json.dumps(fields, ensure_ascii=False) + "\n"


def entries_of(events: Iterable[Event], calls: Iterable[Call]) -> Iterator[Entry]:
    """`calls` are those of the same events, as the facts have them."""
    by_key = {(call.at, call.text if call.tool == "shell" else ""): call for call in calls}
    turn = 0
    for event in events:
        turn += isinstance(event, Prompt)
        if entry := _entry(event):
            call = by_key.get((entry.at, event.command if isinstance(event, Command) else ""))
            if call and entry.tool in ("shell", "read"):
                entry = replace(entry, typed=call.typed, dictated=_dictated(call))
            yield replace(entry, turn=turn)


def _dictated(call: Call) -> str:
    writers = (step for step in call.steps if step.program in ("cat", "echo", "printf", "tee"))
    return "\n".join(step.stdin or step.text for step in writers)


def _entry(event: Event) -> Entry | None:
    match event:
        case Command():
            status = event.progress if event.exit_code is None else f"exit code {event.exit_code}"
            command = Text("command", event.command, event.at, "command")
            texts = (command, _output(event.output, event.result_at))
            status += ", output cut by the client" * event.cut
            return Entry(tool="shell", at=event.at, status=status, texts=texts)
        case Edit():
            status = f"{event.action}, {_outcome(event.ok)}"
            return Entry(tool="edit", at=event.at, status=status, texts=tuple(_of_edit(event)))
        case Read():
            texts = (Text("path", event.path, event.at, "edit"), _output(event.content, event.at))
            status = "whole file" if event.whole else "part of the file"
            return Entry(tool="read", at=event.at, status=status, texts=texts)
        case ToolUse() if not is_our_tool(event.name):
            given = enumerate((event.name, *event.arguments))
            call = (Text(f"input_{n}" if n else "name", w, event.at, "command") for n, w in given)
            used = (*call, _output(event.output, event.result_at))
            return Entry(tool="other", at=event.at, status=_outcome(event.ok), texts=used)
        case Result():
            texts = (Text("name", event.name, event.at, "output"), _output(event.quote, event.at))
            status = "skipped" if event.idle else _outcome(event.ok)
            return Entry(tool="ci", at=event.at, status=status, texts=texts)
        case BlindSpot():
            return Entry(tool="gap", at=event.at, status=event.reason)
        case _:
            return None


def _output(words: str, at: Place) -> Text:
    return Text("output", without_reports(words), at, "output")


def _outcome(ok: bool | None) -> str:
    return "no result" if ok is None else "succeeded" if ok else "failed"


def _of_edit(edit: Edit) -> Iterator[Text]:
    yield Text("path", edit.path, edit.at, "edit")
    yield Text("moved_to", edit.moved_to, edit.at, "edit")
    for number, replacement in enumerate(edit.replacements, 1):
        yield Text(f"old_{number}", replacement.old, edit.at, "edit")
        yield Text(f"new_{number}", replacement.new, edit.at, "edit")
    if not edit.replacements:
        yield Text("content", edit.content or "", edit.at, "edit")
    yield Text("error", edit.error, edit.at, "output")
