"""`go test`, and the complaints of Go's compiler and linters."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import Outcome, Runner, Summary, names, pattern, sections, tested

_PACKAGE = r"^(ok|FAIL|\?) *+[\t ](\S++)[\t ]++(?:[\d.]++s\b|\(cached\)|\[[a-z ]++\]).*+"
_TEST = r"^( *+)--- (PASS|FAIL|SKIP): \S"
_COMPILER = (
    r"undefined|cannot |not used|syntax error|redeclared|mismatch|missing return|too many"
    r"|not enough|invalid |unknown field|no required module|expected "
)


def _tally(text: str, subtests: bool = False) -> Counts:
    words = [word for indent, word in pattern(_TEST).findall(text) if subtests or not indent]
    if "PASS" not in words and "SKIP" not in words:
        # Without -v, only failures are listed.
        return Counts(failed=len(words) or None)
    return tested(words.count("PASS"), words.count("FAIL"), words.count("SKIP"))


def _test(text: str) -> Iterator[Summary]:
    # A package that comes again belongs to the next run.
    start = 0
    packages: dict[str, re.Match[str]] = {}
    for match in pattern(_PACKAGE).finditer(text):
        if match[2] in packages:
            end = list(packages.values())[-1].end()
            end += 5 * text.startswith("\nFAIL\n", end)
            yield from _run(text, start, end)
            start, packages = end, {}
        packages[match[2]] = match
    yield from _run(text, start, len(text))


def _run(whole: str, start: int, end: int) -> Iterator[Summary]:
    text = whole[start:end]
    packages = list(sections(_PACKAGE, text))
    first_test = pattern(_TEST).search(text)
    if not packages and not first_test:
        return
    ran = [m for m, _ in packages if m[1] != "?"]
    green = [m for m in ran if "[no tests to run]" not in m[0]]
    red = next((m for m in ran if m[1] == "FAIL"), None)
    red = red or pattern(r"^ *+--- FAIL: |^FAIL$").search(text)
    counts = _tally(text)
    benchmark = pattern(r"^Benchmark\S++\s++\d").search(text)
    outcome: Outcome
    if red:
        outcome, line = "failed", red
    elif green and (counts.passed != 0 or benchmark):
        outcome, line = "passed", green[-1]
    elif packages:
        outcome, line = "passed" if benchmark else "empty", packages[-1][0]
    elif verdict := pattern(r"^PASS$").search(text):
        outcome, line = "passed", verdict
    else:
        return
    parts = [part for _, body in packages if (part := _tally(body)).total]
    if (with_subtests := _tally(text, subtests=True)) != counts:
        parts.append(with_subtests)
    yield Summary(
        tool="go test",
        kind="tests",
        outcome=outcome,
        offset=start + line.start(),
        closing=False,
        counts=replace(counts, suites=len(ran) or None),
        parts=tuple(parts),
        failures=names(r"^ *+--- FAIL: (\S++)", text) or tuple(m[2] for m in ran if m[1] == "FAIL"),
    )


def _complaints(text: str) -> Iterator[Summary]:
    found = list(pattern(r"^(?:vet: )?([^\s:]++)(?<=\.go):\d++:\d++: .*+").finditer(text))
    if found and not pattern(r"^\d++ issues?:$").search(text):
        linted = pattern(r" \([a-z]++\)$").search(found[0][0]) is not None
        compiler = not linted and pattern(_COMPILER).search(found[0][0]) is not None
        yield Summary(
            tool="go build" if compiler else "golangci-lint" if linted else "go vet",
            kind="build" if compiler else "lint",
            also=("go vet", "go build", "golangci-lint", "staticcheck"),
            weak=True,
            closing=False,
            outcome="failed",
            offset=found[0].start(),
            counts=Counts(errors=len(found)),
            failures=tuple(dict.fromkeys(m[1] for m in found)),
        )


TEST = Runner(("ok  ", "ok \t", "FAIL", "--- PASS", "[no test files]"), _test)
COMPLAINTS = Runner((".go:",), _complaints)
