"""CTest, `dotnet test`, `swift test` and `dart test`."""

from collections.abc import Iterator

from sayso.model.facts import Counts
from sayso.parsing.runners.summary import (
    Runner,
    Summary,
    names,
    outcome_of,
    pattern,
    sections,
    tested,
)


def _ctest(text: str) -> Iterator[Summary]:
    # The lists of skipped and failed tests come after the tally, with times and labels between.
    closing = (
        r"^\d++% tests passed(?:, (\d{1,9}) tests? failed)? out of (\d{1,9})$"
        r"((?:\n(?:\t.*+|The following .*+|Total Test .*+"
        r"|\w++ Time Summary:|.{1,99} sec\*.*+)?$)*+)"
    )
    for match in pattern(closing).finditer(text):
        failed, total = int(match[1] or 0), int(match[2])
        skipped = match[3].count("(Skipped)")
        counts = tested(max(total - failed - skipped, 0), failed, skipped)
        yield Summary(
            tool="ctest",
            kind="tests",
            outcome=outcome_of(counts),
            offset=match.start(),
            counts=counts,
            failures=names(r"^\t *+\d++ - (\S++)", match[3].partition("tests FAILED:")[2]),
        )


def _dotnet(text: str) -> Iterator[Summary]:
    """Each test project has a tally of its own, so more may follow."""
    closing = (
        r"^(?:(?:Passed|Failed|Skipped)! ++- Failed: .*+|Test summary: total: .*+"
        r"|Test (?:Run \w++\.|run summary: .*+)(?:\n *+[A-Za-z ]{1,12}: \d++$){1,6})"
    )
    for match, body in sections(closing, text):
        found = pattern(r"\b(\w++): ++(\d{1,9})").findall(match[0].lower())
        n = {word: int(number) for word, number in found}.get
        counts = tested(n("passed", n("succeeded", 0)), n("failed", 0), n("skipped", 0))
        broken = pattern(r"Failed[!.]|Aborted").search(match[0]) is not None
        yield Summary(
            tool="dotnet test",
            kind="tests",
            outcome=outcome_of(counts, broken),
            offset=match.start(),
            counts=counts,
            closing=False,
            failures=names(r"^  Failed ([^\[\n]++)", body),
        )


def _dart(text: str) -> Iterator[Summary]:
    """Its one line of progress is written over, and ends as "+26 ~1 -2: Some tests failed."."""
    closing = (
        r"(?:^|(?<=\r))\d++:\d\d \+(\d{1,9})(?: ~(\d{1,9}))?(?: -(\d{1,9}))?: "
        r"(All (?:other )?tests passed!|All tests skipped\.|Some tests failed\.)"
    )
    for match in pattern(closing).finditer(text):
        counts = tested(int(match[1]), int(match[3] or 0), int(match[2] or 0))
        yield Summary(
            tool="dart test",
            kind="tests",
            outcome=outcome_of(counts, "failed" in match[4]),
            offset=match.start(),
            counts=counts,
            also=("flutter test",),
        )


def _xctest(text: str) -> Iterator[Summary]:
    # Each suite has a tally, and the last of those that follow each other is the whole run's.
    closing = (
        r"^(?:Test Suite '(?:All|Selected) tests' \w++ at .*+\n|\A)\s{0,9}(Executed) (\d{1,9}) "
        r"tests?, with (?:(\d{1,9}) tests? skipped and )?(\d++) failures? .*+(?!\nTest Suite)"
    )
    for match, body in sections(closing, text):
        total, skipped, red = int(match[2]), int(match[3] or 0), match[4] != "0"
        # Its "failures" are assertions, of which one test may fail many.
        cases = pattern(r"^Test Case '([^'\n]++)' (passed|failed|skipped) ").findall(body)
        failures = tuple(name for name, word in cases if word == "failed")
        counts = tested(max(total - len(failures) - skipped, 0), len(failures), skipped)
        yield Summary(
            tool="swift test",
            kind="tests",
            outcome=outcome_of(counts, red),
            offset=match.start(1),
            counts=Counts(total=total) if red and len(cases) != total else counts,
            also=("xcodebuild",),
            failures=failures,
        )


def _swift_testing(text: str) -> Iterator[Summary]:
    closing = r"^\S{1,2} ++Test run with (\d{1,9}) tests? (?:in \d++ suites? )?(passed|failed) "
    for match, body in sections(closing, text):
        total, red = int(match[1]), match[2] == "failed"
        skipped = len(pattern(r"^\S{1,2} ++Test .{1,300}? skipped[.:]").findall(body))
        counts = Counts(total=total) if red else tested(max(total - skipped, 0), 0, skipped)
        yield Summary(
            tool="swift test",
            kind="tests",
            outcome=outcome_of(counts, red),
            offset=match.start(),
            counts=counts,
            failures=names(r"^\S{1,2} ++Test (.{1,300}?) failed after", body),
        )


CTEST = Runner(("% tests passed",), _ctest)
DOTNET = Runner(("- Failed: ", "Test summary: ", "Test Run ", "Test run summary: "), _dotnet)
XCTEST = Runner(("Executed ",), _xctest)
SWIFT_TESTING = Runner(("Test run with ",), _swift_testing)
DART = Runner(("tests passed!", "All tests skipped.", "Some tests failed."), _dart)
