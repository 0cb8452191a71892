"""Values out of decoded JSON. Any field of a log may be absent, or of any type."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec

from sayso.model.lazy import regex
from sayso.settings.limits import LIMITS

Row = dict[str, Any]

_SURROGATE = regex(r"\\u[dD][89a-fA-F]")
# Escaped backslashes and whole pairs are matched only to step over them.
_ESCAPES = regex(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE)
_TERMINAL = regex(r"\x1b(?:\[[0-9;:?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\(B)")


def decode(source: str) -> object:
    """Decode JSON, replacing lone surrogates. Raises ValueError or RecursionError."""
    try:
        return msgspec.json.decode(source)
    except (msgspec.MsgspecError, UnicodeError):  # it is quicker, but takes no NaN or surrogate
        return json.loads(without_surrogates(source))


def without_surrogates(source: str) -> str:
    if not _SURROGATE.search(source):
        return source
    return _ESCAPES.sub(lambda found: "\ufffd" if found[1] else found[0], source)


def embedded(value: object) -> Row:
    """An object that may be given as a string of JSON; empty if it is neither."""
    if not isinstance(value, str):
        return mapping(value)
    try:
        return mapping(decode(value))
    except (ValueError, RecursionError):
        return {}


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def optional_string(value: object) -> str | None:
    return value if isinstance(value, str) else None


def integer(value: object) -> int | None:
    return value if type(value) is int and abs(value) < 2**53 else None


def identifier(value: object) -> str:
    """An id, which clients write as a string or as a number."""
    return string(value) if integer(value) is None else str(value)


def iso_time(milliseconds: object) -> str:
    """A JavaScript timestamp in ISO 8601; empty if it is not one."""
    count = integer(milliseconds)
    if count is None or not 0 < count < 10**13:
        return ""
    return datetime.fromtimestamp(count / 1000, UTC).isoformat(timespec="milliseconds")


def mapping(value: object) -> Row:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Row]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_of(content: object) -> str:
    """The text of a string, or of a list of content blocks."""
    if isinstance(content, str):
        return content
    return "\n".join(text for block in mappings(content) if (text := string(block.get("text"))))


def strings_in(value: object) -> tuple[str, ...]:
    """Every string and whole number in a value, in order."""
    return tuple(text for _, text in fields_in(value))


def fields_in(value: object) -> Iterator[tuple[str, str]]:
    """As `strings_in`, each after the nearest key above it."""
    stack = [("", value)]
    while stack:
        key, item = stack.pop()
        if isinstance(item, dict):
            stack.extend(reversed(item.items()))
        elif isinstance(item, list):
            stack.extend((key, each) for each in reversed(item))
        elif text := identifier(item):
            yield key, text


def plain(output: str) -> str:
    """Output without colour codes, and with one kind of line end."""
    output = _TERMINAL.sub("", output) if "\x1b" in output else output
    return output.replace("\r\n", "\n") if "\r" in output else output


def bounded(text: str, size: int = LIMITS.about) -> str:
    """The start and the end of a long text, where commands and summaries are."""
    if len(text) <= size:
        return text
    return f"{text[: size // 2]}\n…\n{text[-size // 2 :]}"


def tagged(text: str, tag: str) -> str:
    """What stands between `<tag>` and the last `</tag>`."""
    inner, closed, _ = text.partition(f"<{tag}>")[2].rpartition(f"</{tag}>")
    return inner if closed else ""
