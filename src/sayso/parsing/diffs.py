"""Unified diffs, as git and diff print them: amid other output, and cut anywhere.

The libraries for this raise on a cut hunk, which is how most diffs in logs end.
"""

import codecs
import re
from typing import Literal

from msgspec import Struct

from sayso.model.lazy import regex

_RANGES = regex(r"@@ -\d{1,9}(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@")
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TWO_NAMES = regex(rf"({_QUOTED}|\S++) ({_QUOTED}|.+)")
_PREFIXES = ("a/", "b/", "i/", "w/", "c/", "o/")
_NOTHING = "/dev/null"


class FileDiff(Struct, frozen=True, kw_only=True):
    path: str  # afterwards; for a deleted file, beforehand
    old_path: str
    action: Literal["created", "modified", "deleted", "moved"]
    added: str = ""
    removed: str = ""
    hunks: str = ""  # word for word, from the first `@@`
    header: str  # its first line
    line: int  # of the header, counted from 1
    binary: bool = False
    cut: bool = False  # a hunk has fewer lines than it promised


class _Draft(Struct):
    header: str
    line: int
    old: str = ""
    new: str = ""
    prefixed: bool = True
    named: bool = False  # its `---` and `+++` lines have been read
    action: Literal["created", "modified", "deleted", "moved"] = "modified"
    body: list[str] = []
    binary: bool = False
    cut: bool = False


def read_diff(text: str) -> tuple[FileDiff, ...]:
    drafts: list[_Draft] = []
    lines = text.removesuffix("\n").split("\n")
    at = 0
    while at < len(lines):
        line = lines[at].removesuffix("\r")
        draft = drafts[-1] if drafts else None
        if line.startswith("diff --git "):
            drafts.append(_Draft(line, at + 1, *_git_names(line[11:])))
        elif _names_follow(lines, at):
            if draft is None or draft.named or draft.body or draft.binary:
                drafts.append(draft := _Draft(line, at + 1))
            _name(draft, line[4:], lines[at + 1][4:])
            at += 1
        elif draft and line.startswith("@@"):
            at = _read_hunk(draft, lines, at)
        elif draft and not draft.body:
            _read_header(draft, line)
        at += 1
    return tuple(diff for diff in map(_finish, drafts) if diff.path)


def unquote(name: str) -> str:
    """A path as git quotes it when it holds unusual characters."""
    if len(name) < 2 or not name.startswith('"') or not name.endswith('"'):
        return name

    def unescape(match: re.Match[bytes]) -> bytes:
        return codecs.decode(match[0], "unicode_escape").encode("latin-1")

    raw = name[1:-1].encode(errors="replace")
    return re.sub(rb'\\(?:[0-3][0-7]{2}|[abtnvfr"\\])', unescape, raw).decode(errors="replace")


def _names_follow(lines: list[str], at: int) -> bool:
    return lines[at].startswith("--- ") and at + 1 < len(lines) and lines[at + 1][:4] == "+++ "


def _git_names(names: str) -> tuple[str, str]:
    """Spaces are not quoted, but the names are the same unless other lines say otherwise."""
    half = len(names) // 2
    if names[half : half + 1] == " " and names[:half][3:] == names[half + 1 :][3:]:
        return unquote(names[:half]), unquote(names[half + 1 :])
    match = _TWO_NAMES.fullmatch(names)
    return (unquote(match[1]), unquote(match[2])) if match else ("", "")


def _name(draft: _Draft, old: str, new: str) -> None:
    old, new = (unquote(name.partition("\t")[0].rstrip("\r")) for name in (old, new))
    draft.named = True
    if old == _NOTHING:
        draft.action, draft.new = "created", new
    elif new == _NOTHING:
        draft.action, draft.old = "deleted", old
    elif draft.prefixed:
        draft.old, draft.new = old, new


def _read_header(draft: _Draft, line: str) -> None:
    if line.startswith("new file mode"):
        draft.action = "created"
    elif line.startswith("deleted file mode"):
        draft.action = "deleted"
    elif line.startswith(("rename from ", "copy from ")):
        draft.old, draft.prefixed = unquote(line.split(" ", 2)[2]), False
    elif line.startswith(("rename to ", "copy to ")):
        draft.new, draft.prefixed = unquote(line.split(" ", 2)[2]), False
        draft.action = "moved" if line.startswith("rename") else "created"
    elif line.startswith(("Binary files ", "GIT binary patch")):
        draft.binary = True


def _read_hunk(draft: _Draft, lines: list[str], at: int) -> int:
    """Take the hunk that begins at `at`, and return the index of its last line."""
    if lines[at].startswith("@@@"):
        draft.cut = True  # a merge's hunk has more than two sides
        return at
    ranges = _RANGES.match(lines[at])
    old, new = (int(count or 1) for count in ranges.groups()) if ranges else (len(lines),) * 2
    draft.body.append(lines[at])
    while at + 1 < len(lines):
        mark = lines[at + 1][:1]
        takes_old, takes_new = mark in ("", " ", "-"), mark in ("", " ", "+")
        if mark != "\\" and (not (takes_old or takes_new) or takes_old > old or takes_new > new):
            break
        if _names_follow(lines, at + 1) and "".join(lines[at + 3 : at + 4]).startswith("@@"):
            break
        old, new, at = old - takes_old, new - takes_new, at + 1
        draft.body.append(lines[at])
    draft.cut |= bool(ranges and (old or new))
    return at


def _finish(draft: _Draft) -> FileDiff:
    old, new = draft.old or draft.new, draft.new or draft.old
    # With --no-prefix both names start alike, even in a folder called `a`.
    if draft.prefixed and draft.old != draft.new and old[:2] in _PREFIXES and new[:2] in _PREFIXES:
        old, new = old[2:], new[2:]
    return FileDiff(
        path=old if draft.action == "deleted" else new,
        old_path=old,
        action=draft.action,
        added="".join(line[1:] + "\n" for line in draft.body if line.startswith("+")),
        removed="".join(line[1:] + "\n" for line in draft.body if line.startswith("-")),
        hunks="".join(line + "\n" for line in draft.body),
        header=draft.header,
        line=draft.line,
        binary=draft.binary,
        cut=draft.cut,
    )
