"""What is public stays. `surface.txt` holds one fact a line, and only ever grows."""

import os
from pathlib import Path

import pytest

from tests.compatibility import surface
from tests.compatibility.shapes import of_function, of_schema

PINNED = Path(__file__).with_name("surface.txt")
BROKEN = """\
This is a BREAK: what was public is gone or has changed, and users' programs rely on it.
Put it back, and add the new form beside it. See docs/compatibility.md.
"""
ADDED = """\
Additions are fine, but each is supported for ever. If these are meant to be public,
run `make surface`, commit tests/compatibility/surface.txt and document them.
"""


def test_the_public_surface_only_grows():
    pinned = set(PINNED.read_text("utf-8").splitlines())
    today = {line for part in surface.PARTS for line in part()}
    if os.environ.get("PIN_SURFACE"):  # it adds lines, and never takes one out
        pinned |= today
        PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned)), "utf-8", newline="\n")
    problems = [
        advice + "".join(f"  {sign} {line}\n" for line in sorted(lines))
        for advice, sign, lines in ((BROKEN, "-", pinned - today), (ADDED, "+", today - pinned))
        if lines
    ]
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)


def test_the_docs_list_every_variable():
    page = (surface.ROOT / "docs/settings.md").read_text("utf-8")
    names = {line.split()[1] for line in surface.variables()}
    assert sorted(name for name in names if f"`{name}`" not in page) == []


def test_a_wider_function_keeps_its_lines_and_a_narrower_one_does_not():
    def old(log: str, *, last: bool = False) -> int: ...
    def wider(log: str | bytes, *, first: bool = False, last: bool = False) -> int: ...
    def demanding(log: str, *, first: bool, last: bool = False) -> int: ...
    def renamed(path: str, *, last: bool = False) -> int: ...
    def flipped(log: str, *, last: bool = True) -> int: ...

    lines = set(of_function("f", old))
    kept = [
        new for new in (wider, demanding, renamed, flipped) if lines <= {*of_function("f", new)}
    ]
    assert kept == [wider]


def test_a_new_field_of_a_request_is_a_break_only_if_it_is_required():
    def lines(fields, required):
        properties = {name: {"type": "string"} for name in fields}
        return set(of_schema("body", {"properties": properties, "required": required}, sent=True))

    assert lines("a", ["a"]) < lines("ab", ["a"])
    assert not lines("a", ["a"]) < lines("ab", ["a", "b"])
