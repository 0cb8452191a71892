"""Whole files as text, and text as a terminal would have shown it."""

import io
import json

from sayso.model.lazy import regex
from sayso.readers.opening import Opener, opener_of, unpacked

# Some tools that save a log spell the escape character as `^[`.
_ESCAPES = regex(
    r"(?:\x1b|\^\[)(?:\[[0-9;:?]*+[ -/]*+[@-~]|\][^\x07\x1b\n^]*+(?:\x07|\x1b\\)|\(B)|\ufeff"
)
# The blank lines, warnings and progress bars that a tool may print above its output.
ABOVE = r"\A(?:\s*+(?![<{]|diff |--- )(?i:.{0,60}?(?:warn|notice|hint:|\d%)).*+\n){0,50}+\s*+"


def load(source: str, most: int, opener: Opener | None = None) -> bytes:
    """At most one byte more than `most`, unpacked, of the file or of standard input for "-"."""
    with unpacked(opener or opener_of(source), source) as stream:
        return stream.read(most + 1)


def decoded(data: bytes) -> str:
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace", newline="\n")
    return text.read().replace("\r\n", "\n")


def without_escapes(text: str) -> str:
    return _ESCAPES.sub("", text)


def shown(line: str) -> str:
    """The line without colours, and without what a progress bar wrote over."""
    line = line.replace("\N{NO-BREAK SPACE}", " ")  # as a log copied from a web page has them
    return without_escapes(line).rstrip("\r").rpartition("\r")[2]
