"""The files that a path in a message may stand for, and what may have changed them unseen."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileChange, FileHistory, OpaqueWrite
from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing import paths
from sayso.rules.change.catalogue import ABSENT, OPAQUE
from sayso.rules.file_roles import cancel_out, is_gone, language_of
from sayso.rules.programs import runs_a_script, step_at
from sayso.rules.ruling import Ruling, code, unless_hidden
from sayso.rules.texts import identifier

_BUILT = regex(r"/(?:target|build|dist|out|tmp)/[^.]*$|\.exe$")
_BUILD_FILE = regex(r"(?:Make|Docker)file|CMakeLists\.txt|requirements[\w-]*\.txt")
_OF_A_FIXER = ("format", "reformat", "lint", "style", "auto", "sort")
_NUMBER = regex(r"/V?\d+[-_]+(?=[^/]*$)")
_BLANKED = "REDACTED"  # what tools that publish logs leave of a path that looks like a secret


def stands_for(written: str, path: str) -> bool:
    """Whether `written`, the whole or the end of a path, names `path` or a folder above it."""
    name = _bare(written)
    if "*" in name:
        return fnmatchcase(f"/{path}", f"*/{name}")
    return f"/{name}/" in f"/{path}/" or (
        "." not in name and posixpath.basename(path).partition(".")[0] == name
    )


@lru_cache(maxsize=16)  # it is held against every path of the session
def _bare(written: str) -> str:
    name = paths.resolve("", written).removeprefix("~").replace("/...", "/*").strip("/")
    while name.startswith("../"):
        name = name[3:]
    return name


def histories_of(written: str, facts: Facts) -> list[FileHistory]:
    found = [history for history in facts.files.values() if stands_for(written, history.path)]
    if not any(history.changes for history in found) and paths.is_absolute(written):
        # The same file in another worktree, or in a log whose paths are relative.
        tail = "/".join(written.split("/")[-3:])
        found += [
            history
            for history in facts.files.values()
            if stands_for(tail, history.path) or stands_for(history.path, written)
        ]
    # A migration is called by its name, less the number before it.
    return found or [
        h for h in facts.files.values() if _NUMBER.sub("/", h.path).endswith(f"/{written}")
    ]


def blanked_like(written: str, facts: Facts) -> list[FileHistory]:
    """The changed files whose path is hidden, and which may be this one."""
    ending = posixpath.splitext(written)[1]
    hidden = (h for h in facts.files.values() if _BLANKED in h.path and h.kept)
    return [history for history in hidden if history.path.endswith(ending)]


def lasting(histories: Iterable[FileHistory]) -> list[FileHistory]:
    """The files whose changes were not all wiped out again."""
    return [h for h in histories if is_changed(h) and not is_gone(h) and not cancel_out(h.kept)]


def is_changed(history: FileHistory) -> bool:
    restored = bool(history.original) and history.original == history.current
    return bool(history.kept) and not restored


def kept_in(histories: Iterable[FileHistory]) -> list[FileChange]:
    """The changes that stand, the latest first."""
    return sorted((c for history in histories for c in history.kept), key=lambda c: -c.step)


def shown_name(path: str, facts: Facts) -> str:
    return paths.relative(path, facts.root)


def unless_unseen(
    alarm: Ruling,
    said: ChangeStatement,
    histories: Sequence[FileHistory],
    facts: Facts,
    after: int = -1,
) -> Ruling:
    """`alarm`, unless an opaque command or a blind spot after step `after` may hold the change."""
    # Once the whole file is known, nothing that happened before can be hidden in it.
    known = [h.changes[-1].step if h.changes and h.current is not None else -1 for h in histories]
    after = max(after, min(known, default=-1))
    for write in reversed(facts.opaque):
        if write.step > after and _may_have_made(write, said, histories, facts):
            reason = f"no edit shows it, but {code(write.evidence.quote)} may have done it"
            return Ruling(OPAQUE, reason, (write.evidence,))
    names = [identifier(name) or name for name in (*said.objects, *said.names, said.new_name)]
    stem = posixpath.basename(said.path.rstrip("/")).partition(".")[0] or said.path
    # The agent can know a new name only from a text that it saw.
    terms = names if alarm.rule is ABSENT else [stem, *names]
    return unless_hidden(alarm, facts, "changes", terms, after)


def runs_own_code(write: OpaqueWrite, facts: Facts) -> bool:
    step = step_at(write.step, facts)[1]
    return step is None or runs_a_script(step) or any("gen" in word for word in step.argv[:3])


def _may_have_made(
    write: OpaqueWrite, said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts
) -> bool:
    if write.kind == "formatter":
        if not _is_formatting(said, write):
            return False
    elif write.kind == "git" and (
        said.own or said.objects or (said.direct and said.verb == "update")
    ):
        return False
    if not said.path:
        return write.kind == "generator" and runs_own_code(write, facts)
    if not histories and any(stands_for(said.path, place) for place in write.reach):
        return True
    places = [history.path for history in histories] or [paths.resolve(facts.root, said.path)]
    reach = [place for place in write.reach if any(paths.reaches(place, path) for path in places)]
    if not reach or any(place in places for place in reach):
        return bool(reach)
    call, step = step_at(write.step, facts)
    name = posixpath.basename(said.path)
    if step is None or any(name in word and " " not in word for word in step.argv[2:]):
        return True
    if name in call.output and not said.objects:
        return True
    # A file that the agent edits by hand is seldom also written by something that never names it.
    if write.kind == "git" or any(history.changes for history in histories):
        return False
    built = _BUILT.search(step.argv[0]) is not None
    source = language_of(places[0]) or _BUILD_FILE.fullmatch(name)
    if write.kind == "script" and (built or step.program in ("go", "cargo")) and source:
        return False  # trying out the program under way does not rewrite its own source
    if write.kind == "script" and _never_names(step, name, facts):
        return False
    if runs_a_script(step) or write.kind not in ("script", "generator"):
        return True
    # An installed tool writes into its own folder, or makes new files.
    return f".{step.program}/" in places[0] or (write.kind == "generator" and not histories)


def _is_formatting(said: ChangeStatement, write: OpaqueWrite) -> bool:
    """A formatter changes layout, not what a file defines or does. A linter drops imports too."""
    bare = said.whole and said.verb == "update" and len(said.words) <= 1 and not said.names
    tidied = "fix" in write.evidence.quote and not {"import", "imports"}.isdisjoint(said.words)
    told = any(word.startswith(_OF_A_FIXER) for word in said.words)
    return told or (tidied and said.verb == "remove") or (bare and bool(language_of(said.path)))


def _never_names(step: Step, name: str, facts: Facts) -> bool:
    """Whether the step runs a program of the project's that knows no file of this kind."""
    ending = posixpath.splitext(name)[1] or name
    by_hand = language_of(name) or paths.is_prose(name) or _BUILD_FILE.fullmatch(name)
    if not by_hand or "*" in step.text:
        return False
    named = (f"/{word.removeprefix('./')}" for word in step.argv[:3])
    program = next(
        (h for word in named for h in facts.files.values() if h.path.endswith(word)), None
    )
    if program is None or not program.original:
        return False
    source = "\n".join([program.original, *(change.added for change in program.kept)])
    return not re.search(rf"""{re.escape(ending)}['"]|walk|glob|listdir|iterdir|readdir""", source)
