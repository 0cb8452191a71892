"""Every runner whose output is read, and the reading."""

from msgspec.structs import replace

from sayso.parsing.quotes import line_at
from sayso.parsing.runners import (
    cargo,
    compiled_tests,
    endings,
    fragments,
    go,
    hooks,
    js_tests,
    jvm,
    lines,
    python_tests,
    tallies,
    tap,
)
from sayso.parsing.runners.streams import Stream, streams
from sayso.parsing.runners.summary import Summary

RUNNERS = (
    python_tests.PYTEST,
    python_tests.UNITTEST,
    js_tests.JEST,
    js_tests.VITEST,
    js_tests.RED_FILES,
    js_tests.MOCHA,
    js_tests.NODE,
    js_tests.BUN,
    js_tests.PLAYWRIGHT,
    go.TEST,
    go.COMPLAINTS,
    cargo.TEST,
    cargo.NEXTEST,
    cargo.BUILD,
    jvm.GRADLE,
    jvm.MAVEN,
    compiled_tests.CTEST,
    compiled_tests.DOTNET,
    compiled_tests.DART,
    compiled_tests.XCTEST,
    compiled_tests.SWIFT_TESTING,
    tap.TAP,
    tap.TAPE,
    tap.PROVE,
    *tallies.RUNNERS,
    *endings.RUNNERS,
    hooks.PRE_COMMIT,
    hooks.LEFTHOOK,
    hooks.LINT_STAGED,
    hooks.HUSKY,
    *lines.RUNNERS,
    fragments.FRAGMENTS,
)
_HINTS = frozenset(hint for runner in RUNNERS for hint in runner.hints)


def summaries(output: str, found: list[Stream] | None = None) -> tuple[Summary, ...]:
    """Every runner's summary in `output`, in order. `found` saves sorting its streams again."""
    held = {hint for hint in _HINTS if hint in output}
    runners = [runner for runner in RUNNERS if not held.isdisjoint(runner.hints)]
    if not runners:
        return ()
    result = [
        replace(
            summary,
            offset=stream.origin(summary.offset),
            line=line_at(output, stream.origin(summary.offset)),
            support=tuple(map(stream.origin, summary.support)),
            stream=stream.name,
        )
        for stream in found or streams(output)
        for runner in runners
        if any(hint in stream.text for hint in runner.hints)
        for summary in runner.read(stream.text)
    ]
    # "Found 2 errors." alone may be ruff's, but not when it is part of another tool's summary.
    taken = {summary.offset for summary in result if not summary.weak}
    kept = (summary for summary in result if not (summary.weak and summary.offset in taken))
    if any(summary.kind == "tests" and summary.tool for summary in result):
        kept = (summary for summary in kept if summary.tool or not summary.weak)
    return tuple(sorted(kept, key=lambda summary: summary.offset))
