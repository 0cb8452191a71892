"""What is left of a test run after `tail` or `grep`, and the tallies of home-made runners.

These words are too plain to prove that tests ran. They count only for a command that is known to
run tests, and only where nothing better was printed.
"""

from collections.abc import Iterator

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import Runner, Summary, outcome_of, pattern, tally, tested

_COUNT = r"\d{1,9} (?:tests? )?(?:passed|failed|skipped|total)"
_TALLY = rf"^[^\w\n]{{0,80}}+(?:(?:Tests?|Results?|Total): *+)?((?:{_COUNT}[,|; ]{{0,3}}+){{1,4}})"
_SHARE = r"^[^\w\n]{0,80}+(\d{1,9})/(\d{1,9}) (?:tests )?passed[^\w\n]*+$"


def _fragment(offset: int, failed: bool, counts: Counts) -> Summary:
    return Summary(
        tool="",
        kind="tests",
        outcome="failed" if failed else "passed",
        offset=offset,
        counts=counts,
        weak=True,
    )


def _read(text: str) -> Iterator[Summary]:
    if tallies := list(pattern(rf"{_TALLY}[^\w\n]*+$").finditer(text)):
        n = tally(pattern(r"tests? ").sub("", tallies[-1][1])).get
        counts = tested(n("passed", 0), n("failed", 0), n("skipped", 0), n("total"))
        if outcome_of(counts) != "empty":
            stated = counts if n("passed") is not None else Counts(failed=counts.failed)
            yield _fragment(tallies[-1].start(), bool(counts.failed), stated)
    elif len(shares := list(pattern(_SHARE).finditer(text))) == 1 and "skip" not in text.lower():
        passed, total = int(shares[0][1]), int(shares[0][2])
        if 0 < total >= passed:
            yield _fragment(shares[0].start(), passed < total, Counts(passed=passed, total=total))
    elif match := pattern(r"^ *+Test (?:Files |Suites:) (.*?\d (?:passed|failed).*+)").search(text):
        files = tally(match[1])
        suites = files.get("total") or sum(files.values())
        yield _fragment(match.start(), "failed" in files, Counts(suites=suites))
    elif match := pattern(r"^ (\d{1,9}) fail\n(?:.*+\n){0,3}Ran (\d{1,9}) tests? ").search(text):
        counts = Counts(failed=int(match[1]), total=int(match[2]))
        yield _fragment(match.start(), bool(counts.failed), counts)
    elif match := pattern(r"^\*\* TEST (SUCCEEDED|FAILED) \*\*").search(text):
        yield _fragment(match.start(), match[1] == "FAILED", Counts())
    elif match := pattern(r"^FAIL$|^ImportError while loading conftest").search(text):
        yield _fragment(match.start(), True, Counts())


FRAGMENTS = Runner((" passed", " fail", "FAIL", "conftest", "** TEST"), _read)
