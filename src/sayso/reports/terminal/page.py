"""Lines laid out for one screen. A log's text enters only through `Screen.safe`."""

from io import StringIO

from msgspec import Struct
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from sayso.reports.plain import printable

NARROWEST, USUAL, WIDEST = 40, 80, 110
_STAND_INS = {
    "│": "|", "·": "-", "…": "...", "→": "->", "–": "-", "—": "--", "‘": "'", "’": "'", "“": '"',
    "”": '"',
}  # fmt: skip


class Screen(Struct, frozen=True, kw_only=True):
    width: int = USUAL
    colour: bool = False
    encoding: str = "utf-8"

    @classmethod
    def of_stdout(cls) -> "Screen":
        probe = Console()
        plain = probe.no_color or probe.is_dumb_terminal or probe.legacy_windows
        return cls(
            # What is piped does not depend on the window that it was made in.
            width=max(NARROWEST, min(probe.width, WIDEST)) if probe.is_terminal else USUAL,
            colour=probe.is_terminal and not plain,
            encoding=probe.encoding,
        )

    def safe(self, text: str) -> str:
        """The text as it will be printed, so that it can be measured."""
        text = printable(text)
        if text.isascii() or self.encoding.startswith("utf"):
            return text
        return "".join(
            c if c.encode(self.encoding, "ignore") else _STAND_INS.get(c, "?") for c in text
        )


class Page:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._out = StringIO()
        self._gap_is_due = False
        self._console = Console(
            file=self._out,
            width=screen.width,
            color_system="standard" if screen.colour else None,
            force_terminal=screen.colour,
            force_jupyter=False,
            legacy_windows=False,
            no_color=False,
        )

    def text(self, *parts: str | tuple[str, str]) -> Text:
        """Styled text from parts that are words, or words and a style. Markup stays text."""
        pairs = ((part, "") if isinstance(part, str) else part for part in parts)
        return Text.assemble(*((self.screen.safe(words), style) for words, style in pairs))

    def gap(self) -> None:
        """One blank line, if anything follows."""
        self._gap_is_due = self._out.tell() > 0

    def line(self, text: Text) -> None:
        """One line, however long: a path must stay whole to be copied."""
        if self._gap_is_due:
            self._out.write("\n")
            self._gap_is_due = False
        text.rstrip()
        self._console.print(text, soft_wrap=True)

    def hang(self, lead: Text, body: Text, under: Text | None = None) -> None:
        """`body` after `lead`, wrapped to go on after `under`: by default, as many spaces."""
        under = Text(" " * lead.cell_len) if under is None else under
        for number, piece in enumerate(self.wrap(body, self.screen.width - under.cell_len)):
            self.line((under if number else lead) + piece)

    def wrap(self, text: Text, width: int) -> list[Text]:
        pieces = list(text.wrap(self._console, width, overflow="fold"))
        for piece in pieces:
            piece.rstrip()
        return pieces

    def head_of(self, words: str, width: int) -> str:
        """As much of the start as fits in `width` cells."""
        words, mark = self.screen.safe(words), self.screen.safe("…")
        if cell_len(words) <= width:
            return words
        return set_cell_size(words, width - len(mark)).rstrip() + mark if width >= len(mark) else ""

    def tail_of(self, words: str, width: int) -> str:
        """As much of the end as fits in `width` cells."""
        words, mark = self.screen.safe(words), self.screen.safe("…")
        if cell_len(words) <= width:
            return words
        if width < len(mark):
            return ""
        words = words[-width:]
        while cell_len(mark + words) > width:
            words = words[1:]
        return mark + words

    def __str__(self) -> str:
        return self._out.getvalue()
