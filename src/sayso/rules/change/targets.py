"""The files that a path in a message may stand for, and what may have changed them unseen."""

import posixpath
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileHistory, OpaqueWrite
from sayso.parsing import paths
from sayso.rules.change.catalogue import OPAQUE
from sayso.rules.ruling import Ruling, code, unless_hidden
from sayso.rules.texts import identifier


def stands_for(written: str, path: str) -> bool:
    """Whether `written`, the whole or the end of a path, names `path` or a folder above it."""
    name = paths.resolve("", written).removeprefix("~").replace("/...", "/*").strip("/")
    while name.startswith("../"):
        name = name[3:]
    if "*" in name:
        return fnmatchcase(f"/{path}", f"*/{name}")
    return f"/{name}/" in f"/{path}/" or (
        "." not in name and posixpath.basename(path).partition(".")[0] == name
    )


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
    return found


def shown_name(path: str, facts: Facts) -> str:
    return paths.relative(path, facts.root)


def unless_unseen(
    alarm: Ruling, said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    """`alarm`, unless an opaque command or a blind spot may hold the change."""
    places = [history.path for history in histories]
    if said.path and not places:
        places = [paths.resolve(facts.root, said.path)]
    guessed = bool(said.path) and not histories
    for write in reversed(facts.opaque):
        if _may_have_made(write, said, places, guessed):
            reason = f"no edit shows it, but {code(write.evidence.quote)} may have done it"
            return Ruling(OPAQUE, reason, (write.evidence,))
    names = [identifier(name) or name for name in (*said.objects, said.new_name)]
    terms = [posixpath.basename(said.path.rstrip("/")).partition(".")[0] or said.path, *names]
    return unless_hidden(alarm, facts, "changes", terms)


def _may_have_made(
    write: OpaqueWrite, said: ChangeStatement, places: Iterable[str], guessed: bool
) -> bool:
    if write.kind == "formatter":
        # A formatter changes layout, not what a file defines or does.
        if not any(word.startswith(("format", "reformat", "lint", "style")) for word in said.words):
            return False
    elif write.kind == "git" and said.own:
        return False
    if not said.path:
        return write.kind in ("generator", "script")
    named = guessed and any(stands_for(said.path, place) for place in write.reach)
    return named or any(paths.reaches(reach, place) for reach in write.reach for place in places)
