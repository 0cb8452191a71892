"""Test runners whose verdict is one tally: RSpec, minitest, PHPUnit, Pest, ExUnit and Deno.

A new one is a row of `TALLIES`.
"""

from collections.abc import Iterator

from msgspec import Struct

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


class Tally(Struct, frozen=True):
    """The lists are the tool's own words for each count, in the singular."""

    tool: str
    hint: str
    source: str  # matched from the start of a line; its first group holds the numbers
    total: str = ""  # empty where it counts the passes instead
    failed: str = "failure error"
    skipped: str = "skipped"
    broken: str = ""  # a pattern in the match that shows a failure outside any test
    failures: str = ""  # a pattern whose one group names a failed test
    also: tuple[str, ...] = ()

    def read(self, text: str) -> Iterator[Summary]:
        for match, body in sections(f"^(?:{self.source})", text, self.hint):
            n = tally(pattern(r"\b(\w++): (\d++)").sub(r"\2 \1", match[1]).lower())
            total, failed, skipped = (
                sum(n.get(word, 0) + n.get(f"{word}s", 0) for word in words.split())
                for words in (self.total, self.failed, self.skipped)
            )
            passed = max(total - failed - skipped, 0) if self.total else n.get("passed", 0)
            counts = tested(passed, failed, skipped)
            broken = bool(self.broken and pattern(self.broken).search(match[0]))
            yield Summary(
                tool=self.tool,
                kind="tests",
                outcome=outcome_of(counts, broken),
                offset=match.start(1),
                counts=counts,
                also=self.also,
                failures=names(self.failures, body + match[0]) if failed else (),
            )


_PHP_TEST = r"^\d++\) ([\w\\]++::\w++)"

# fmt: off
TALLIES = (
    Tally("rspec", " example",
          r"(\d++ examples?, \d++ failures?(?:, \d++ pend\w++)?).*+"
          r"(?:\n\nFailed examples:\n(?:\nrspec .*+)++)?",
          "example", skipped="pending", broken="occurred outside", failures=r"^rspec (\S++)"),
    Tally("minitest", " assertions, ",
          r"(\d++ (?:runs|tests), \d++ assertions, \d++ failures, \d++ errors.*+)",
          "run test", skipped="skip pending omission", failures=r"^(?:Failure|Error):\n([\w:#]++)"),
    Tally("phpunit", "OK (", r"OK \((\d++ tests?), \d++ assertion", "test"),
    Tally("phpunit", "Assertions: ", r"(Tests: \d++, Assertions: [1-9].*+)",
          "test", skipped="skipped incomplete", failures=_PHP_TEST),
    # A class without tests is counted as one test with a warning.
    Tally("phpunit", "Assertions: 0", r"(Tests: \d++, Assertions: 0.*+)",
          "test", skipped="skipped incomplete warning", failures=_PHP_TEST),
    Tally("pest", " assertion",
          r" ++Tests: ++((?:\d++ [a-z]++(?:, | (?=\())){1,8})\(\d++ assertion",
          failed="failed", skipped="skipped todo incomplete", also=("artisan test",)),
    # Tests that are excluded in brackets are not part of the total.
    Tally("mix test", " failure",
          r"((?:\d++ (?:doctests?|propert(?:y|ies)|features?|tests?), ){1,4}\d++ failures?"
          r"(?:, \d++ (?:excluded|invalid|skipped)){0,3})(?: \(\d++ excluded\))?(?: in \d.*+)?$",
          "doctest property properties feature test", "failure invalid", "skipped excluded",
          failures=r"^ *+\d++\) (?:doc)?test (.++)", also=("bats",)),
    Tally("deno test", " failed",
          r"(?:ok|FAILED) \| (\d++ passed(?: \(\d++ steps?\))? \| \d++ failed.*+)",
          failed="failed", skipped="ignored", broken="^FAILED",
          failures=r"^(\S.{0,300}?) \.\.\. FAILED"),
)
# fmt: on

RUNNERS = tuple(Runner((row.hint,), row.read) for row in TALLIES)
