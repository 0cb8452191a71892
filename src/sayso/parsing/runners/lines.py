"""Tools whose verdict is one line: linters, type checkers, formatters and bundlers.

A new one is a row of `LINES`. The groups `errors` and `warnings` give its counts.
"""

from collections.abc import Iterator

from msgspec import Struct

from sayso.model.facts import CheckKind, Counts
from sayso.parsing.runners.summary import Outcome, Runner, Summary, names, pattern, sections


class Line(Struct, frozen=True):
    tool: str
    kind: CheckKind
    hint: str
    source: str  # matched from the start of a line
    outcome: Outcome | None = None  # None: it failed if there are errors
    files: str = ""  # a pattern whose one group is a file that was complained of
    also: tuple[str, ...] = ()
    weak: bool = False

    def read(self, text: str) -> Iterator[Summary]:
        for match, body in sections(f"^(?:{self.source})", text, self.hint):
            found = {name: int(n) for name, n in match.groupdict().items() if n}
            outcome = self.outcome or ("failed" if found.get("errors") else "passed")
            if outcome == "passed" and self.kind in ("lint", "types"):
                found.setdefault("errors", 0)
            yield Summary(
                tool=self.tool,
                kind=self.kind,
                outcome=outcome,
                offset=match.start(),
                counts=Counts(**found),
                also=self.also,
                weak=self.weak,
                failures=names(self.files, body) if self.files and outcome == "failed" else (),
            )


_E = r"(?P<errors>\d{1,9})"
_W = r"(?P<warnings>\d{1,9})"
_PYTHON = r"^ *+(?:--> )?([^\s:]++)(?<=\.py):\d"

# fmt: off
LINES = (
    Line("ruff", "lint", "All checks passed!", r"All checks passed!$", also=("ty",), weak=True),
    Line("ruff", "lint", "Found ", rf"Found {_E} errors?\.$", files=_PYTHON, weak=True),
    Line("ruff", "lint", " remaining)", rf"Found \d++ errors? \(\d++ fixed, {_E} remaining\)",
         files=_PYTHON),
    *(Line("ruff format", "format", words, rf"\d++ files? {words}", also=("black",))
      for words in ("already formatted", "left unchanged", "reformatted")),
    Line("ruff format", "format", "would be", rf"{_E} files? would be reformatted",
         files=r"^Would reformat: (.++)", also=("black",)),
    Line("black", "format", "would be", r"\d++ files? would be left unchanged"),
    Line("mypy", "types", "Success: no", r"Success: no issues found in \d"),
    Line("mypy", "types", "Found ", rf"Found {_E} errors? in \d++ files? \(", files=_PYTHON),
    Line("pyright", "types", " warning", rf"{_E} errors?, {_W} warnings?, \d++ (?:info|note)",
         files=_PYTHON),
    Line("ty", "types", " diagnostic", rf"Found {_E} diagnostics?$", files=_PYTHON, weak=True),
    Line("eslint", "lint", " problem", rf"[✖⚠] \d++ problems? \({_E} errors?, {_W} warnings?\)",
         files=r"^((?:/|[A-Z]:\\)\S++)$", also=("stylelint",)),
    Line("eslint", "lint", "ESLint found", r"ESLint found too many warnings", "failed"),
    Line("eslint", "lint", "No ESLint", r"✔ No ESLint warnings or errors"),
    Line("oxlint", "lint", " warning", rf"Found {_W} warnings? and {_E} errors?\."),
    Line("svelte-check", "types", "svelte-check", rf"svelte-check found {_E} errors? and {_W} w"),
    Line("prettier", "format", "Prettier", r"All matched files use Prettier code style!"),
    Line("prettier", "format", "Code style", r"(?:\[warn\] )?Code style issues found", "failed",
         files=r"^(?:\[warn\] )?(\S++)$"),
    # It goes on to say that all of the files it matched are fine.
    Line("prettier", "format", "No files matching",
         r"(?:\[error\] )?No files matching the pattern were found", "failed"),
    Line("prettier", "format", "Error occurred", r"Error occurred when checking code", "failed"),
    Line("biome", "format", "Formatted ", r"Formatted \d++ files? in \d"),
    Line("golangci-lint", "lint", " issue", rf"{_E} issues?[.:]$",
         files=r"^([^\s:]++)(?<=\.go):\d"),
    Line("dart analyze", "lint", "No issues found!", r"No issues found!", weak=True,
         also=("flutter analyze",)),
    Line("markdownlint", "lint", "Summary: ", rf"(?<!: 0 file\(s\)\n)Summary: {_E} error\(s\)"),
    # A linter that was given no file has found nothing, and checked nothing.
    Line("markdownlint", "lint", "Linting: 0", r"Linting: 0 file\(s\)", "unseen"),
    Line("vale", "lint", " in 0 files", r"[✔✖] .{1,80} in 0 files", "unseen"),
    Line("vale", "lint", " suggestion",
         rf"[✔✖] {_E} errors?, {_W} warnings? and .{{1,30}} in [1-9s]"),
    Line("vite", "build", "built in", r"✓ built in \d"),
    Line("vite", "build", "during build", r"error during build:", "failed"),
    Line("vite", "build", "Build failed", r"[x✗] Build failed in \d", "failed"),
    Line("next", "build", "(Static)", r"○ ++\(Static\) "),
    Line("next", "build", "(Dynamic)", r"[ƒλ] ++\(Dynamic\) "),
    Line("next", "build", "Build ", r"> Build (?:error occurred|failed because)", "failed"),
    Line("next", "build", "Failed to compile", r"Failed to compile\.$", "failed"),
    Line("esbuild", "build", "⚡ Done", r"⚡ Done in \d"),
    Line("esbuild", "build", "✘ [ERROR]", r"✘ \[ERROR\] ", "failed", weak=True,
         also=("tsup", "vite")),
    Line("webpack", "build", " compiled ",
         rf"(?:\S++ \()?webpack [\d.]++\)? compiled "
         rf"(?:successfully|with (?:{_E} error|{_W} warn))"),
    Line("tsup", "build", "Build success", r"(?:ESM|CJS|DTS|IIFE) \S++ Build success in \d"),
    Line("tsup", "build", "Build ", r"(?:ESM|CJS|DTS|IIFE) Build (?:failed|error)", "failed"),
    Line("cmake", "build", "Built target", r"\[100%\] Built target \S", weak=True),
    Line("cmake", "build", "CMakeFiles/", r"g?make\S*: \*\*\* \[\S*CMakeFiles/", "failed"),
    Line("xcodebuild", "build", "** BUILD SUCC", r"\*\* BUILD SUCCEEDED \*\*"),
    Line("xcodebuild", "build", "** BUILD FAIL", r"\*\* BUILD FAILED \*\*", "failed"),
    Line("dotnet", "build", "Warning(s)", rf" *+{_W} Warning\(s\)\n *+{_E} Error\(s\)"),
    Line("mkdocs", "build", "Documentation built", r"INFO ++- ++Documentation built in \d"),
    Line("mkdocs", "build", "Aborted with", r"Aborted with \d++ warnings? in strict", "failed"),
    Line("sphinx", "build", "build succeeded", rf"build succeeded(?:, {_W} warnings?)?\.$"),
    Line("sphinx", "build", "with problems", r"build finished with problems", "failed"),
    Line("docker", "build", "naming to", r"(?:#\d++| => =>) naming to \S"),
    Line("docker", "build", "Successfully built", r"Successfully built [0-9a-f]{12}$"),
    Line("docker", "build", "failed to solve", r"(?:ERROR: )?(?:failed to build: )?failed to solve",
         "failed"),
)
# fmt: on


def _biome(text: str) -> Iterator[Summary]:
    closing = r"^Checked \d++ files? in \d.*+((?:\nFound \d++ \w++\.){0,3})"
    if "Checked " not in text and (red := pattern(r"^ *+× Some errors were emitted").search(text)):
        yield Summary(tool="biome", kind="lint", outcome="failed", offset=red.start())
    for match, body in sections(closing, text):
        n = {word: int(n) for n, word in pattern(r"(\d{1,9}) (error|warning)").findall(match[1])}
        # With --error-on-warnings, only the lines that follow say that it failed.
        strict = "Some warnings were emitted" in text[match.end() : match.end() + 400]
        yield Summary(
            tool="biome",
            kind="lint",
            outcome="failed" if n.get("error") or strict else "passed",
            offset=match.start(1) + 1 if match[1] else match.start(),
            support=(match.start(),),
            counts=Counts(errors=n.get("error", 0), warnings=n.get("warning", 0)),
            failures=names(r"^([^\s:]++)(?::\d++:\d++)? (?:lint|format|assist|parse)\b", body),
        )


def _listed(tool: str, kind: CheckKind, hint: str, source: str) -> Runner:
    """A tool that lists its complaints and may print no total. The one group is the file."""

    def read(text: str) -> Iterator[Summary]:
        if first := pattern(source).search(text):
            yield Summary(
                tool=tool,
                kind=kind,
                outcome="failed",
                offset=first.start(),
                closing=False,
                counts=Counts(errors=len(pattern(source).findall(text))),
                failures=tuple(filter(None, names(source, text))),
            )

    return Runner((hint,), read)


RUNNERS = (
    *(Runner((line.hint,), line.read) for line in LINES),
    Runner(("Checked ", "Some errors were"), _biome),
    _listed(
        "tsc", "types", "error TS", r"^(?:(\S.{0,300}?)(?:\(\d++,\d++\):|:\d++:\d++ -) )?error TS\d"
    ),
    _listed("markdownlint", "lint", " MD0", r"^([^\s:]++):\d++(?::\d++)? (?:error )?MD\d{3}/"),
)
