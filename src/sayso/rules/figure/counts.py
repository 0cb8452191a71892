"""Figures that count something, against the edits and against what tools printed."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

from msgspec import Struct

from sayso.model.claims import FigureStatement
from sayso.model.facts import Call, Evidence, Facts
from sayso.rules.figure.catalogue import SHOWN, UNMEASURED, WRONG
from sayso.rules.figure.measures import measuring
from sayso.rules.figure.recounts import recounts
from sayso.rules.file_roles import language_of
from sayso.rules.ruling import Ruling, cannot_tell, command_of, output_of
from sayso.rules.texts import stem

_LARGE = 10  # below this, a number is found everywhere and is counted by eye
_ORDER = 10
_BY_EYE = 1000
_DIFF_WORDS = frozenset(("changed", "commit", "diff", "touches", "touched", "spans", "modified"))
_MOST_SUMMED = 12
_ONE_QUANTITY = ("insertions", "deletions", "ahead", "behind")  # any other number for it is wrong
_MANY_QUANTITIES = ("lines", "tests", "cases", "commits")
_HELP = "give the number that the record shows"


class _Printed(Struct, frozen=True):
    number: int
    call: Call
    offset: int

    @property
    def is_stat(self) -> bool:
        """Whether git printed it, as in "3 files changed"."""
        return "changed" in self.call.output[self.offset : self.offset + 24]

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return command_of(self.call), output_of(self.call, self.offset)


def judge(said: FigureStatement, facts: Facts) -> Ruling:
    of_commit = "commit" in said.words and any(one.is_stat for one in _printed(said, facts))
    counted = [] if of_commit else list(recounts(said, facts))
    for count in counted:
        if abs(count.number - said.value) <= said.tolerance:
            return Ruling(SHOWN, f"the record shows {count.number} {count.what}", (count.evidence,))
    printed = list(_printed(said, facts))
    of_diff = said.noun in _ONE_QUANTITY or (said.noun == "files" and _DIFF_WORDS & set(said.words))
    if of_diff and (stats := [one for one in printed if one.is_stat or said.noun != "files"]):
        # An earlier turn's diff is not the one that is reported.
        printed = [one for one in stats if one.call.turn == stats[0].call.turn]
    else:
        of_diff = False
    for one in printed:
        if abs(one.number - said.value) <= said.tolerance:
            return Ruling(SHOWN, f"the output shows {one.number} {said.noun}", one.evidence)
    if wrong := next((count for count in counted if count.refutes), None):
        reason = f"the record shows {wrong.number} {wrong.what}, not {said.written}"
        return Ruling(WRONG, reason, (wrong.evidence,), _HELP)
    unseen = said.value >= _LARGE and not _is_anywhere(said, facts)
    same = of_diff or (unseen and said.noun not in _MANY_QUANTITIES and "new" not in said.words)
    if unseen and said.noun == "tests" and printed:
        same = abs(printed[0].number - said.value) < said.value / _ORDER
    # A slip is of the same order as the truth. Anything else counts something else.
    same = same and bool(printed) and said.value <= _ORDER * (printed[0].number + 1)
    if same and not _may_follow(said, printed, bool(of_diff), facts):
        reason = f"the last output shows {printed[0].number} {said.noun}, not {said.written}"
        return Ruling(WRONG, reason, printed[0].evidence, _HELP)
    # Nobody counts thousands by eye.
    large = said.value > _BY_EYE and said.value % 50 and said.value % 64 and said.tolerance < 1
    read_off = said.measured or (large and not any(c.turn == facts.turn for c in measuring(facts)))
    if unseen and read_off and not printed:
        reason = f"nothing in the record measured {said.written}"
        return Ruling(UNMEASURED, reason, (), "measure it, or leave the number out")
    return cannot_tell(f"no output gives {said.written} for this")


def _printed(said: FigureStatement, facts: Facts) -> Iterator[_Printed]:
    """Each count of the claim's noun that a tool printed, the latest first."""
    if not said.noun:
        return
    noun = stem(said.noun)
    before = rf"(?<![\w.:/-])(\d{{1,9}}) (?:\w{{1,12}} )?{re.escape(noun)}(?!\w*/)"
    after = rf"\b{re.escape(noun)}\w{{0,3}}\"?: +(\d{{1,9}})\b"
    if said.noun in ("ahead", "behind"):  # "[behind 2]", "ahead of 'origin/main' by 2 commits"
        after = rf"\b{noun} (?:(?:of )?'\S+' by )?(\d{{1,9}})\b"
    pattern = re.compile(f"{before}|{after}", re.IGNORECASE)
    for call in reversed(facts.calls):
        if call.tool != "read" and not call.typed and noun in call.output.lower():
            for found in reversed(list(pattern.finditer(call.output))):
                yield _Printed(int(found[1] or found[2]), call, found.start())


def _is_anywhere(said: FigureStatement, facts: Facts) -> bool:
    """Whether some output has the number by itself, and not as a position in a file."""
    spelt = f"(?:{int(said.value)}|{re.escape(said.written)})"
    alone = re.compile(rf"(?<![\w.:/-]){spelt}(?![\w:/-]|\.\d| *[|│])")
    return any(alone.search(call.output) for call in facts.calls if call.tool != "read")


def _may_follow(
    said: FigureStatement, printed: Sequence[_Printed], of_diff: bool, facts: Facts
) -> bool:
    """Whether the number is a sum or difference of those printed, or has moved on since."""
    since = printed[0].call.step
    if said.noun in ("ahead", "behind"):
        return any(action.step > since for action in facts.actions)
    if (
        of_diff
        and "commit" not in said.words
        and any(
            h.kept and h.kept[-1].step > since and language_of(h.path) for h in facts.files.values()
        )
    ):
        return True
    recent = [one.number for one in printed[:_MOST_SUMMED]]
    pairs = {abs(a + sign * b) for a, b in combinations(recent, 2) for sign in (1, -1)}
    return said.value in set(accumulate(recent)) or (said.value in pairs and said.noun != "files")
