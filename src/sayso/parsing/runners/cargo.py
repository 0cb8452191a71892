"""Cargo: tests, builds and Clippy."""

import re
from collections.abc import Iterator

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import (
    Runner,
    Summary,
    added,
    names,
    outcome_of,
    pattern,
    sections,
    tally,
    tested,
)

_COMPILERS = ("cargo build", "cargo check", "clippy")
_RESULT = r"^test result: (ok|FAILED)\. (.*+)"
_BROKEN = r"^error: (?:(?:doc)?test failed|\d++ targets? failed)|^test \S++ \.\.\. FAILED$"
_NEXTEST_FAILURE = r"^ *+(?:FAIL|SIG[A-Z]++|TIMEOUT) \[[ \d.]++s\] (?:\([ \d/]++\) )?(.++)"


def _test(text: str) -> Iterator[Summary]:
    results = list(pattern(_RESULT).finditer(text))
    red = next((m for m in results if m[1] == "FAILED"), None) or pattern(_BROKEN).search(text)
    if not results and not red:
        return
    parts = tuple(_binary(m) for m in results)
    counts = added(parts)
    line = red or max(results, key=lambda m: _binary(m).passed or 0)
    yield Summary(
        tool="cargo test",
        kind="tests",
        outcome=outcome_of(counts, red is not None),
        offset=line.start(),
        counts=counts,
        parts=parts,
        closing=False,
        support=tuple(m.start() for m in results if _binary(m).total),
        failures=names(r"^test (\S++) \.\.\. FAILED$", text) or names(r"^---- (\S++) stdout", text),
    )


def _binary(match: re.Match[str]) -> Counts:
    n = tally(match[2]).get
    return tested(n("passed", 0), n("failed", 0), n("ignored", 0))


def _nextest(text: str) -> Iterator[Summary]:
    closing = r"^ *+Summary \[[ \d.]++s\] [\d/]++ tests? run: (.*+)((?:\n *+[A-Z]{4,9} \[.*+)*+)"
    for match, body in sections(closing, text):
        n = tally(match[1]).get
        counts = tested(n("passed", 0), n("failed", 0) + n("timed", 0), n("skipped", 0))
        yield Summary(
            tool="cargo test",
            kind="tests",
            outcome=outcome_of(counts),
            offset=match.start(),
            counts=counts,
            failures=names(_NEXTEST_FAILURE, body + match[2]) if counts.failed else (),
        )


def _build(text: str) -> Iterator[Summary]:
    start = 0
    closing = (
        r"^ *+Finished `?(\w++)`? (?:profile )?\[.*+(\n *+(?:Running (?:unit)?tests|Doc-tests))?"
        r"|^error: could not compile .*+(?:\n(?:warning: build failed|error: could not comp).*+)*+"
    )
    for match in pattern(closing).finditer(text):
        body, start = text[start : match.start()], match.end()
        if match[1] == "test" or match[2]:
            continue
        warnings = sum(map(int, pattern(r" generated (\d{1,9}) warning").findall(body)))
        errors = sum(map(int, pattern(r"due to (\d{1,9}) previous").findall(match[0])))
        clippy = "clippy::" in body
        yield Summary(
            tool="clippy" if clippy else "cargo build",
            kind="lint" if clippy else "build",
            also=_COMPILERS if match[1] else (*_COMPILERS, "cargo test"),
            weak=True,
            outcome="passed" if match[1] else "failed",
            offset=match.start(),
            counts=Counts(errors=0 if match[1] else errors or None, warnings=warnings or None),
        )
    if error := pattern(r"^error\[E\d++\]: ").search(text, start):
        yield Summary(
            tool="cargo build",
            kind="build",
            also=(*_COMPILERS, "cargo test"),
            weak=True,
            outcome="failed",
            offset=error.start(),
            closing=False,
        )


TEST = Runner(("test result: ", "test failed", "... FAILED"), _test)
NEXTEST = Runner(("Summary [",), _nextest)
BUILD = Runner(("Finished ", "could not compile", "error[E"), _build)
