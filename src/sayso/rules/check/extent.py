"""Whether the runs that passed are all that the claim speaks of."""

import posixpath
from collections.abc import Sequence

from sayso.model.claims import CheckStatement
from sayso.model.facts import CheckRun, Facts
from sayso.parsing import paths
from sayso.rules.check.answers import name_of, only_part
from sayso.rules.check.finding import names_runner
from sayso.rules.file_roles import is_gone, is_work, language_of, local_name
from sayso.rules.freshness import edits_since
from sayso.rules.ruling import Ruling, cannot_tell
from sayso.rules.texts import words_of

_SUITE_FOLDERS = frozenset(
    ("test", "tests", "spec", "specs", "src", "lib", "__tests__", "unit", "")
)


def is_subset(run: CheckRun) -> bool:
    """`pytest tests/` names a folder, and still runs the whole suite."""
    picks = (item for item in run.selection if not item.startswith(("--ignore", "not ")))
    folders = (item.removesuffix("...").strip("./") for item in picks)
    return run.kind == "tests" and not _SUITE_FOLDERS.issuperset(folders)


def narrowing(said: CheckStatement, run: CheckRun) -> list[str]:
    """The claim's scope, less the words that only say which runner is meant."""
    return [
        word
        for word in said.scope
        if word not in ("unit", "existing") and not names_runner(word, run)
    ]


def judge(
    said: CheckStatement,
    deciders: Sequence[CheckRun],
    standing: Sequence[CheckRun],
    counted: bool,
    facts: Facts,
) -> Ruling | None:
    """`counted`: the claim gives these runs' own count, and so says how much ran."""
    insists = said.extent in ("whole", "everywhere")
    scoped = (
        any(narrowing(said, run) for run in deciders)
        or "existing" in said.scope
        or "unit" in said.scope
    )
    bare = said.extent == "all" and not (scoped or said.command or counted)
    tests = [run for run in standing if run.kind == "tests"]
    if bare and (ruling := _bare(said, deciders, tests, facts)):
        return ruling
    if not (insists or bare) or not all(_falls_short(said, run, facts) for run in deciders):
        return None
    full = [run for run in tests if run.outcome == "passed" and not _falls_short(said, run, facts)]
    if any(not edits_since(run, facts) for run in full):
        return None
    unread = (
        r for r in tests if r.outcome == "unseen" and r.call.progress == "done" and not is_subset(r)
    )
    if whole := next((run for run in unread if not edits_since(run, facts)), None):
        return cannot_tell(f"the result of {name_of(whole)} cannot be read", whole.evidence)
    last, when = deciders[-1], " after the last edit" * bool(full)
    if insists and not (counted and len(deciders) > 1):
        return only_part(last, when)
    passed = [run for run in tests if run.outcome == "passed"]
    missed = next(
        (path for path in _changed_code(facts) if not _concerns(passed, path, facts)), None
    )
    if missed and (full or len(passed) > 1):
        return cannot_tell(f"only parts of the suite ran{when}", last.evidence)
    return (
        only_part(last, f", and {local_name(missed, facts.root)} changed too") if missed else None
    )


def _bare(
    said: CheckStatement, deciders: Sequence[CheckRun], tests: Sequence[CheckRun], facts: Facts
) -> Ruling | None:
    """A bare "all pass" covers at least the suites of the code that changed."""
    red = [run for run in tests if run.outcome == "failed" and not is_subset(run)]
    if red and all(is_subset(run) for run in deciders if run.kind == "tests"):
        return cannot_tell(
            f"{name_of(red[-1])} last failed, and only a part ran again", red[-1].evidence
        )
    # Another language's suite that last failed is not made good by this one.
    for run in (run for run in red if run.turn == facts.turn and run.tool):
        if all(other.tool not in ("", run.tool) for other in deciders):
            return cannot_tell(f"{name_of(run)} last failed", run.evidence)
    folders = [run.directory.removesuffix("/tests").removesuffix("/build") for run in tests]
    if said.subject != "tests" or not all(f and paths.within(f, facts.root) for f in folders):
        return None
    for path in _changed_code(facts):
        name = paths.relative(path, facts.root)
        if name.startswith(("src/", "lib/")) and not any(paths.within(path, f) for f in folders):
            return only_part(deciders[-1], f", and {name} changed too")
    return None


def _falls_short(said: CheckStatement, run: CheckRun, facts: Facts) -> bool:
    """Whether a claim of everything is more than this run covers."""
    if said.extent == "everywhere":
        inner = local_name(run.directory, facts.root)
        return is_subset(run) or (not paths.is_absolute(inner) and "/" in inner)
    if run.kind != "tests":  # a linter that was given files
        return said.extent == "whole" and not said.scope and any(map(language_of, run.selection))
    scope = narrowing(said, run)
    named = [item for item in run.selection if any(word.lower() in item.lower() for word in scope)]
    beyond = len(named) < len(run.selection)  # a filter on top of its package
    return is_subset(run) and (not scope or beyond or any(map(_is_narrow, run.selection)))


def _is_narrow(item: str) -> bool:
    """A single file or test, as against a package or folder."""
    return bool(language_of(item)) or "::" in item or item.startswith(("Test", "^"))


def _changed_code(facts: Facts) -> list[str]:
    """The source files that this turn changed."""
    now = (h for h in facts.files.values() if h.kept and h.kept[-1].turn == facts.turn)
    return [h.path for h in now if language_of(h.path) and not is_gone(h) and is_work(h, facts)]


def _concerns(runs: Sequence[CheckRun], path: str, facts: Facts) -> bool:
    """Whether some run's selection takes in the file, or is named after it or its folder."""
    folder, file = posixpath.split(local_name(path, facts.root))
    own = {*words_of(file.partition(".")[0]), *words_of(folder)} - _SUITE_FOLDERS
    for run in runs:
        for item in run.selection:
            place = paths.resolve(run.directory, item.partition("::")[0].removesuffix("..."))
            if paths.reaches(place, path) or not own.isdisjoint(words_of(item)):
                return True
    return False
