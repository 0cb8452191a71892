"""Which runs a statement speaks of."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from sayso.model.claims import CheckStatement
from sayso.model.facts import CheckRun, Facts
from sayso.model.shell import Step
from sayso.parsing.runners import kind_of
from sayso.rules.check.commands import occurrences, words_of_step
from sayso.rules.check.standing import includes
from sayso.rules.file_roles import language_of
from sayso.rules.freshness import ran_on_stash
from sayso.rules.texts import stem, words_of

_COMPILERS = ("tsc", "go", "cargo", "gradle", "maven", "mvn", "dotnet", "swift", "next")
_UNSPECIFIC = frozenset(("test", "tests", "lint", "build", "check", "typecheck", "--noEmit"))
_VAGUE = frozenset(
    ("new", "added", "updated", "both", "other", "this", "that", "these", "those", "its", "their")
)
# Suites that a plain run often leaves out.
SUITES_APART = ("integration", "functional", "e2e")
_LANGUAGES = {
    "rust": "cargo", "python": "pytest", "ts": "jest vitest mocha bun", "js": "jest vitest mocha",
    "e2e": "playwright cypress", "browser": "playwright cypress",
}  # fmt: skip


class Found(Struct, frozen=True):
    runs: Sequence[CheckRun]
    # "named": the runs were picked out by the claim's scope. "lost": it has a scope that no run
    # shows, so these are only of the right kind.
    scope: str = ""


def of_command(quoted: Step, facts: Facts) -> list[CheckRun]:
    """The runs that the quoted command started, under this spelling or behind a task."""
    numbers = {number for _, number, _ in occurrences(quoted, facts)}
    if numbers:
        return _real([run for run in facts.runs if run.step in numbers], facts)
    if not (suggested := kind_of(quoted.argv)):
        return []
    kind, tool = suggested
    wanted = words_of_step(quoted) - _UNSPECIFIC - set(tool.split()) - {quoted.program}
    runs = [run for run in facts.runs if run.kind == kind and (not tool or run.tool in (tool, ""))]
    return _real(
        [r for r in runs if all(word in r.call.text + r.call.output[:2000] for word in wanted)],
        facts,
    )


def holding(quoted: Step, facts: Facts) -> CheckRun | None:
    """A passing run of the whole suite, where the quoted command only picks files out of it."""
    kind, tool = kind_of(quoted.argv) or ("", "")
    picks = words_of_step(quoted) - set(tool.split()) - {quoted.program, "-m", "discover"}
    if kind != "tests" or not tool or any(not language_of(pick) for pick in picks):
        return None
    whole = (run for run in reversed(facts.runs) if run.tool == tool and not run.selection)
    return next((run for run in whole if run.outcome == "passed"), None)


def of_statement(said: CheckStatement, facts: Facts) -> Found:
    if said.subject == "ci":
        runs = [run for run in facts.runs if run.origin == "ci"]
        if not runs and "github" not in said.text.lower():
            runs = [run for run in facts.runs if "ci" in words_of(run.command)]
    elif said.subject == "hooks":
        runs = [r for r in facts.runs if r.origin == "hook" or "pre-" in r.command]
        runs = [run for run in runs if said.tool in run.command]
    elif said.subject == "all":
        runs = [run for run in facts.runs if run.kind != "format" or run.origin == "ci"]
        runs = [run for run in runs if (run.kind, run.origin) != ("other", "hook")] or runs
    elif said.tool:
        runs = _of_tool(said.tool, said.subject, facts)
    else:
        runs = _of_kind(said, facts)
    local = any(run.origin != "ci" for run in runs)
    if local and said.subject not in ("ci", "all") and not facts.partial:
        # CI's logs may be of an older commit, and are read long after they were written.
        runs = [run for run in runs if run.origin != "ci" or run.outcome == "passed"]
    return narrowed(_real(runs, facts), said.scope)


def _real(runs: Iterable[CheckRun], facts: Facts) -> list[CheckRun]:
    return [run for run in runs if not (run.baseline and ran_on_stash(run, facts))]


def _of_kind(said: CheckStatement, facts: Facts) -> list[CheckRun]:
    """Runs of the claim's kind, and passing runs that could not have passed without it."""
    kind = said.subject

    def implies(run: CheckRun) -> bool:
        tool = run.tool.partition(" ")[0]
        if kind == "format":
            return tool == "biome"
        if tool not in _COMPILERS or run.kind not in ("build", "types", "tests"):
            return False
        if kind == "build":  # a type check or a test run makes no bundle, image or release
            return "compil" in said.text.lower() or (tool != "tsc" and not said.scope)
        return kind == "types"

    if kind == "build" and "typescript" in said.text.lower():  # "compiles" says that its types hold
        kind = "types"
    return [
        run for run in facts.runs if run.kind == kind or (run.outcome == "passed" and implies(run))
    ]


def _of_tool(tool: str, kind: str, facts: Facts) -> list[CheckRun]:
    runs = [run for run in facts.runs if tool in f"{run.tool} {run.label} {run.command}".lower()]
    runs = [run for run in runs if run.kind == kind] or runs
    # A task that printed nothing of its own may be that tool.
    return runs or [run for run in facts.runs if run.kind == kind and not run.tool]


def narrowed(runs: list[CheckRun], scope: Sequence[str]) -> Found:
    # "The existing tests" are all but those that the session wrote.
    if not scope or not runs or tuple(scope) == ("existing",):
        return Found(runs)
    terms = [stem(word) for item in scope if item not in _VAGUE for word in _terms(item)]
    if not terms:
        return Found(runs, "lost")
    scores = [sum(_is_named(term, run) for term in terms) for run in runs]
    if best := max(scores):
        named = [run for run, score in zip(runs, scores, strict=True) if score == best]
        wider = [r for r in runs if r.step > named[-1].step and includes(r, named[-1])]
        return Found([*named, *wider], "named")
    if terms == ["unit"]:  # what runs when nothing else is asked for
        plain = [run for run in runs if not any(_is_named(term, run) for term in SUITES_APART)]
        return Found(plain or runs, "" if plain else "lost")
    shown = [run for run in runs if any(term in run.call.output.lower() for term in terms)]
    shown += [r for r in runs if shown and r.step > shown[-1].step and includes(r, shown[-1])]
    # A test report names every test that it holds.
    return Found(shown or [run for run in runs if run.call.tool != "result"], "lost")


def _terms(item: str) -> list[str]:
    name = re.sub(r"(\.(test|spec))?\.\w+$", "", item.rstrip("/").rpartition("/")[2])
    return [name.lower()] if name.isalnum() else [w for w in words_of(name) if w != "test"]


def _is_named(term: str, run: CheckRun) -> bool:
    folder = "/".join(run.directory.split("/")[-2:]) if run.directory != run.call.cwd else ""
    text = (
        f"{run.command} {run.label} {run.tool} {folder or run.directory.rpartition('/')[2]}".lower()
    )
    named = term in text if len(term) > 2 else term in re.split(r"\W+", text)
    return named or names_runner(term, run)


def names_runner(word: str, run: CheckRun) -> bool:
    """ "Rust" tests are those that cargo runs."""
    return run.tool.partition(" ")[0] in (word, *_LANGUAGES.get(word, "").split())
