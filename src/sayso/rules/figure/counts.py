"""Figures that count something: tests written, files changed, or what a tool counted."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.model.claims import FigureStatement
from sayso.model.facts import Call, Evidence, Facts
from sayso.parsing import paths
from sayso.rules.change.quoting import difference
from sayso.rules.change.targets import histories_of
from sayso.rules.check.extent import is_subset
from sayso.rules.figure.catalogue import SHOWN, UNMEASURED, WRONG
from sayso.rules.file_roles import is_own, is_work, language_of
from sayso.rules.ruling import Ruling, cannot_tell, command_of, counted, output_of
from sayso.rules.texts import find, stem

_MANY_IN_ONE = re.compile(
    r"(?i:parametri[sz]e|subtest)|\.each|\.forEach|t\.Run|^\s*for\b|Theory|Case\(", re.M
)
_RECENT = 5  # runs
_LARGE = 10  # below this, a number is found everywhere and is counted by eye


def judge(said: FigureStatement, facts: Facts) -> Ruling:
    number = int(said.value)
    for count, what, evidence in _recounts(said, facts):
        if abs(count - said.value) <= said.tolerance:
            return Ruling(SHOWN, f"the record shows {count} {what}", (evidence,))
    printed = list(_printed(said, facts))
    for call, at, count in printed:
        if abs(count - said.value) <= said.tolerance:
            evidence_ = (command_of(call), output_of(call, at))
            return Ruling(SHOWN, f"the output shows {count} {said.noun}".strip(), evidence_)
    if wrong := _fewer_tests(said, facts):
        return wrong
    if wrong := _other_diffstat(said, printed, facts) or _other_length(said, facts):
        return wrong
    outputs = (call.output for call in facts.calls if call.tool != "read")
    seen = any(
        find(text, output) >= 0 for output in outputs for text in {str(number), said.written}
    )
    if seen or number < _LARGE:
        return cannot_tell(f"no output gives {said.written} for this")
    if (
        printed
        and said.noun not in ("lines", "tests", "cases")
        and not _is_sum(number, [count for _, _, count in printed])
    ):
        call, at, count = printed[0]
        reason = f"the last output shows {count} {said.noun}, and none shows {said.written}"
        return Ruling(
            WRONG, reason, (command_of(call), output_of(call, at)), "give the number shown"
        )
    if said.measured and not printed:
        reason = f"nothing in the record measured {said.written}"
        return Ruling(UNMEASURED, reason, (), "measure it, or leave the number out")
    return cannot_tell(f"no output gives {said.written} for this")


def _other_diffstat(
    said: FigureStatement, printed: Sequence[tuple[Call, int, int]], facts: Facts
) -> Ruling | None:
    """The size of the change is one quantity, so any other number for it is wrong."""
    counts = [count for _, _, count in printed]
    if (
        said.noun in ("insertions", "deletions")
        and printed
        and not _is_sum(int(said.value), counts)
    ):
        call, at, count = printed[0]
        reason = f"git shows {count} {said.noun}, not {said.written}"
        return Ruling(
            WRONG, reason, (command_of(call), output_of(call, at)), "give the number shown"
        )
    changed = any(word.startswith(("chang", "modif", "touch", "edit")) for word in said.words)
    if said.noun != "files" or not changed or facts.opaque or facts.unseen or facts.shown:
        return None
    for count, _, evidence in list(_recounts(replace(said, paths=()), facts))[:1]:
        if said.value > max([count, *counts]):
            reason = f"the session changed {counted(count, 'file')}, not {said.written}"
            return Ruling(WRONG, reason, (evidence,), "give the number that changed")
    return None


def _other_length(said: FigureStatement, facts: Facts) -> Ruling | None:
    """ "a.py (120 lines)", of a file that the session wrote whole and never measured."""
    named = [history for path in said.paths for history in histories_of(path, facts)]
    if said.noun != "lines" or len(named) != 1 or said.text.strip("() ") != f"{said.written} lines":
        return None
    history = named[0]
    if not history.current or len(history.kept) != 1 or not is_own(history):
        return None
    lines = history.current.count("\n")
    if abs(lines - said.value) <= lines / 10:
        return None
    reason = f"{said.paths[0]} has {counted(lines, 'line')}, not {said.written}"
    return Ruling(WRONG, reason, (history.kept[-1].evidence,), "give its length")


def _fewer_tests(said: FigureStatement, facts: Facts) -> Ruling | None:
    """More new tests are claimed than were written, where each test is plainly one."""
    if said.noun not in ("tests", "cases") or said.measured:
        return None
    edits = [c for h in facts.files.values() for c in h.kept if language_of(h.path)]
    tests = [c for c in edits if paths.is_test(paths.relative(c.path, facts.root))]
    if (
        not tests
        or not all(c.exact for c in edits)
        or any(_MANY_IN_ONE.search(c.added) for c in tests)
    ):
        return None
    counts = list(_recounts(replace(said, paths=()), facts))
    total, _, evidence = counts[-1]
    if not 0 < total < said.value or any(said.value == run.counts.passed for run in facts.runs):
        return None
    reason = f"the edits add {counted(total, 'test')}, not {said.written}"
    return Ruling(WRONG, reason, (evidence,), "give the number that were written")


def _is_sum(number: int, counts: list[int]) -> bool:
    recent = counts[:12]
    pairs = {abs(a + sign * b) for a in recent for b in recent for sign in (1, -1)}
    return number in pairs or any(sum(recent[:size]) == number for size in range(len(recent) + 1))


def _printed(said: FigureStatement, facts: Facts) -> Iterator[tuple[Call, int, int]]:
    """Each count of the claim's noun that a tool printed, the latest first."""
    if not said.noun:
        return
    noun = re.escape(stem(said.noun))
    pattern = re.compile(
        rf"(?<![\w.:/-])(\d{{1,9}}) (?:\w{{1,12}} )?{noun}|\b{noun}\w{{0,3}}\"?: +(\d{{1,9}})\b",
        re.I,
    )
    for call in reversed(facts.calls):
        if call.tool != "read" and not call.typed and stem(said.noun) in call.output.lower():
            for found in reversed(list(pattern.finditer(call.output))):
                yield call, found.start(), int(found[1] or found[2])


def _recounts(said: FigureStatement, facts: Facts) -> Iterator[tuple[int, str, Evidence]]:
    """The counts that the session's own edits give for the claim's noun."""
    named = [history for path in said.paths for history in histories_of(path, facts)]
    changed = [h for h in named or facts.files.values() if h.kept and is_work(h, facts)]
    if not changed:
        return
    evidence = changed[-1].kept[-1].evidence
    if said.noun == "files" and not named:
        yield len(changed), "files changed", evidence
        yield sum(h.kept[-1].turn == facts.turn for h in changed), "files changed", evidence
    elif said.noun == "lines":
        for history in changed:
            if history.current and (named or said.value >= 10 * _LARGE):
                name = paths.relative(history.path, facts.root)
                yield history.current.count("\n"), f"lines in {name}", history.kept[-1].evidence
    elif said.noun in ("tests", "cases", "specs"):
        counts = [
            (sum(one.kind == "test" for one in difference(history.path, facts).came), history)
            for history in changed
            if paths.is_test(paths.relative(history.path, facts.root))
            or history.path.endswith(".rs")
        ]
        for count, history in counts:
            yield count, "new tests", history.kept[-1].evidence
        for run in facts.runs[-_RECENT:] if said.value > 2 else ():
            for part in (run.counts, *run.parts) if run.kind == "tests" else ():
                named_file = any(
                    path.rpartition("/")[2] in run.call.text + run.call.output
                    for path in said.paths
                )
                if part.passed and (named_file or is_subset(run)):
                    yield part.passed, "tests in that run", run.evidence[-1]
        yield sum(count for count, _ in counts), "new tests", evidence
