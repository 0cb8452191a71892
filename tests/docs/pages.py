"""The project's Markdown pages, and the commands in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    path.relative_to(ROOT).as_posix()
    for pattern in ("*.md", "docs/*.md", "examples/*.md")
    for path in ROOT.glob(pattern)
)
_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
# To the end of the line, and on through a backslash or an open quote.
_COMMAND = re.compile(r"""^(?:\\\n|"[^"]*"|'[^']*'|(?! +#).)+""", re.MULTILINE)


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def prose_of(page):
    return _BLOCK.sub("", text_of(page))


def blocks_of(page):
    """Each one's language and text."""
    return _BLOCK.findall(text_of(page))


def commands_of(block):
    """Without their comments."""
    return _COMMAND.findall(block)
