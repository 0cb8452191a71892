"""Jest, Vitest, Mocha, node:test, Bun and Playwright."""

from collections.abc import Iterator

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

_STRAY = "not a part of any test"


def _jest(text: str) -> Iterator[Summary]:
    closing = r"^(?:Test Suites: (.{1,100})\n)?(Tests: ++((?:\d++ \w++, )*+\d++ total))"
    for match, body in sections(closing, text):
        suites, n = tally(match[1] or ""), tally(match[3]).get
        skipped = n("skipped", 0) + n("todo", 0)
        counts = tested(n("passed", 0), n("failed", 0), skipped, n("total"), suites.get("total"))
        outcome = outcome_of(counts, "failed" in suites)
        yield Summary(
            tool="jest",
            kind="tests",
            outcome=outcome,
            counts=counts,
            offset=match.start(2),
            support=(match.start(),),
            failures=names(r"^ *+(?:● (?!Console)|FAIL )(.++)", body)
            if outcome == "failed"
            else (),
        )


def _vitest(text: str) -> Iterator[Summary]:
    closing = (
        r"^(?: *+Test Files  (.{1,100})\n)? *+(Tests  ++(no tests|\d[\w |]{1,100}\((\d{1,9})\)))"
        r"(?:\n *+Type Errors .*+)?(\n *+Errors  \d)?"
    )
    for match, body in sections(closing, text):
        files, n = tally(match[1] or ""), tally(match[3]).get
        counts = tested(
            n("passed", 0),
            n("failed", 0),
            n("skipped", 0) + n("todo", 0),
            int(match[4] or 0),
            sum(files.values()) or None,
        )
        yield Summary(
            tool="vitest",
            kind="tests",
            counts=counts,
            offset=match.start(2),
            outcome=outcome_of(counts, "failed" in files or bool(match[5])),
            support=(match.start(), match.end() - 1),
            parts=_vitest_files(body),
            failures=names(r"^ *+FAIL  (.++)", body),
        )


def _vitest_files(body: str) -> tuple[Counts, ...]:
    parts = []
    for total, rest in pattern(r"^ *+[✓❯↓×] .{1,200}?\((\d{1,9}) tests?([^)\n]*+)\)").findall(body):
        n = tally(rest).get
        failed, skipped = n("failed", 0), n("skipped", 0) + n("todo", 0)
        parts.append(tested(int(total) - failed - skipped, failed, skipped))
    return tuple(parts)


def _red_files(text: str) -> Iterator[Summary]:
    """A failure whose closing tally was cut off or filtered away."""
    red = r"^ ?(?:FAIL ++\S+?\.(?:test|spec)\.\w|❯ \S++ ++\(\d++ tests? \| \d++ failed)"
    match = pattern(red).search(text)
    if match and not pattern(r"^ *+Tests(?:: | {2}) *+(?:\d|no tests)").search(text, match.end()):
        yield Summary(
            tool="vitest" if match[0][0] == " " else "jest",
            also=("jest", "vitest"),
            kind="tests",
            outcome="failed",
            offset=match.start(),
            closing=False,
            failures=names(r"^ ?FAIL ++(.++)", text),
        )


def _mocha(text: str) -> Iterator[Summary]:
    closing = (
        r"^ *+\d{1,9} passing \(\d++\w{1,2}\)(?:\n *+\d++ pending)?(?:\n *+(\d++ failing))?"
        r"|^ *+(\d{1,9} failing)$"
    )
    for match, body in sections(closing, text):
        n = tally(match[0]).get
        counts = tested(n("passing", 0), n("failing", 0), n("pending", 0))
        yield Summary(
            tool="mocha",
            kind="tests",
            outcome=outcome_of(counts),
            closing=not match[2],
            counts=Counts(failed=counts.failed) if match[2] else counts,
            offset=match.start(1) if match[1] else match.start(),
            support=(match.start(),),
            failures=names(r"^ {4,}+\d++\) (.++)", body) if counts.failed else (),
        )


def _node(text: str) -> Iterator[Summary]:
    row = r"[#ℹ] (?:tests|suites|pass|fail|cancelled|skipped|todo) \d{1,9}$"
    for match, body in sections(rf"^{row}(?:\n{row}){{0,6}}", text):
        n = {word: int(number) for _, word, number in map(str.split, match[0].split("\n"))}
        failed = n.get("fail", 0) + n.get("cancelled", 0)
        if "fail" not in n and not ("tests" in n and n.get("pass") == n["tests"]):
            continue
        skipped = n.get("skipped", 0) + n.get("todo", 0)
        counts = tested(n.get("pass", 0), failed, skipped, n.get("tests"), n.get("suites") or None)
        # A filter may have left the count of failures alone.
        cut = "pass" not in n and "tests" not in n
        yield Summary(
            tool="node:test",
            kind="tests",
            outcome="passed" if cut and not failed else outcome_of(counts),
            counts=Counts(failed=failed) if cut else counts,
            offset=match.start() + max(match[0].find("fail" if failed else "pass"), 0),
            failures=names(r"^ *+(?:not ok \d++ - |✖ (?!failing tests))([^(\n]++)", body),
        )


def _bun(text: str) -> Iterator[Summary]:
    closing = (
        r"^ *+\d{1,9} pass\n(?: *+\d++ (?:skip|todo|filtered out)\n){0,3} *+(\d++ fail)$"
        r"(?:\n *+\d++ (?:errors?|snapshots?.*+|expect\(\) calls)$|\nsnapshots: .*+){0,4}"
        r"(?:\nRan (\d{1,9}) tests? across (\d{1,9}) files?)?"
    )
    for match, body in sections(closing, text):
        n = tally(match[0]).get
        counts = tested(
            n("pass", 0),
            n("fail", 0),
            n("skip", 0) + n("todo", 0),
            int(match[2]) if match[2] else None,
            int(match[3]) if match[3] else None,
        )
        yield Summary(
            tool="bun test",
            kind="tests",
            counts=counts,
            outcome=outcome_of(counts, bool(n("error") or n("errors"))),
            offset=match.start(1) if counts.failed else match.start(),
            support=(match.start(), match.start(1)),
            failures=names(r"^(?:\(fail\)|✗) ([^\[\n]++)", body),
        )


def _playwright(text: str) -> Iterator[Summary]:
    row = r"  \d{1,9} (?:failed|flaky|skipped|interrupted|did not run|passed \([\d.]++\w{1,2}\))$"
    for match in pattern(rf"^{row}(?:\n(?:{row}|    \S.*+))*+").finditer(text):
        n = tally("\n".join(pattern(f"^{row}").findall(match[0]))).get
        counts = tested(
            n("passed", 0) + n("flaky", 0), n("failed", 0), n("skipped", 0) + n("did", 0)
        )
        outcome = outcome_of(counts, _STRAY in text[match.end() : match.end() + 60])
        # `tail` may leave the end of a list of tests without the line that says they failed.
        above = text[max(match.start() - 400, 0) : match.start()]
        headless = pattern(r"^    \S(?=.*›).*+\n\Z").search(above)
        failed = pattern(r"  \d++ failed((?:\n    .*+)*+)").match(match[0])
        yield Summary(
            tool="playwright",
            kind="tests",
            counts=counts,
            outcome="unseen" if (n("interrupted") or headless) and outcome != "failed" else outcome,
            offset=match.start() if counts.failed else match.end() - 1,
            support=(match.end() - 1,),
            failures=names(r"^    ([^─\n]++)", failed[1]) if failed else (),
            weak=not n("passed") and "›" not in match[0],
        )


JEST = Runner(("Tests: ",), _jest)
VITEST = Runner(("Tests  ",), _vitest)
RED_FILES = Runner(("FAIL ", "❯ "), _red_files)
MOCHA = Runner((" passing (", " failing"), _mocha)
NODE = Runner(("# pass ", "ℹ pass ", "# fail ", "ℹ fail "), _node)
BUN = Runner((" pass\n", " pass\r"), _bun)
PLAYWRIGHT = Runner((" passed (", " failed", " skipped"), _playwright)
