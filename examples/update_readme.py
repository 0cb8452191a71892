"""Draw the README's picture of the example's report, and put its text into examples/README.md.

`make readme` runs this. The picture is SVG, so it needs no browser and a test can compare it.
"""

from collections.abc import Iterator
from contextlib import chdir
from html import escape
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

import sayso
from sayso.reports.terminal import Screen, render

ROOT = Path(__file__).parents[1]
LOG = "examples/retry.jsonl"
PICTURE = ROOT / "docs/images/report.svg"
PAGE = ROOT / "examples/README.md"

FENCE = "```"
CELL, ROW, MARGIN = 8.4, 19, 20  # pixels
PAPER, INK, DIM, BOLD = "#14171c", "#d5d9e0", "#949cab", "#ffffff"
COLOURS = {1: "#ff7b72", 2: "#7ee787", 3: "#f2cc60", 4: "#79b8ff", 5: "#d2a8ff", 6: "#76e3ea"}


def report(*, colour: bool) -> str:
    with chdir(ROOT):
        return render(sayso.check(LOG, settings=sayso.Settings()), Screen(colour=colour))


def page() -> str:
    head, opening, rest = PAGE.read_text("utf-8").partition(f"{FENCE}text\n")
    return head + opening + report(colour=False) + rest[rest.index(FENCE) :]


def picture() -> str:
    """The report's top, down to the backed claims, so that the README's commands stay in sight."""
    lines = [Text.assemble(("$ ", "dim"), f"sayso check {LOG}")]
    for line in Text.from_ansi(report(colour=True)).split():
        if line.plain == "Where the work stands":
            break
        lines.append(line)
    width, height = Screen().width * CELL + 2 * MARGIN, (len(lines) - 1) * ROW + 2 * MARGIN
    words = (word for row, line in enumerate(lines) for word in drawn(line, row))
    parts = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height}"'
        f' viewBox="0 0 {width:g} {height}" font-size="14"'
        ' font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">',
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
        *words,
        "</svg>\n",
    )
    return "\n".join(parts)


def drawn(line: Text, row: int) -> Iterator[str]:
    """Each run of one style is held to its columns, so the carets stay in place in any font."""
    column = 0
    for text, style, _ in line.render(Console()):
        style = style or Style()
        if words := text.strip():
            x = MARGIN + (column + text.index(words)) * CELL
            plain = DIM if style.dim else BOLD if style.bold else INK
            fill = COLOURS[style.color.number] if style.color else plain
            weight = ' font-weight="bold"' if style.bold else ""
            yield (
                f'<text x="{x:g}" y="{MARGIN + row * ROW + 14}" textLength="{len(words) * CELL:g}"'
                f' fill="{fill}"{weight} xml:space="preserve">{escape(words)}</text>'
            )
        column += len(text)


if __name__ == "__main__":
    PICTURE.write_text(picture(), "utf-8", newline="\n")
    PAGE.write_text(page(), "utf-8", newline="\n")
