"""Whether the runs that passed are all that the claim speaks of."""

import posixpath
from collections.abc import Sequence

from sayso.model.claims import CheckStatement
from sayso.model.facts import CheckRun, Facts
from sayso.parsing import paths
from sayso.rules.check.finding import names_runner
from sayso.rules.file_roles import is_gone, is_work, language_of, local_name
from sayso.rules.texts import words_of

_SUITE_FOLDERS = frozenset(
    ("test", "tests", "spec", "specs", "src", "lib", "__tests__", "unit", "")
)


def is_subset(run: CheckRun) -> bool:
    """`pytest tests/` names a folder, and still runs the whole suite."""
    picks = [item for item in run.selection if not item.startswith(("--ignore", "not "))]
    return run.kind == "tests" and any(
        item.removesuffix("...").strip("./") not in _SUITE_FOLDERS for item in picks
    )


def narrowing(said: CheckStatement, run: CheckRun) -> list[str]:
    """The claim's scope, less the words that only say which runner is meant."""
    return [word for word in said.scope if word != "unit" and not names_runner(word, run)]


def falls_short(said: CheckStatement, run: CheckRun, facts: Facts) -> bool:
    """Whether a claim that insists on everything is more than this run covers."""
    if said.extent == "everywhere":
        inner = local_name(run.directory, facts.root)
        return is_subset(run) or (not paths.is_absolute(inner) and inner.count("/") > 0)
    if not is_subset(run):
        return False
    scope = narrowing(said, run)
    named = [item for item in run.selection if any(word.lower() in item.lower() for word in scope)]
    beyond = bool(named) and len(named) < len(run.selection)  # its package, and a filter on top
    return not scope or beyond or any(map(_is_narrow, run.selection))


def _is_narrow(item: str) -> bool:
    """A single file or test, as against a package or folder."""
    return (
        bool(language_of(item.partition("::")[0])) or "::" in item or item.startswith(("Test", "^"))
    )


def untested(runs: Sequence[CheckRun], facts: Facts) -> list[str]:
    """The source changed in this turn that lies outside every folder in which tests ran."""
    if not all(run.directory and paths.within(run.directory, facts.root) for run in runs):
        return []
    return [
        name
        for history in facts.files.values()
        if history.kept and history.kept[-1].turn == facts.turn and not is_gone(history)
        if (name := paths.relative(history.path, facts.root)).startswith(("src/", "lib/"))
        and language_of(name)
        if not any(
            paths.within(history.path, run.directory.removesuffix("/tests").removesuffix("/build"))
            for run in runs
        )
    ]


def uncovered(runs: Sequence[CheckRun], facts: Facts) -> list[str]:
    """The changed source files that none of the selections has to do with."""
    picks = [
        paths.resolve(run.directory, item.partition("::")[0].removesuffix("..."))
        for run in runs
        for item in run.selection
    ]
    words = {word for run in runs for item in run.selection for word in words_of(item)}
    missed = []
    for history in facts.files.values():
        name = local_name(history.path, facts.root)
        if not history.kept or is_gone(history) or not is_work(history, facts):
            continue
        if not language_of(name) or history.kept[-1].turn != facts.turn:
            continue
        own = set(words_of(posixpath.basename(name).partition(".")[0])) - {"test", "spec"}
        if not own & words and not any(paths.reaches(pick, history.path) for pick in picks):
            if not words & set(words_of(posixpath.dirname(name))) - _SUITE_FOLDERS:
                missed.append(name)
    return missed
