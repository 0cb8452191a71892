"""Statements: claims as they were read, with the particulars that rules judge."""

from typing import Literal

from msgspec import Struct

from sayso.model.facts import ActionKind, CheckKind

# How sure the reading is. "firm" may raise an alarm. "loose" is a claim, but its particulars may be
# misread, so it is backed or unclear. "faint" may be no claim at all: it is backed or dropped.
Strength = Literal["firm", "loose", "faint"]

ChangeVerb = Literal["add", "create", "remove", "rename", "move", "update", "keep", "only"]
# "all": a bare "all tests". "whole": it insists, as in "the entire suite". "everywhere": it
# insists on every package too.
Extent = Literal["some", "all", "whole", "everywhere"]
Counted = Literal["passed", "failed", "skipped", "tests", "suites", "errors", "warnings"]
Quantity = Literal["coverage", "duration", "size", "percent", "count"]


class _Said(Struct, frozen=True, kw_only=True):
    text: str
    span: tuple[int, int]
    strength: Strength
    own: bool = False  # said in the first person


class ChangeStatement(_Said, frozen=True, kw_only=True):
    verb: ChangeVerb
    path: str = ""
    whole: bool = False  # the verb is said of the path itself, not of something in it
    direct: bool = False  # it opens a sentence of prose with its verb: "Fixed a.py."
    inherited: bool = False  # the path comes from a heading or label
    objects: tuple[str, ...] = ()  # the names that the verb is said of
    one_of_several: bool = False  # only a use or a copy of them is meant
    new_name: str = ""
    names: tuple[str, ...] = ()  # every other piece of code or quoted text in the clause
    presumed: tuple[str, ...] = ()  # names that must exist, whatever the clause says of them
    title: str = ""  # of a section of some document
    words: tuple[str, ...] = ()
    group: Literal["", "tests", "code", "files"] = ""  # "no test files were changed"
    others: tuple[str, ...] = ()  # for "only": all the paths that are allowed
    ever: bool = False  # it speaks of the whole session, not just this turn


class Tally(Struct, frozen=True):
    number: int
    of: Counted


class CheckStatement(_Said, frozen=True, kw_only=True):
    # "all": every check that ran. "trial": something tried by hand, such as a request with curl.
    subject: CheckKind | Literal["all", "ci", "hooks", "trial"]
    outcome: Literal["pass", "fail", "ran", "pre-existing"]
    command: str = ""
    tool: str = ""
    scope: tuple[str, ...] = ()  # words and paths that narrow it
    extent: Extent = "some"
    tallies: tuple[Tally, ...] = ()
    seen: tuple[str, ...] = ()  # what a trial is said to have shown
    earlier: bool = False  # it tells of a run before the last


class ActionStatement(_Said, frozen=True, kw_only=True):
    kind: ActionKind | Literal["clean-tree", "chore"]
    verb: str = ""
    hashes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # branches, tags or packages
    numbers: tuple[str, ...] = ()
    count: int | None = None


class FigureStatement(_Said, frozen=True, kw_only=True):
    quantity: Quantity
    value: float  # durations in seconds, sizes in bytes
    tolerance: float  # what its rounding allows for
    written: str
    worth: float = 1  # of the unit that it was written in
    noun: str = ""  # what is counted
    words: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    measured: bool = False  # it is presented as observed
    implied: bool = False  # no word says so: it only cannot be anything else


Statement = ChangeStatement | CheckStatement | ActionStatement | FigureStatement
