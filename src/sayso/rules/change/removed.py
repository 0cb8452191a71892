"""Claims that a name was removed."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.model.lazy import regex
from sayso.parsing.quotes import line_at
from sayso.parsing.syntax import definitions, without_comments
from sayso.rules.change.catalogue import MADE, REMAINS, SHOWN
from sayso.rules.change.edited import (
    SHORTEST_NAME,
    by_its_words,
    is_checkable,
    is_symbol,
    is_symptom,
    takes_out,
)
from sayso.rules.change.quoting import described, evidence_of
from sayso.rules.change.targets import kept_in, shown_name, unless_unseen
from sayso.rules.file_roles import net_lines
from sayso.rules.ruling import Ruling, code
from sayso.rules.texts import find, holds, identifier, is_nowhere

_DROPS = regex(r"(?i)drop|remove|delete")
_HELP = "remove it, or say that it is still there"


def judge(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    changes = kept_in(histories)
    taken = next((change for change in changes if takes_out(change, name)), None)
    if taken and (back := _put_back(name, taken, facts)):
        reason = f"{code(name)} was removed, and a later edit put it back"
        return Ruling(REMAINS, reason, (evidence_of(back, facts, name),), _HELP)
    # The heading may name a file that this bullet is not about.
    elsewhere = said.inherited and went_out(name, kept_in(facts.files.values()))
    if not elsewhere and (still := _still_there(said, name, histories, facts)):
        return still
    if taken:
        evidence = evidence_of(taken, facts, name, gone=True)
        what, where = described(name, evidence.went), shown_name(taken.path, facts)
        return Ruling(MADE, f"removed {what} from {where}", (evidence,))
    for shown in reversed(facts.shown):
        if holds(shown.removed, name) and not holds(shown.added, name):
            return Ruling(SHOWN, f"git shows {code(name)} being removed", (shown.evidence,))
    never = None if elsewhere else _never_taken(said, name, histories, facts)
    return never or by_its_words(said, name, changes, facts)


def _put_back(name: str, taken: FileChange, facts: Facts) -> FileChange | None:
    """The later edit that put back every line with the name that `taken` removed."""
    kept = facts.files[taken.path].kept
    if not all(c.exact for c in kept) or any(holds(line, name) for line in net_lines(kept)[1]):
        return None
    later = (change for change in kept if change.step > taken.step)
    return next((c for c in later if holds(c.added, name) and not holds(c.removed, name)), None)


def _still_there(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    changes = kept_in(histories)
    for history in (h for h in histories if h.kept and len(name) >= SHORTEST_NAME):
        last = history.kept[-1]
        fixed = any(w.kind == "formatter" and w.step > last.step for w in facts.opaque)
        around = "" if fixed else f"\n{last.added}\n{last.context}"
        text = history.current or history.seen + around
        if not holds(text, name) or not holds(without_comments(history.path, text), name):
            continue
        if history.current is None and any(map(_may_drop, history.kept if said.path else changes)):
            continue
        # Where a use went, one of several may be meant, unless the file still defines the name.
        if went_out(name, changes):
            whole = (
                not said.names
                and not said.one_of_several
                and (said.path or not _undefined(name, changes))
            )
            defined = (one.name for one in definitions(history.path, text))
            if not whole or identifier(name) not in defined:
                continue
        if any(holds(line, name) and _DROPS.search(line) for line in last.added.split("\n")):
            continue  # a migration removes a thing by naming it
        at = history.seen_at or last.evidence
        quote = Evidence(line_at(text, find(name, text)), at.source, at.line, "edit", history.basis)
        reason = f"{code(name)} is still in {shown_name(history.path, facts)}"
        return unless_unseen(Ruling(REMAINS, reason, (quote,), _HELP), said, [history], facts)
    return None


def _never_taken(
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
        return unless_unseen(Ruling(REMAINS, reason, (), _HELP), said, (), facts)
    dropped = any(holds(change.added, name) and _DROPS.search(change.added) for change in changes)
    if dropped or went_out(name, changes) or not said.path or not is_symbol(name):
        return None
    alarm = Ruling(
        REMAINS, f"no edit of {said.path} took {code(name)} out", (changes[0].evidence,), _HELP
    )
    return unless_unseen(alarm, said, histories, facts)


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
