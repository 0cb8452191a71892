"""Patches to edits: Codex's `*** Begin Patch` format, and the hunks of a unified diff.

Both are read leniently. A failed patch is often a malformed one, and still names its files.
"""

import re

from sayso.model.lazy import regex
from sayso.model.record import Edit, Place, Replacement

_FILE = regex(r"^\*\*\* (Add|Update|Delete) File: *(.*\S)[ \t\r]*$\n?", re.MULTILINE)
_MOVE = regex(r"\*\*\* Move to: *(.*\S)")
_END = regex(r"^\*\*\* End Patch", re.MULTILINE)
_RANGES = regex(r"@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@")


def read_patch(text: str, at: Place, cwd: str) -> tuple[Edit, ...]:
    """One edit for each file that the patch names, as if it had applied."""
    parts = _FILE.split(text)[1:]
    return tuple(
        _edit(verb, path, _END.split(body, maxsplit=1)[0], at, cwd)
        for verb, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    )


def hunks(diff: str) -> tuple[Replacement, ...]:
    """The hunks of one file's diff. Each side is whole lines, with their context and line ends."""
    found = (_hunk(lines) for lines in _split(diff))
    return tuple(hunk for hunk in found if hunk.old != hunk.new)


def _edit(verb: str, path: str, body: str, at: Place, cwd: str) -> Edit:
    if verb == "Delete":
        return Edit(at=at, path=path, cwd=cwd, action="delete")
    if verb == "Add":
        content = "".join(line[1:] + "\n" for line in body.split("\n") if line.startswith("+"))
        return Edit(at=at, path=path, cwd=cwd, action="write", content=content, created=True)
    move = _MOVE.match(body)
    return Edit(
        at=at,
        path=path,
        cwd=cwd,
        action="replace",
        # The first hunk may go without its `@@` line.
        replacements=hunks("@@\n" + body),
        moved_to=move[1] if move else "",
    )


def _split(diff: str) -> list[list[str]]:
    """Each hunk's lines, without the file headers that come before or between hunks."""
    groups: list[list[str]] = []
    left: int | None = 0  # lines that the hunk still owes on both sides; None where it gave none
    for line in diff.rstrip("\n").split("\n"):
        if line.startswith("@@"):
            ranges = _RANGES.match(line)
            left = sum(int((count or "1")[:9]) for count in ranges.groups()) if ranges else None
            groups.append([])
        elif left is None or (groups and line.startswith("\\")):
            groups[-1].append(line)
        elif left > 0:
            groups[-1].append(line)
            left -= 1 if line.startswith(("+", "-")) else 2
    return groups


def _hunk(lines: list[str]) -> Replacement:
    old: list[str] = []
    new: list[str] = []
    sides = {"": (old, new), " ": (old, new), "-": (old,), "+": (new,)}
    last: tuple[list[str], ...] = ()
    for line in lines:
        if line.startswith("\\"):  # "\ No newline at end of file"
            for side in last:
                side[-1] = side[-1].removesuffix("\n")
        last = sides.get(line[:1], ())
        for side in last:
            side.append(line[1:] + "\n")
    return Replacement("".join(old), "".join(new))
