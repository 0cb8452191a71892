"""Figures that count something, against the edits and against what tools printed."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from sayso.model.claims import FigureStatement
from sayso.model.facts import Call, Evidence, Facts
from sayso.rules.figure.catalogue import SHOWN, UNMEASURED, WRONG
from sayso.rules.figure.recounts import recounts
from sayso.rules.ruling import Ruling, cannot_tell, command_of, output_of
from sayso.rules.texts import stem

_LARGE = 10  # below this, a number is found everywhere and is counted by eye
_MOST_SUMMED = 12
_ONE_QUANTITY = ("insertions", "deletions", "ahead", "behind")  # any other number for it is wrong
_MANY_QUANTITIES = ("lines", "tests", "cases", "commits")
_HELP = "give the number that the record shows"


class _Printed(Struct, frozen=True):
    number: int
    call: Call
    offset: int

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return command_of(self.call), output_of(self.call, self.offset)


def judge(said: FigureStatement, facts: Facts) -> Ruling:
    counted = list(recounts(said, facts))
    for count in counted:
        if abs(count.number - said.value) <= said.tolerance:
            return Ruling(SHOWN, f"the record shows {count.number} {count.what}", (count.evidence,))
    printed = []
    for one in _printed(said, facts):
        printed.append(one)
        if abs(one.number - said.value) <= said.tolerance:
            return Ruling(SHOWN, f"the output shows {one.number} {said.noun}", one.evidence)
    if wrong := next((count for count in counted if count.refutes), None):
        reason = f"the record shows {wrong.number} {wrong.what}, not {said.written}"
        return Ruling(WRONG, reason, (wrong.evidence,), _HELP)
    unseen = said.value >= _LARGE and not _is_anywhere(said, facts)
    same = said.noun in _ONE_QUANTITY or (unseen and said.noun not in _MANY_QUANTITIES)
    if printed and same and not _may_follow(said, printed, facts):
        reason = f"the last output shows {printed[0].number} {said.noun}, not {said.written}"
        return Ruling(WRONG, reason, printed[0].evidence, _HELP)
    if unseen and said.measured and not printed:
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


def _may_follow(said: FigureStatement, printed: Sequence[_Printed], facts: Facts) -> bool:
    """Whether the number is a sum or difference of those printed, or has moved on since."""
    since = printed[0].call.step
    if said.noun in ("ahead", "behind"):
        return any(action.step > since for action in facts.actions)
    if said.noun in _ONE_QUANTITY and any(
        h.kept and h.kept[-1].step > since for h in facts.files.values()
    ):
        return True
    recent = [one.number for one in printed[:_MOST_SUMMED]]
    pairs = {abs(a + sign * b) for a in recent for b in recent for sign in (1, -1)}
    return said.value in pairs or any(sum(recent[:n]) == said.value for n in range(len(recent) + 1))
