"""Counts that the session's own edits give: files changed, a file's length, tests written."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from sayso.model.claims import FigureStatement
from sayso.model.facts import Evidence, Facts, FileHistory
from sayso.model.lazy import regex
from sayso.parsing import paths
from sayso.parsing.syntax import definitions
from sayso.rules.change.quoting import difference
from sayso.rules.change.targets import histories_of, kept_in, shown_name, stands_for
from sayso.rules.check.extent import is_subset
from sayso.rules.file_roles import is_gone, is_own, is_work, language_of

_MANY_IN_ONE = regex(
    r"(?i:parametri[sz]e|subtest)|\.each|\.forEach|t\.Run|^\s*for\b|Theory|Case\(", re.M
)
_OF_A_TEST = regex(r"(?i)test|assert|expect|>>>")
_DEFINED = {"functions": "function", "methods": "method", "classes": "class"}
_LESS = ("remov", "delet", "few", "short", "eliminat")
_RECENT_RUNS = 5
_LONG = 100  # lines; a shorter length fits some file by chance

_KINDS_OF_FILE: tuple[tuple[tuple[str, ...], str, Callable[[FileHistory], bool]], ...] = (
    (("new", "creat", "add"), "new files", lambda h: is_own(h) and not is_gone(h)),
    (("modif", "existing", "updat"), "modified files", lambda h: not (is_own(h) or is_gone(h))),
    (("delet", "remov"), "deleted files", is_gone),
)


class Recount(Struct, frozen=True):
    number: int
    what: str
    evidence: Evidence
    refutes: bool = False  # the claim can mean nothing else, and is not this


def recounts(said: FigureStatement, facts: Facts) -> Iterator[Recount]:
    named = [
        history for path in said.paths for history in histories_of(path, facts) if history.kept
    ]
    changed = [h for h in facts.files.values() if h.kept and is_work(h, facts)]
    if not changed:
        return
    if said.noun == "files":
        yield from _files(said, changed, facts)
    elif said.noun == "lines":
        yield from _lengths(said, named or changed * (said.value >= _LONG), facts)
        written = [h for h in changed if is_own(h) and h.kept[-1].turn == facts.turn]
        yield from _lengths(said, written, facts) if not said.paths else ()
        yield from _differences(said, named or changed, facts)
    elif said.noun in ("tests", "cases", "specs"):
        yield from _tests(said, changed, facts)
    elif said.noun:
        yield from _sections(said, changed, facts)
        yield from _definitions(said, named)


def _files(said: FigureStatement, changed: list[FileHistory], facts: Facts) -> Iterator[Recount]:
    evidence = changed[-1].kept[-1].evidence
    of_changes = any(word.startswith(("chang", "modif", "touch", "edit")) for word in said.words)
    complete = of_changes and not (facts.opaque or facts.unseen or facts.shown)
    yield Recount(
        len(changed),
        "changed file" + "s" * (len(changed) > 1),
        evidence,
        complete and said.value > len(changed),
    )
    yield Recount(sum(h.kept[-1].turn == facts.turn for h in changed), "files changed", evidence)
    now = [history for history in changed if history.kept[-1].turn == facts.turn]
    for sign, what, fits in _KINDS_OF_FILE:
        if any(word.startswith(sign) for word in said.words):
            yield from (Recount(sum(map(fits, files)), what, evidence) for files in (now, changed))


def _sections(said: FigureStatement, changed: list[FileHistory], facts: Facts) -> Iterator[Recount]:
    """ "A plan in 6 phases" has the headings "Phase 1" to "Phase 6"."""
    heading = re.compile(rf"(?im)^#+ \W{{0,4}}{re.escape(said.noun[:-1])} (\d+)\b")
    now = [h for h in changed if h.kept[-1].turn == facts.turn and paths.is_prose(h.path)]
    for history in now:
        if (number := len(set(heading.findall(history.current or "")))) > 1:
            sure = len(now) == 1 and said.value > number
            yield Recount(number, f"{said.noun} in that document", history.kept[-1].evidence, sure)


def _definitions(said: FigureStatement, named: list[FileHistory]) -> Iterator[Recount]:
    """ "a.py (6 functions)"."""
    for history in named if said.noun in _DEFINED else ():
        found = definitions(history.path, history.current or history.seen)
        number = sum(one.kind == _DEFINED[said.noun] for one in found)
        yield Recount(number, f"{said.noun} in that file", history.kept[-1].evidence)


def _differences(
    said: FigureStatement, files: list[FileHistory], facts: Facts
) -> Iterator[Recount]:
    """ "23 lines shorter"."""
    changes = [change for change in kept_in(files) if change.turn == facts.turn]
    if changes and any(word.startswith(_LESS) for word in said.words):
        came = sum(len(change.added.splitlines()) for change in changes)
        went = sum(len(change.removed.splitlines()) for change in changes)
        yield Recount(went - came, "lines fewer", changes[0].evidence)


def _lengths(
    said: FigureStatement, histories: list[FileHistory], facts: Facts
) -> Iterator[Recount]:
    bare = said.text.strip("() ") == f"{said.written} lines"
    alone = len(histories) == 1 and (bare or (said.value >= _LONG / 2 and len(said.words) <= 3))
    alone &= not any(
        word.startswith(("add", "remov", "delet", "few", "less")) for word in said.words
    )
    for history in (history for history in histories if history.current):
        lines = (history.current or "").count("\n")
        # "a.py (120 lines)" can only be the length of a file that the session wrote.
        sure = alone and is_own(history)
        what = f"lines in {shown_name(history.path, facts)}"
        yield Recount(
            lines, what, history.kept[-1].evidence, sure and abs(lines - said.value) > lines / 10
        )


def _tests(said: FigureStatement, changed: list[FileHistory], facts: Facts) -> Iterator[Recount]:
    files = [
        h for h in changed if paths.is_test(shown_name(h.path, facts)) or h.path.endswith(".rs")
    ]
    total = 0
    for history in files:
        came = sum(one.kind == "test" for one in difference(history.path, facts).came)
        total += came
        # A file that the session wrote in full holds just the tests that came.
        alone = len(said.paths) == 1 and stands_for(said.paths[0], history.path) and is_own(history)
        sure = alone and 0 < came < said.value and _is_plain([history])
        yield Recount(came, "new tests", history.kept[-1].evidence, sure)
    runs = [run for run in facts.runs[-_RECENT_RUNS:] if run.kind == "tests"]
    new = any(word.startswith(("new", "add", "creat", "wr")) for word in said.words)
    # A run holds the old tests too.
    for run in (
        runs if not (new and total and _is_plain(files) and not all(map(is_own, files))) else ()
    ):
        if is_subset(run) or any(path.rpartition("/")[2] in run.call.output for path in said.paths):
            passes = (part.passed for part in (run.counts, *run.parts) if (part.passed or 0) > 2)
            yield from (Recount(n or 0, "tests in that run", run.evidence[-1]) for n in passes)
    if not files and _wrote_no_test(changed, facts):
        # Tests that ran may be new to the branch, unless the agent says that it wrote them.
        wrote = any(word in ("added", "created", "wrote") for word in said.words[:1])
        yield Recount(0, "new tests", changed[-1].kept[-1].evidence, wrote or (new and not runs))
    if files:
        plain = all(
            c.exact for c in kept_in(h for h in changed if language_of(h.path))
        ) and _is_plain(files)
        too_many = 0 < total < said.value and all(run.counts.passed != said.value for run in runs)
        yield Recount(total, "new tests", files[-1].kept[-1].evidence, new and plain and too_many)


def _wrote_no_test(changed: list[FileHistory], facts: Facts) -> bool:
    """Cases may also be rows of a data file, or stand in the source itself."""
    unseen = facts.unseen or any(write.kind != "formatter" for write in facts.opaque)
    shown = any(paths.is_test(shown_name(one.path, facts)) for one in facts.shown)
    return not (unseen or shown) and all(
        change.exact and language_of(change.path) and not _OF_A_TEST.search(change.added)
        for change in kept_in(h for h in changed if not paths.is_prose(h.path))
    )


def _is_plain(files: list[FileHistory]) -> bool:
    """Whether each test that was written is one case."""
    return all(c.exact and not _MANY_IN_ONE.search(c.added) for c in kept_in(files))
