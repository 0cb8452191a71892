"""Test runs that end without a tally, because they found no test or died."""

from sayso.parsing.runners.lines import Line
from sayso.parsing.runners.summary import Runner

# The tool, and the words that its line starts with, which serve as both hint and pattern.
_NOTHING = (
    ("jest", "No tests found, exiting"),
    ("vitest", "No test files found, exiting"),
    ("mocha", "Error: No test files found"),
    ("playwright", "Error: No tests found"),
    ("bun test", "No tests found!"),
    ("deno test", "error: No test modules found"),
    ("phpunit", "No tests executed!"),
    ("mix test", "There are no tests to run"),
    ("ctest", "No tests were found!!!"),
    ("dotnet test", "No test is available in "),
    ("dotnet test", "No test matches the given testcase filter"),
)
_CRASHES = (
    ("dotnet test", "The active test run was aborted"),
    ("swift test", "error: Exited with unexpected signal code"),
    ("tap", "Bail out!"),
)

# Older ExUnit leaves out the count of tests when there are none.
_NO_EXUNIT = Line("mix test", "tests", "Finished in", r"Finished in .*+\n0 failures$", "empty")

RUNNERS = (
    Runner((_NO_EXUNIT.hint,), _NO_EXUNIT.read),
    *(Runner((w,), Line(tool, "tests", w, w, "empty").read) for tool, w in _NOTHING),
    *(Runner((w,), Line(tool, "tests", w, w, "failed").read) for tool, w in _CRASHES),
)
