"""Figures that count something, against the edits and against what tools printed."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

from msgspec import Struct

from sayso.model.claims import FigureStatement
from sayso.model.facts import Call, Evidence, Facts
from sayso.model.lazy import regex
from sayso.parsing.quotes import line_at
from sayso.rules.figure.catalogue import SHOWN, UNMEASURED, WRONG
from sayso.rules.figure.measures import measuring
from sayso.rules.figure.recounts import recounts
from sayso.rules.file_roles import language_of
from sayso.rules.ruling import Ruling, cannot_tell, command_of, last_edit, output_of
from sayso.rules.texts import everything, holds, stem

_LARGE = 10  # below this, a number is found everywhere and is counted by eye
_TELLING = 100
_TELLING_DIGITS = 3
_STATUSES = (200, 400, 404, 500)  # of HTTP
_SHORT_OUTPUT = 400  # characters
_LONG_OUTPUT = 4000
_DECIMAL = regex(r"(?<![\w.,])(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})\.\d{1,18}(?!\w|\.\d)")
_ORDER = 10
_BY_EYE = 1000
_DIFF_WORDS = frozenset(("changed", "commit", "diff", "touches", "touched", "spans", "modified"))
_MOST_SUMMED = 12
_ONE_QUANTITY = ("insertions", "deletions", "ahead", "behind")  # any other number for it is wrong
_MANY_QUANTITIES = ("lines", "cases", "commits")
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
    if "." in said.written:
        return _fraction(said, facts)
    of_commit = "commit" in said.words and any(one.is_stat for one in _printed(said, facts))
    counted = [] if of_commit else list(recounts(said, facts))
    if count := next((count for count in counted if _agrees(said, count.number)), None):
        return Ruling(SHOWN, f"the record shows {count.number} {count.what}", (count.evidence,))
    anywhere = list(_printed(said, facts))
    of_diff = _of_the_diff(said, anywhere)
    printed = of_diff or anywhere
    if one := next((one for one in printed if _agrees(said, one.number)), None):
        return Ruling(SHOWN, f"the output shows {one.number} {said.noun}", one.evidence)
    if shown := _in_other_words(said, facts):
        return Ruling(SHOWN, f"the output shows {shown.number}", shown.evidence)
    if wrong := next((count for count in counted if count.refutes), None):
        reason = f"the record shows {wrong.number} {wrong.what}, not {said.written}"
        return Ruling(WRONG, reason, (wrong.evidence,), _HELP)
    if printed and _is_miscount(said, printed, bool(of_diff), facts):
        reason = f"the last output shows {printed[0].number} {said.noun}, not {said.written}"
        return Ruling(WRONG, reason, printed[0].evidence, _HELP)
    if not printed and _needs_a_tool(said, facts) and _is_unseen(said, facts):
        reason = f"nothing in the record measured {said.written}"
        return Ruling(UNMEASURED, reason, (), "measure it, or leave the number out")
    return cannot_tell(f"no output gives {said.written} for this")


def _fraction(said: FigureStatement, facts: Facts) -> Ruling:
    """A number with decimals is of a script's output, where it has digits enough to tell."""
    telling = len(re.sub(r"\D", "", said.written).lstrip("0")) >= _TELLING_DIGITS
    calls = measuring(facts) if telling else []
    for call in (c for c in reversed(calls) if c.turn == facts.turn and not c.typed):
        for found in _DECIMAL.finditer(call.output[-_LONG_OUTPUT:]):
            near = abs(float(found[0].replace(",", "")) - said.value) <= said.tolerance
            if near and found[0] not in call.text:
                evidence = (command_of(call), output_of(call, call.output.rfind(found[0])))
                return Ruling(SHOWN, f"the output shows {found[0]}", evidence)
    return cannot_tell(f"no output gives {said.written}")


def _agrees(said: FigureStatement, number: int) -> bool:
    return abs(number - said.value) <= said.tolerance


def _of_the_diff(said: FigureStatement, printed: Sequence[_Printed]) -> list[_Printed]:
    """What git last printed, where the claim is about the diff or the branch."""
    if said.noun == "files" and _DIFF_WORDS & set(said.words):
        printed = [one for one in printed if one.is_stat]
    elif said.noun not in _ONE_QUANTITY:
        return []
    # An earlier turn's diff is not the one that is reported.
    return [one for one in printed if one.call.turn == printed[0].call.turn]


def _is_miscount(
    said: FigureStatement, printed: Sequence[_Printed], of_diff: bool, facts: Facts
) -> bool:
    """Whether the last output counts the very thing that the claim does."""
    last = printed[0]
    # A slip is of the same order as the truth. Anything else counts something else.
    if said.value > _ORDER * (last.number + 1) or _may_follow(said, printed, of_diff, facts):
        return False
    return of_diff or (_counts_the_same(said, last) and _is_unseen(said, facts))


def _counts_the_same(said: FigureStatement, printed: _Printed) -> bool:
    if said.noun == "tests":
        return abs(printed.number - said.value) < said.value / _ORDER
    if said.noun in _MANY_QUANTITIES or "new" in said.words:
        return False
    if said.noun != "files":
        return True
    # Every runner and linter counts files, so the claim must have another of this one's words.
    text = f"{printed.call.text} {line_at(printed.call.output, printed.offset)}".lower()
    return any(holds(text, word) for word in said.words if len(word) > 3 and word != said.noun)


def _needs_a_tool(said: FigureStatement, facts: Facts) -> bool:
    """Nobody counts thousands by eye."""
    large = said.value > _BY_EYE and said.value % 50 and said.value % 64 and said.tolerance < 1
    needed = said.measured or (large and not any(c.turn == facts.turn for c in measuring(facts)))
    return bool(needed) and not _may_be_constant(said, facts)


def _may_be_constant(said: FigureStatement, facts: Facts) -> bool:
    """The code may spell a large number as 86_400."""
    digits = str(int(said.value))
    return said.value > _BY_EYE and any(digits in re.sub("[_,]", "", t) for t in everything(facts))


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


def _in_other_words(said: FigureStatement, facts: Facts) -> _Printed | None:
    """The number, as a short output of this turn gives it, where chance cannot explain that."""
    number = int(said.value)
    if number < _TELLING or number in _STATUSES or said.tolerance >= 1:
        return None
    alone = re.compile(rf"(?<![\w.:/#-])(?:{number}|{number:,})(?![\w:/%-]|\.\d)")
    # A table's cell may say how it was before the edits.
    since = last_edit(facts) if said.noun else -1
    for call in reversed(facts.calls):
        if call.turn < facts.turn or call.step < since:
            break
        short = call.tool == "shell" and not call.typed and len(call.output) < _SHORT_OUTPUT
        if short and (found := alone.search(call.output)) and found[0] not in call.text:
            return _Printed(number, call, found.start())
    return None


def _is_unseen(said: FigureStatement, facts: Facts) -> bool:
    """Whether no output has the number by itself, other than as a position in a file."""
    spelt = f"(?:{int(said.value)}|{re.escape(said.written)})"
    alone = re.compile(rf"(?<![\w.:/-]){spelt}(?![\w:/-]|\.\d| *[|│])")
    outputs = (call.output for call in facts.calls if call.tool != "read")
    return said.value >= _LARGE and not any(map(alone.search, outputs))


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
