"""What a runner's module returns, and the helpers that they share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from sayso.model.facts import CheckKind, Counts

Outcome = Literal["passed", "failed", "empty", "unseen"]
MOST_FAILURES = 200


class Summary(Struct, frozen=True, kw_only=True):
    """One tool's own account of one run."""

    tool: str
    kind: CheckKind
    outcome: Outcome
    offset: int  # of the decisive line
    line: str = ""  # the decisive line, word for word; `summaries` fills it in
    support: tuple[int, ...] = ()  # the offsets of other lines worth quoting
    counts: Counts = Counts()
    parts: tuple[Counts, ...] = ()
    failures: tuple[str, ...] = ()
    label: str = ""  # the hook or job that it is about
    stream: str = ""  # the prefix that a task runner put before its lines
    closing: bool = True  # False: pieced together from lines of which more may have followed
    also: tuple[str, ...] = ()  # other tools that print the same words
    weak: bool = False  # the words alone do not prove that this tool ran


class Runner(Struct, frozen=True):
    """A reader of one family's output. It is only called on text that holds one of `hints`."""

    hints: tuple[str, ...]
    read: Callable[[str], Iterable[Summary]]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """`source` compiled on first use, with `^` and `$` at each line."""
    return re.compile(source, re.MULTILINE)


def sections(source: str, text: str, hint: str = "") -> Iterator[tuple[re.Match[str], str]]:
    """Each match, with the text between it and the match before it.

    The search begins at the first line that holds `hint`.
    """
    start = 0
    first = text.rfind("\n", 0, max(text.find(hint), 0)) + 1
    for match in pattern(source).finditer(text, first):
        yield match, text[start : match.start()]
        start = match.end()


def names(source: str, text: str) -> tuple[str, ...]:
    """What the pattern's one group matches, without repeats."""
    return tuple(dict.fromkeys(n.strip() for n in pattern(source).findall(text)))[:MOST_FAILURES]


def tally(text: str) -> dict[str, int]:
    """`2 failed, 40 passed` as a mapping from word to number."""
    found: dict[str, int] = {}
    for number, word in pattern(r"(?<![\d.])(\d{1,9}) ([a-z]+)").findall(text):
        found[word] = found.get(word, 0) + int(number)
    return found


def tested(
    passed: int, failed: int, skipped: int = 0, total: int | None = None, suites: int | None = None
) -> Counts:
    """The counts of a test run. Without a stated total, it is the sum."""
    total = passed + failed + skipped if total is None else total
    return Counts(passed=passed, failed=failed, skipped=skipped, total=total, suites=suites)


def outcome_of(counts: Counts, broken: bool = False) -> Outcome:
    """A test run's outcome. `broken`: something failed outside any test."""
    if broken or counts.failed:
        return "failed"
    return "passed" if counts.passed else "empty"


def added(tallies: Sequence[Counts]) -> Counts:
    """The sum, field by field. A field that none of them states stays unstated."""
    sums = {}
    for name in Counts.__struct_fields__:
        stated = [n for counts in tallies if (n := getattr(counts, name)) is not None]
        sums[name] = sum(stated) if stated else None
    return Counts(**sums)


def worst(outcomes: Iterable[Outcome]) -> Outcome:
    """The outcome of several runs taken as one."""
    order: tuple[Outcome, ...] = ("failed", "unseen", "passed", "empty")
    return min(outcomes, key=order.index)
