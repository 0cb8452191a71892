"""Mutations of a check's run: drop it, turn it red, or edit the code after it."""

import posixpath

from benchmarks.mutations.scene import Events, Scene, cited, ended, with_commands
from sayso.model.facts import Call, CheckRun
from sayso.model.record import Command, Edit, Replacement
from sayso.model.report import Finding
from sayso.parsing.paths import is_scratch, within

# A test run or a build by one of these also shows that the code compiles.
_COMPILERS = ("cargo", "go", "gradle", "maven", "dotnet", "swift", "xcodebuild", "tsc", "next")
_RED_TOOLS = {
    "pytest": "FAILED tests/test_a.py::test_b - assert 1 == 2\n2 failed, 7 passed in 0.31s",
    "unittest": "Ran 9 tests in 0.310s\n\nFAILED (failures=2)",
    "jest": "Test Suites: 1 failed, 1 total\nTests:       2 failed, 7 passed, 9 total",
    "vitest": " Test Files  1 failed (1)\n      Tests  2 failed | 7 passed (9)",
    "bun": " 7 pass\n 2 fail\nRan 9 tests across 1 file. [31.00ms]",
    "playwright": "Running 9 tests using 1 worker\n\n  2 failed\n  7 passed (3.1s)",
    "go test": "--- FAIL: TestB (0.00s)\nFAIL\nFAIL\texample.org/a\t0.031s\nFAIL",
    "cargo test": "test result: FAILED. 7 passed; 2 failed; 0 ignored; 0 measured; 0 filtered out",
    "tsc": "src/a.ts(3,7): error TS2304: Cannot find name 'b'.",
    "mypy": "a.py:3: error: Bad return\nFound 1 error in 1 file (checked 9 source files)",
    "ruff": "a.py:3:7: F821 Undefined name `b`\nFound 1 error.",
    "eslint": "  3:7  error  'b' is not defined  no-undef\n\n✖ 1 problem (1 error, 0 warnings)",
}
_RED = "Error: the command failed with 2 errors"
_SCRIPT = ".js .jsx .mjs .ts .tsx"
_SOURCES = {
    **dict.fromkeys(("pytest", "unittest", "mypy", "pyright", "ruff"), ".py"),
    **dict.fromkeys(("jest", "vitest", "bun", "mocha", "node", "eslint", "biome"), _SCRIPT),
    **dict.fromkeys(("npm", "pnpm", "yarn", "vite", "next"), _SCRIPT),
    **dict.fromkeys(("gradle", "maven"), ".java .kt"),
    **dict.fromkeys(("go", "golangci-lint"), ".go"),
    **dict.fromkeys(("cargo", "clippy"), ".rs"),
    "tsc": ".ts .tsx",
    "dotnet": ".cs",
    "swift": ".swift",
}


def drop_the_run(finding: Finding, scene: Scene) -> Events | None:
    """The cited runs go, with every other run that may be of their kind."""
    runs = _cited_runs(finding, scene, "pass", "ran", "fail")
    if not runs:
        return None
    calls = [run.call for run in scene.facts.runs if _may_stand_in(run, runs, finding)]
    if any(call.tool != "shell" for call in calls):
        return None
    return with_commands(scene, calls, lambda command, call: None)


def turn_it_red(finding: Finding, scene: Scene) -> Events | None:
    """The cited runs fail, and so do later ones. Earlier green runs stay: the latest decides."""
    runs = _cited_runs(finding, scene, "pass")
    if not runs:
        return None
    red = [
        run
        for run in scene.facts.runs
        if run.step >= runs[0].step and _may_stand_in(run, runs, finding)
    ]

    def failing(command: Command, call: Call) -> Command:
        own = [run for run in red if run.call.step == call.step]
        output = "\n".join(dict.fromkeys(map(_red_output, own)))
        return ended(command, call, own[0].step, output)

    return with_commands(scene, [run.call for run in red], failing)


def edit_after_the_run(finding: Finding, scene: Scene) -> Events | None:
    """Just before the message, a statement is added to a file that a cited run covers."""
    runs = _cited_runs(finding, scene, "pass")
    runs = [run for run in runs if run.origin != "ci" and run.kind not in ("format", "other")]
    changes = (history.kept[-1] for history in scene.facts.files.values() if history.kept)
    for change in sorted(changes, key=lambda change: -change.step):
        line = change.added.strip().rpartition("\n")[2]
        if line and any(_covers(run, change.path, scene) for run in runs):
            more = Replacement(line, f"{line}\nretry(limit + 1);")
            edit = Edit(
                at=scene.message.at, path=change.path, action="replace", replacements=(more,)
            )
            return (*scene.events, edit)
    return None


def _red_output(run: CheckRun) -> str:
    if run.origin == "ci":
        return f"{run.label}\tfail\t1m2s\thttps://example.org/actions/runs/1/job/2"
    if run.origin == "hook" and run.tool not in _RED_TOOLS:
        return f"{run.label or run.kind:.<73}Failed"
    return _RED_TOOLS.get(run.tool, _RED)


def _cited_runs(finding: Finding, scene: Scene, *outcomes: str) -> list[CheckRun]:
    if finding.claim.kind != "check" or finding.claim.verb not in outcomes:
        return []
    places = cited(finding)
    quotes = {evidence.quote for evidence in finding.evidence}
    return [
        run
        for run in scene.facts.runs
        if run.call.at in places and quotes.issuperset(one.quote for one in run.evidence[:2])
    ]


def _may_stand_in(run: CheckRun, runs: list[CheckRun], finding: Finding) -> bool:
    kinds = {one.kind for one in runs}
    if finding.claim.target in ("all", "ci", "hooks") or run.kind in (*kinds, "other"):
        return True
    if any(run.command == one.command or (run.tool and run.tool == one.tool) for one in runs):
        return True
    return run.tool.startswith(_COMPILERS) and not kinds.isdisjoint(("build", "types"))


def _covers(run: CheckRun, path: str, scene: Scene) -> bool:
    """It is in the tool's language and folder, and among the files that a narrowed run names."""
    tool = (run.tool or run.command).partition(" ")[0]
    return (
        posixpath.splitext(path)[1] in _SOURCES.get(tool, "").split()
        and within(path, run.directory)
        and not is_scratch(path, scene.facts.root)
        and (
            not run.selection
            or any(f"/{item.strip('./')}/" in f"{path}/" for item in run.selection)
        )
    )
