"""PowerShell's words, operators and brackets."""

import re
from shlex import quote

from msgspec import Struct

from sayso.model.lazy import regex

UNKNOWN = '"$UNKNOWN"'  # a POSIX word whose value is not known

_STRING = (
    r"""@'[ \t]*+\r?\n(?s:.*?)(?:(?<=\n)'@|\Z)|@"[ \t]*+\r?\n(?s:.*?)(?:(?<=\n)"@|\Z)"""
    r"""|'(?:[^']|'')*+'?|"(?:[^"`]|`(?s:.)|"")*+"?"""
)
_BARE = r"""(?:\$\{[^}\s]{0,200}+\}|`[^\r\n]|(?![@$][({]|@['"])[^\s'"`;|&(){}>,])++"""
_TOKEN = regex(
    r"(?P<gap>[^\S\n]++|`\r?\n|<#(?s:.*?)(?:#>|\Z)|#.*+)"
    r"|(?P<open>[@$]?[({])|(?P<close>[)}])|(?P<end>[;\n])|(?P<join>&&|\|\|?)"
    r"|(?P<redirect>[*1-6]?>(?:>|&\d)?)|(?P<comma>,)"
    rf"|(?P<word>(?:{_STRING}|{_BARE})++|(?s:.))"
)
_PART = regex(rf"({_STRING})|{_BARE}|(?s:.)")
_EXPANSION = regex(r"""`(?s:(.))|\$\{?((?:env:)?\w++|[?(])\}?|("")""", re.IGNORECASE)
_MEMBER = regex(r"\$[\w:]++[.\[]")
_ESCAPES = {"n": "\n", "t": "\t", "r": ""}
_VARIABLES = {
    "lastexitcode": "?", "pwd": "PWD", "home": "HOME", "env:temp": "TMPDIR", "env:tmp": "TMPDIR",
}  # fmt: skip
_DEEPEST = 20


class Token(Struct, frozen=True):
    kind: str  # a group of `_TOKEN`; "open" stands for all that its brackets hold
    text: str
    start: int
    inner: tuple["Token", ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens(script: str) -> tuple[list[Token], bool]:
    """The outermost tokens, and whether the brackets match."""
    found: list[Token] = []
    outer: list[tuple[int, list[Token]]] = []
    for match in _TOKEN.finditer(script):
        kind = match.lastgroup or ""
        if (kind == "close" and not outer) or len(outer) > _DEEPEST:
            break
        if kind == "open":
            outer.append((match.start(), found))
            found = []
        elif kind == "close":
            inner, (start, found) = tuple(found), outer.pop()
            found.append(Token("open", script[start : match.end()], start, inner))
        elif kind != "gap":
            found.append(Token(kind, match[0], match.start()))
    else:
        if not outer:
            return found, True
    return outer[0][1] if outer else found, False


def variable(name: str) -> str:
    name = name.lower()
    return _VARIABLES.get(name) or "ps_" + re.sub(r"\W", "_", name, flags=re.ASCII)


def posix_word(word: str) -> str:
    """One POSIX word with the same value. Outside quotes, a backslash parts a path."""
    if _MEMBER.match(word):
        return UNKNOWN
    return "".join(
        _string(part[0]) if part[1] else _expanded(part[0].replace("\\", "/"))
        for part in _PART.finditer(word)
    )


def _string(text: str) -> str:
    if text.startswith("@"):
        body = text.replace("\r\n", "\n").partition("\n")[2][:-3]
        return quote(body) if text[1] == "'" else _expanded(body, doubled='""')
    return quote(text[1:-1].replace("''", "'")) if text[0] == "'" else _expanded(text[1:-1])


def _expanded(text: str, doubled: str = '"') -> str:
    parts: list[str] = []
    literal, at = "", 0
    for found in _EXPANSION.finditer(text):
        literal, at = literal + text[at : found.start()], found.end()
        if found[2]:
            name = variable(found[2])
            parts += [quote(literal), '"$?"' if name == "?" else f'"${{{name}}}"']
            literal = ""
        else:
            literal += _ESCAPES.get(found[1], found[1]) if found[1] else doubled
    parts.append(quote(literal + text[at:]))
    return "".join(part for part in parts if part != "''") or "''"
