"""A message's Markdown as lines of text and code, each knowing the line that it stands under."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

import pyromark
from msgspec import Struct

from sayso.model.lazy import regex

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
# Others' words, samples and withdrawn text are not the agent's report.
_SILENT = {"BlockQuote", "CodeBlock", "HtmlBlock", "Strikethrough", "Image"}
_TICKED = regex(r"(?m)^[^\n✓✔✅]{0,120}[✓✔✅].{0,120}$")
_BULLETS = ("✅ ", "✓ ", "✔ ", "• ")  # which Markdown does not know
_DEEPEST = 12

Form = Literal["paragraph", "heading", "item", "row", "header", "sample"]


class Piece(Struct, frozen=True):
    kind: Literal["text", "code", "link", "cell"]
    text: str
    start: int
    end: int
    bold: bool = False
    address: str = ""


@dataclass(eq=False, slots=True)
class Line:
    form: Form
    parent: "Line | None"
    pieces: list[Piece] = field(default_factory=list)
    ticked: bool | None = None
    afterword: bool = False  # a paragraph after its section's list, often the message's last word


def read_lines(message: str) -> list[Line]:
    """The message's lines in order. A parent always comes before the lines under it."""
    walk = _Walk(message)
    for event, where in pyromark.events_with_range(message, options=_OPTIONS):
        walk.take(event, where["start"], where["end"])
    return walk.lines


class _Walk:
    def __init__(self, message: str) -> None:
        self.message = message
        self.lines: list[Line] = []
        self._offsets = None if message.isascii() else _code_points(message)
        self._line: Line | None = None
        self._headings: list[tuple[str, Line]] = []
        self._title: Line | None = None  # a bold line that serves as a heading
        self._lead: Line | None = None  # the paragraph just before a list or table
        self._owners: list[Line | None] = []  # for each open list or table, what it stands under
        self._items: list[Line] = []
        self._link: tuple[str, int] | None = None
        self._silent = 0
        self._bold = 0
        self._skip_to = 0
        self._listed = False  # the section has had a list or a table

    def take(self, event: Any, start: int, end: int) -> None:
        if self._offsets:
            start, end = self._offsets[start], self._offsets[end]
        name, value = _named(event)
        if name in ("Start", "End"):
            tag, details = _named(value)
            if (name, tag) == ("Start", "CodeBlock") and not self._silent:
                self._ticked_lines(start, end)
                self._listed |= self._title is not None  # "**To start:**" heads only its commands
            if tag in _SILENT:
                self._silent += 1 if name == "Start" else -1
            elif not self._silent and name == "Start":
                self._open(tag, details, start, end)
            elif not self._silent:
                self._close(tag, start, end)
        elif not self._silent and start >= self._skip_to:
            self._inline(name, value, start, end)

    def _ticked_lines(self, start: int, end: int) -> None:
        """Agents list the checks that passed in a block too, one to a line with its tick."""
        for found in _TICKED.finditer(self.message, start, end):
            piece = Piece("text", found[0], *found.span())
            self.lines.append(Line("sample", self._section(), [piece]))

    def _section(self) -> Line | None:
        if self._items:
            return self._items[:_DEEPEST][-1]
        return self._title or (self._headings[-1][1] if self._headings else None)

    def _begin(self, form: Form, parent: Line | None) -> Line:
        self._listed = form != "heading" and (self._listed or form != "paragraph")
        afterword = form == "paragraph" and self._listed and not self._items
        self._line = Line(form, parent, afterword=afterword)
        self.lines.append(self._line)
        return self._line

    def _open(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag == "Heading":
            self._title = self._lead = None
            while self._headings and self._headings[-1][0] >= details["level"]:
                self._headings.pop()
            self._headings.append((details["level"], self._begin("heading", self._section())))
        elif tag in ("List", "Table"):
            self._owners.append(self._section() if self._items else self._lead or self._section())
        elif tag == "Item":
            self._items.append(self._begin("item", self._owners[-1]))
        elif tag == "TableHead":
            self._owners[-1] = self._begin("header", self._owners[-1])
        elif tag == "TableRow":
            self._begin("row", self._owners[-1])
        elif tag == "Link":
            self._link = (details["dest_url"], len(self._current().pieces))
        elif tag == "Strong":
            self._bold += 1
            # Markdown takes the start of `__init__.py` for bold.
            if self.message.startswith("__", start) and self.message[end : end + 2] == ".p":
                self._text(start, end)
                self._skip_to = end

    def _close(self, tag: str, start: int, end: int) -> None:
        if tag == "Strong":
            self._bold -= 1
        elif tag == "Link" and self._link:
            (address, first), self._link = self._link, None
            pieces = self._current().pieces
            shown = "".join(piece.text for piece in pieces[first:])
            pieces[first:] = [Piece("link", shown, start, end, self._bold > 0, address)]
        elif tag == "TableCell":
            self._current().pieces.append(Piece("cell", "|", end, end))
        elif tag in ("List", "Table"):
            self._owners.pop()
            self._line = self._lead = None
        elif tag == "Item":
            self._items.pop()
            self._line = None
        elif tag in ("Paragraph", "Heading", "TableRow", "TableHead"):
            self._finish()

    def _inline(self, name: str, value: Any, start: int, end: int) -> None:
        if name == "Text":
            self._text(start, end)
        elif name == "Code":
            self._current().pieces.append(Piece("code", value, start, end, self._bold > 0))
        elif name == "TaskListMarker":
            self._current().ticked = value
        elif name == "Rule":
            self._title = self._lead = None
        elif name in ("SoftBreak", "HardBreak") and not self._link and not self._wrapped(end):
            self._finish()

    def _wrapped(self, offset: int) -> bool:
        """Whether a sentence goes on after this line break."""
        before = self._current().pieces[-1:]
        if not before or before[0].text.rstrip().endswith((":", ".")):
            return False
        long = offset - self.message.rfind("\n", 0, offset - 1) > 60
        return long and self.message[offset : offset + 8].lstrip()[:1].islower()

    def _current(self) -> Line:
        return self._line or self._begin("paragraph", self._section())

    def _text(self, start: int, end: int) -> None:
        pieces = self._current().pieces
        in_link = self._link is not None and self._link[1] == len(pieces)
        if pieces and pieces[-1].kind == "text" and pieces[-1].end == start and not in_link:
            start = pieces.pop().start
        pieces.append(Piece("text", self.message[start:end], start, end, self._bold > 0))

    def _finish(self) -> None:
        line, self._line = self._line, None
        if line is None or line.form != "paragraph" or self._items:
            return
        if self._lead and line.pieces and line.pieces[0].text.startswith(_BULLETS):
            line.form, line.parent = "item", self._lead
            return
        self._lead = line
        if line.pieces and all(p.bold or not p.text.strip(": ") for p in line.pieces):
            line.form = "heading"
            line.parent = self._headings[-1][1] if self._headings else None
            self._title, self._listed = line, False
        elif self._title and line.pieces and line.pieces[0].bold:
            line.parent, self._title = self._title.parent, None


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _code_points(message: str) -> dict[int, int]:
    """The parser counts UTF-8 bytes, and reports count code points."""
    ends = accumulate((len(character.encode()) for character in message), initial=0)
    return {offset: index for index, offset in enumerate(ends)}
