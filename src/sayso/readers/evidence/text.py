"""Whole files as text, and text as a terminal would have shown it."""

import io
import json
import re
import sys
from pathlib import Path

from sayso.model.errors import InputError

# Some tools that save a log spell the escape character as `^[`.
_ESCAPES = re.compile(
    r"(?:\x1b|\^\[)(?:\[[0-9;:?]*+[ -/]*+[@-~]|\][^\x07\x1b\n^]*+(?:\x07|\x1b\\)|\(B)|\ufeff"
)


def load(source: str, most: int) -> bytes:
    """At most one byte more than `most`, of the file or of standard input for "-"."""
    try:
        if source != "-":
            with Path(source).open("rb") as file:
                return file.read(most + 1)
        if sys.stdin is None:
            raise InputError(source, "standard input is closed")
        return sys.stdin.buffer.read(most + 1)
    except FileNotFoundError:
        raise InputError(source, "no such file") from None
    except IsADirectoryError:
        raise InputError(source, "this is a folder, not a file") from None
    except OSError as error:
        raise InputError(source, (error.strerror or str(error)).lower()) from None


def decoded(data: bytes) -> str:
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace", newline="\n")
    return text.read().replace("\r\n", "\n")


def without_escapes(text: str) -> str:
    return _ESCAPES.sub("", text)


def shown(line: str) -> str:
    """The line without colours, and without what a progress bar wrote over."""
    return without_escapes(line).rstrip("\r").rpartition("\r")[2]
