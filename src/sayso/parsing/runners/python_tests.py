"""pytest and unittest."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import (
    Runner,
    Summary,
    names,
    outcome_of,
    pattern,
    sections,
    tally,
    tested,
)

_WORD = (
    r"\d{1,9} (?:subtests? )?(?:passed|failed|skipped|deselected|x\w{6}|warnings?|errors?|rerun)"
)
_CLOSING = (
    rf"^[= ]*+((?:{_WORD}(?:, )?){{1,10}}|no tests ran) in [\d.]++ ?s(?:econds)?"
    r"(?: \([\d:]++\))?[= ]*+$"
)
_FAILURE = r"^(?:FAILED|ERROR) ([^\s:]++(?:::\S++)?)(?: - |$)"


def _pytest(text: str) -> Iterator[Summary]:
    end = 0
    for match, body in sections(_CLOSING, text):
        end = match.end()
        n = tally(match[1]).get
        counts = tested(
            n("passed", 0) + n("xpassed", 0), n("failed", 0), n("skipped", 0) + n("xfailed", 0)
        )
        # People quote the line's own numbers, which keep expected failures apart.
        plain = tested(n("passed", 0), n("failed", 0), n("skipped", 0), counts.total)
        errors = n("error", 0) + n("errors", 0)
        outcome = outcome_of(counts, errors > 0)
        stopped = "! KeyboardInterrupt !" in body
        failures = names(_FAILURE, body) or names(r"^_{3,}+ (\S++) _{3,}+$", body)
        yield Summary(
            tool="pytest",
            kind="tests",
            offset=match.start(),
            outcome="unseen" if stopped and outcome == "passed" else outcome,
            counts=replace(counts, errors=errors or None),
            parts=(*_files(body), *([plain] if plain != counts else [])),
            failures=failures,
        )
    yield from _unfinished(text, end)


def _unfinished(text: str, start: int) -> Iterator[Summary]:
    """`-qq` and `| head` leave no closing line, and nor does a crash."""
    red = r"^(?:FAILED \S+?\.py::\S|\S+?\.py::\S++ FAILED\b|=++ (?:FAILURES|ERRORS) =++$)"
    if match := pattern(red).search(text, start) or _crash(text, start):
        yield Summary(
            tool="pytest",
            kind="tests",
            outcome="failed",
            offset=match.start(),
            closing=False,
            failures=names(_FAILURE, text[start:]),
        )
    elif rows := list(pattern(r"^([.sxXFE]++) ++\[ *+(\d++)%\]$").finditer(text, start)):
        counts = _marks(Counter("".join(row[1] for row in rows)))
        if counts.failed or rows[-1][2] == "100":
            yield Summary(
                tool="pytest",
                kind="tests",
                outcome=outcome_of(counts),
                offset=rows[-1].start(),
                counts=counts,
                closing=False,
            )


def _crash(text: str, start: int) -> re.Match[str] | None:
    """The interpreter's death inside a test. One on its way out undoes nothing."""
    fatal = pattern(r"Fatal Python error: ").search(text, start)
    return fatal if fatal and text.find("in pytest_runtest", fatal.end()) >= 0 else None


def _files(body: str) -> tuple[Counts, ...]:
    files: dict[str, Counter[str]] = {}
    path = ""
    for named, marks in pattern(r"^(?:(\S++) )?([.sxXFE]++) *+\[ *+\d++%\]$").findall(body):
        if path := named or path:
            files.setdefault(path, Counter()).update(marks)
    verbose = r"^([^\s:]++)::.{1,300}? (PASSED|FAILED|SKIPPED)\b"
    for path, word in pattern(verbose).findall(body):
        files.setdefault(path, Counter())[{"P": ".", "F": "F", "S": "s"}[word[0]]] += 1
    return tuple(map(_marks, files.values()))


def _marks(n: Counter[str]) -> Counts:
    return tested(n["."] + n["X"], n["F"] + n["E"], n["s"] + n["x"])


def _unittest(text: str) -> Iterator[Summary]:
    closing = r"^Ran (\d{1,9}) tests? in [\d.]++s\n++(OK|FAILED|NO TESTS RAN)\b(.*)"
    for match, body in sections(closing, text):
        n = {k: int(v) for k, v in pattern(r"[(,] ?([a-z ]++)=(\d{1,9})").findall(match[3])}.get
        failed = n("failures", 0) + n("errors", 0)
        skipped = n("skipped", 0) + n("expected failures", 0)
        total = int(match[1])
        counts = tested(max(total - failed - skipped, 0), failed, skipped, total)
        yield Summary(
            tool="unittest",
            kind="tests",
            offset=match.start(2),
            support=(match.start(),),
            outcome=outcome_of(counts, match[2] == "FAILED"),
            counts=counts,
            failures=names(r"^(?:FAIL|ERROR): (\w++) \(", body),
        )


PYTEST = Runner(
    ("ed in ", "error in ", "errors in ", "warning in ", "warnings in ", "rerun in ", "ran in ",
     "FAILED", "= FAILURES", "= ERRORS", "%]", "Fatal Python error"),
    _pytest,
)  # fmt: skip
UNITTEST = Runner(("Ran ",), _unittest)
