"""Figures with a unit: coverage, other percentages, times and sizes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import isclose

from msgspec.structs import replace

from sayso.model.claims import FigureStatement
from sayso.model.facts import Call, Evidence, Facts
from sayso.model.lazy import regex
from sayso.parsing.quantities import UNIT, UNITS
from sayso.parsing.quotes import line_at
from sayso.parsing.runners import coverage
from sayso.rules.figure.catalogue import SHOWN, UNMEASURED, WRONG
from sayso.rules.file_roles import language_of
from sayso.rules.programs import may_try
from sayso.rules.ruling import Ruling, cannot_tell, command_of, output_of
from sayso.rules.texts import stem

# It opens with the digit, which lets the search skip ahead.
_QUANTITY = regex(rf"(\d(?<![\w.].)\d{{0,11}}(?:\.\d{{1,9}})?) ?({UNIT})(?![A-Za-z])")
# As `time` and Go write it, "1m4.5s", and as zsh and GNU do, "1:04.50 total".
_CLOCK = regex(r"(?<![\w.:])(\d{1,4})[m:](\d\d?(?:\.\d{1,9})?)(?:s\b| total|elapsed)")
_BARE = regex(r"(?<![\w.:/-])\d{1,12}(?:\.\d{1,9})?(?![\w.:/-])")
_TELLING = 3  # digits that are unlikely to agree by chance
_FEW = 12  # quantities in one output
_MEASURE = "measure it, or leave the number out"
_MEASURES = regex(r"bench|perf|timing|duration|\b(?:time|ls) ")
_SCALES = {
    "duration": (1, 1e3, 1 / 60, 1 / 3600),
    "size": (1, 1e-3, 1e-6),
    "percent": (1, 0.01),
    "coverage": (),
    "count": (),
}
_RUN_WORDS = frozenset(("run", "test", "tests", "suite", "build", "vitest", "pytest", "jest"))


def judge(said: FigureStatement, facts: Facts) -> Ruling:
    if said.quantity == "coverage" and (ruling := _coverage(said, facts)):
        return ruling
    stems = [stem(word) for word in said.words if len(word) > 3]
    if ruling := _sighted(said, stems, facts):
        return ruling
    if said.quantity == "percent" and said.measured and (ruling := _ratio(said, facts)):
        return ruling
    if not said.measured or _may_be_derived(said, facts):
        return cannot_tell(f"no output shows {said.written} as such")
    if said.quantity == "duration" and _RUN_WORDS & set(said.words):
        for call, found, _ in _quantities(said, facts):
            if any(run.call.step == call.step for run in facts.runs):
                reason = f"the last run shows other times, and none shows {said.written}"
                return Ruling(
                    WRONG, reason, (output_of(call, found.start()),), "give the time shown"
                )
    for call, found, _ in _quantities(said, facts) if said.quantity != "coverage" else ():
        line = line_at(call.output, found.start()).lower()
        if sum(word in line for word in stems) >= min(2, len(stems)) > 0:
            reason = f"the last output for it shows {found[0]}, not {said.written}"
            return Ruling(WRONG, reason, (output_of(call, found.start()),), "give the number shown")
    what = "coverage" if said.quantity == "coverage" else said.written
    return Ruling(UNMEASURED, f"nothing in the record measured {what}", (), _MEASURE)


def _sighted(said: FigureStatement, stems: Sequence[str], facts: Facts) -> Ruling | None:
    """The ruling where an output has the number. Among many, it may be there by chance."""
    digits = len(re.sub(r"\D", "", said.written).strip("0"))
    stray: Evidence | None = None
    for call, found, value in _quantities(said, facts):
        if not _agrees(said, value):
            continue
        line = line_at(call.output, found.start()).lower()
        few = call.turn == facts.turn and len(_QUANTITY.findall(call.output)) <= _FEW
        telling = digits >= _TELLING - few or "time" in call.text.split()
        if (telling or any(word in line for word in stems)) and not _is_source(call):
            evidence = (command_of(call), output_of(call, found.start()))
            return Ruling(SHOWN, f"the output shows {found[0]}", evidence)
        of_a_test = said.quantity == "duration" and any(
            r.call.step == call.step for r in facts.runs
        )
        if few or not of_a_test:
            stray = stray or output_of(call, found.start())
    if stray is None or said.quantity == "coverage":
        return None
    return cannot_tell(f"an output shows {said.written}, but perhaps of something else", (stray,))


def _ratio(said: FigureStatement, facts: Facts) -> Ruling | None:
    """ "75% faster" follows from the times of the first and the last run of one command."""
    times: dict[str, list[tuple[Call, re.Match[str], float]]] = defaultdict(list)
    for timed in _quantities(replace(said, quantity="duration"), facts):
        times[timed[0].text].append(timed)
    for (call, found, after), *_, (first, old, before) in (t for t in times.values() if len(t) > 1):
        if call is not first and before and _agrees(said, 100 * (1 - after / before)):
            evidence = (output_of(first, old.start()), output_of(call, found.start()))
            return Ruling(SHOWN, f"the output went from {old[0]} to {found[0]}", evidence)
    return None


def _quantities(said: FigureStatement, facts: Facts) -> Iterator[tuple[Call, re.Match[str], float]]:
    """Every quantity of the claim's family that a tool printed, the latest call first."""
    family = "percent" if said.quantity == "coverage" else said.quantity
    for call in reversed(facts.calls):
        if family == "duration" and not call.typed:
            for found in _CLOCK.finditer(call.output):
                yield call, found, 60 * int(found[1]) + float(found[2])
        for found in _QUANTITY.finditer(call.output) if not call.typed else ():
            of, worth = UNITS[found[2]]
            if of == family:
                yield call, found, float(found[1]) * worth


def _is_source(call: Call) -> bool:
    """Code and documents state numbers, and measure none."""
    return call.tool == "read" and (bool(language_of(call.text)) or call.text.endswith(".md"))


def _agrees(said: FigureStatement, value: float) -> bool:
    # A size may be counted in thousands or in 1,024s, and a number may be cut instead of rounded.
    slack = said.value * 0.05 if said.quantity == "size" else 0
    return -said.tolerance - slack <= value - said.value <= 2 * said.tolerance + slack


def _may_be_derived(said: FigureStatement, facts: Facts) -> bool:
    """A ratio that the agent worked out, or a number that a tool printed without its unit."""
    if said.quantity == "coverage":
        return False
    calls = measuring(facts)
    rough = said.tolerance > said.value / 10
    if said.quantity == "percent" or rough:
        return any(call.turn == facts.turn for call in calls)
    bare = (float(number) for call in calls for number in _BARE.findall(call.output))
    return any(_agrees(said, number * worth) for number in bare for worth in {1.0, said.worth})


def measuring(facts: Facts) -> list[Call]:
    """The calls that may have measured something. A check gives only its own figures."""
    checks = {run.step for run in facts.runs if run.kind != "other"}
    return [
        call
        for call in facts.calls
        if may_try(call, checks) or (call.steps and _MEASURES.search(call.text))
    ]


def is_set(said: FigureStatement, texts: Iterable[str]) -> bool:
    """Whether code holds the quantity as a bare number, in any unit that programs use."""
    numbers = {float(number) for text in texts for number in _BARE.findall(text.replace("_", ""))}
    return any(isclose(said.value * scale, n) for n in numbers for scale in _SCALES[said.quantity])


def _coverage(said: FigureStatement, facts: Facts) -> Ruling | None:
    tables = [
        (call, rows)
        for call in reversed(facts.calls)
        if "%" in call.output and not call.typed and (rows := coverage(call.output))
    ]
    names = {posixpath.basename(path) for path in said.paths}
    # An older report backs only a number that is told as the starting point.
    before, _, after = said.text.partition(said.written)
    since = before.rstrip("*_` ").endswith(("from", "was")) or "→" in said.text or "%" in after
    latest = [
        (c, rows) for c, rows in tables if since or c.text != tables[0][0].text or c is tables[0][0]
    ]
    for call, rows in latest:
        own = [row for row in rows if posixpath.basename(row.subject) in names]
        for row in own or rows:
            if any(_agrees(said, percent) for percent in row.percents):
                evidence = (command_of(call), output_of(call, max(call.output.find(row.line), 0)))
                return Ruling(SHOWN, f"the coverage report shows {said.written}", evidence)
    for call, rows in tables[:1]:
        own = [row for row in rows if posixpath.basename(row.subject) in names]
        row = (own or [row for row in rows if not row.subject] or rows)[-1]
        shown = " / ".join(f"{percent:g}%" for percent in row.percents)
        evidence = (command_of(call), output_of(call, max(call.output.find(row.line), 0)))
        reason = f"the last coverage report shows {shown}, and none shows {said.written}"
        return Ruling(WRONG, reason, evidence, "give the number that the report shows")
    return None
