"""Wording that every output for people shares."""

from sayso.model.lazy import regex

# Controls that a terminal would obey, those that reorder text, and lone surrogates.
_UNSAFE = regex(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with every control character spelt out."""
    return _UNSAFE.sub(lambda m: " " if m[0] in "\t\r\n" else ascii(m[0])[1:-1], text)


def printable_lines(text: str) -> str:
    """As `printable`, but lines and tabs are kept."""
    return _UNSAFE.sub(lambda m: m[0] if m[0] in "\t\r\n" else ascii(m[0])[1:-1], text)
