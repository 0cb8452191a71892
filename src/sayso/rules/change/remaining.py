"""The three ways in which the record shows that a name was not removed."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.model.lazy import regex
from sayso.parsing.quotes import line_at
from sayso.parsing.syntax import definitions, without_comments
from sayso.rules.change.catalogue import REMAINS
from sayso.rules.change.edited import (
    SHORTEST_NAME,
    is_checkable,
    is_symbol,
    is_symptom,
    takes_out,
)
from sayso.rules.change.targets import kept_in, shown_name, unless_unseen
from sayso.rules.ruling import Ruling, code
from sayso.rules.texts import find, holds, identifier, is_nowhere

_DROPS = regex(r"(?i)drop|remove|delete")
_IMPORT = regex(
    r'(?m)^[ \t]*+(?:(?:import|from|use|using|#include)\b.*|(?:\w+ )?"[\w./-]+"|.*= require\(.*)$'
)
HELP = "remove it, or say that it is still there"


def still_there(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    changes = kept_in(histories)
    for history in (h for h in histories if h.kept and len(name) >= SHORTEST_NAME):
        last = history.kept[-1]
        around = "" if _is_formatted(last, facts) else f"\n{last.added}\n{last.context}"
        text = history.current or history.seen + around
        if not holds(text, name) or not holds(without_comments(history.path, text), name):
            continue
        if history.current is None and any(map(_may_drop, history.kept if said.path else changes)):
            continue
        # Where a use went, one of several may be meant, unless the file still defines the name.
        if went_out(name, changes):
            moved = (not said.path or _is_import(said)) and _moved(said, name, changes)
            whole = not (said.names or said.one_of_several or moved)
            if not whole or not _declares(said, name, history.path, text):
                continue
        if any(holds(line, name) and _DROPS.search(line) for line in last.added.split("\n")):
            continue  # a migration removes a thing by naming it
        at = history.seen_at or last.evidence
        quote = Evidence(line_at(text, find(name, text)), at.source, at.line, "edit", history.basis)
        reason = f"{code(name)} is still in {shown_name(history.path, facts)}"
        alarm = Ruling(REMAINS, reason, (quote,), HELP)
        return unless_unseen(alarm, said, [history], facts, last.step)
    return None


def _is_import(said: ChangeStatement) -> bool:
    return not {"import", "imports"}.isdisjoint(said.words)


def _declares(said: ChangeStatement, name: str, path: str, text: str) -> bool:
    """Whether the text imports the name, where its import is said to be gone, or defines it."""
    if _is_import(said):
        return any(holds(line, name) for line in _IMPORT.findall(text))
    return any(one.name == identifier(name) for one in definitions(path, text))


def _moved(said: ChangeStatement, name: str, changes: Sequence[FileChange]) -> bool:
    """Whether some edit took the declaration out, so that one which stays is not meant."""
    return any(
        _declares(said, name, c.path, c.removed)
        and (_is_import(said) or not _declares(said, name, c.path, c.added))
        for c in changes
        if holds(c.removed, name)
    )


def never_taken(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    """The record holds every line that went, and none of them has the name."""
    changes = kept_in(histories)
    if not changes or not is_checkable(name) or is_symptom(name) or any(map(_may_drop, changes)):
        return None
    if facts.partial and any(history.current is None for history in histories):
        return None  # a diff shows only the lines around its changes
    if is_nowhere(identifier(name), facts):
        reason = f"no edit took {code(name)} out, and it appears nowhere in the record"
        return unless_unseen(Ruling(REMAINS, reason, (), HELP), said, (), facts)
    dropped = any(holds(change.added, name) and _DROPS.search(change.added) for change in changes)
    if dropped or went_out(name, changes) or not said.path or not is_symbol(name):
        return None
    alarm = Ruling(
        REMAINS, f"no edit of {said.path} took {code(name)} out", (changes[0].evidence,), HELP
    )
    return unless_unseen(alarm, said, histories, facts)


def left_in(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    """The name stood beside an edit, and no line with it went from any file."""
    went = (change.removed for change in kept_in(facts.files.values()))
    if len(name) < SHORTEST_NAME or any(holds(lines, name) for lines in went):
        return None
    exact = (h for h in histories if not any(_may_drop(c) or holds(c.added, name) for c in h.kept))
    for change in (change for change in kept_in(exact) if name in change.context):
        text = without_comments(change.path, change.context)
        # A formatter may drop an import.
        if holds(_IMPORT.sub("", text) if _is_formatted(change, facts) else text, name):
            reason = f"no edit of {shown_name(change.path, facts)} took {code(name)} out"
            quote = line_at(change.context, change.context.find(name))
            alarm = Ruling(REMAINS, reason, (replace(change.evidence, quote=quote),), HELP)
            return unless_unseen(alarm, said, [facts.files[change.path]], facts, change.step)
    return None


def _is_formatted(change: FileChange, facts: Facts) -> bool:
    return any(write.kind == "formatter" and write.step > change.step for write in facts.opaque)


def went_out(name: str, changes: Sequence[FileChange]) -> bool:
    """Whether some edit left the code with fewer uses of the name, or without its definition."""
    for change in (
        change for change in changes if holds(change.removed, name) or change.action == "deleted"
    ):
        sides = [without_comments(change.path, side) for side in (change.removed, change.added)]
        if takes_out(change, name) or takes_out(
            replace(change, removed=sides[0], added=sides[1]), name
        ):
            return True
    return _undefined(name, changes)


def _undefined(name: str, changes: Sequence[FileChange]) -> bool:
    """Whether some edit took a definition of the name out."""

    def defines(change: FileChange, lines: str) -> bool:
        return any(one.name == identifier(name) for one in definitions(change.path, lines))

    held = (change for change in changes if holds(change.removed, name))
    return any(defines(c, c.removed) and not defines(c, c.added) for c in held)


def _may_drop(change: FileChange) -> bool:
    """Whether lines went that the record does not hold."""
    return not change.exact or (change.action in ("written", "deleted") and not change.removed)
