"""Edits to JSON with comments that change no other character, and that undo one another.

Loading and dumping would lose a person's comments and layout, so the text is spliced.
"""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

Pointer = tuple[str | int, ...]

_STRING = r'("(?:[^"\\]|\\.)*+")'
_COMMENT = re.compile(_STRING + r"|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*[]}])")
_GAP = re.compile(r"[\s,:]*")
_decode = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def load(text: str) -> Any:
    """Raises ValueError."""
    return json.loads(_blank(_LAST_COMMA, _blank(_COMMENT, text)))


def add(text: str, pointer: Pointer, key: str | None, value: object) -> str:
    """Append to the object at `pointer`, or with no `key` to the array."""
    bare = _blank(_COMMENT, text)
    opening = _find(bare, pointer)
    members, closing = _members(bare, opening)
    newline = "\r\n" if "\r\n" in text else "\n"
    step = found[1] if (found := re.search(r'^([ \t]+)"', bare, re.MULTILINE)) else "  "
    margin = newline + _margin(text, opening)
    name = "" if key is None else f"{json.dumps(key)}: "
    at = len(text[:closing].rstrip())  # after any comment, which stays with its own line
    crowded = members or bare[closing + 1 :].partition("\n")[0].strip(" \t\r,")
    if crowded and "\n" not in text[opening:closing]:
        new = f"{' ' if members else ''}{name}{json.dumps(value)}"
    else:
        new = f"\n{name}{json.dumps(value, indent=step)}".replace("\n", margin + step)
        new += "" if "\n" in text[at:closing] else margin
    if not members:
        return text[:at] + new + text[at:]
    end = members[-1].end
    if "," in bare[end:closing]:
        return f"{text[:at]}{new},{text[at:]}"
    return f"{text[:end]},{text[end:at]}{new}{text[at:]}"


def remove(text: str, pointer: Pointer) -> str:
    bare = _blank(_COMMENT, text)
    opening = _find(bare, pointer[:-1])
    members, closing = _members(bare, opening)
    gone = _last(members, pointer[-1])
    head, tail = text[: gone.start].rstrip(), text[gone.end :]
    comma = bare.find(",", gone.end, _skip(bare, gone.end))
    if comma >= 0:
        tail = text[gone.end : comma] + text[comma + 1 :]
    elif len(members) > 1:
        comma = bare.index(",", members[-2].end)
        head = head[:comma] + head[comma + 1 :]
    if len(head) == opening + 1 and tail.lstrip() == text[closing:]:
        return head + text[closing:]
    if "\n" in text[len(head) : gone.start] and not re.match(r"[ \t]*\r?\n", tail):
        head += "\r\n" if "\r\n" in text else "\n"  # or a line comment would swallow the rest
    return head + tail


@lru_cache(maxsize=8)
def _blank(pattern: re.Pattern[str], text: str) -> str:
    """Spaces in place of the matches outside strings, so that offsets and lines hold."""
    with suppress(ValueError):  # plain JSON has none, and Claude Code's runs to megabytes
        json.loads(text)
        return text
    return pattern.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)


def _find(bare: str, pointer: Pointer) -> int:
    at = _skip(bare, 0)
    for key in pointer:
        at = _last(_members(bare, at)[0], key).value
    return at


def _last(members: list[_Member], key: str | int) -> _Member:
    """Of a key that is given twice, the clients read the last."""
    return [member for member in members if member.key == key][-1]


def _members(bare: str, opening: int) -> tuple[list[_Member], int]:
    """The members of the object or array that opens here, and where it closes."""
    plain = _blank(_LAST_COMMA, bare)
    members: list[_Member] = []
    end = opening + 1
    while plain[start := _skip(plain, end)] not in "]}":
        key, end = _decode(plain, start) if plain[opening] == "{" else (len(members), start)
        value = _skip(plain, end)
        end = _decode(plain, value)[1]
        members.append(_Member(key, start, value, end))
    return members, start


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _margin(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]
