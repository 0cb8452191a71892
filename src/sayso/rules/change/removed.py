"""Claims that a name was removed."""

from collections.abc import Sequence

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.parsing.quotes import line_at
from sayso.parsing.syntax import definitions, without_comments
from sayso.rules.change.catalogue import MADE, REMAINS, SHOWN
from sayso.rules.change.edited import (
    SHORTEST_NAME,
    by_its_words,
    is_checkable,
    is_symbol,
    takes_out,
)
from sayso.rules.change.quoting import described, evidence_of
from sayso.rules.change.targets import kept_in, shown_name, unless_unseen
from sayso.rules.file_roles import net_lines
from sayso.rules.ruling import Ruling, code
from sayso.rules.texts import find, holds, identifier, is_nowhere

_HELP = "remove it, or say that it is still there"


def judge(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    changes = kept_in(histories)
    taken = next((change for change in changes if takes_out(change, name)), None)
    if taken and (back := _put_back(name, taken, facts)):
        reason = f"{code(name)} was removed, and a later edit put it back"
        return Ruling(REMAINS, reason, (evidence_of(back, facts, name),), _HELP)
    if still := _still_there(said, name, histories, facts):
        return still
    if taken:
        evidence = evidence_of(taken, facts, name, gone=True)
        what, where = described(name, evidence.went), shown_name(taken.path, facts)
        return Ruling(MADE, f"removed {what} from {where}", (evidence,))
    for shown in reversed(facts.shown):
        if holds(shown.removed, name) and not holds(shown.added, name):
            return Ruling(SHOWN, f"git shows {code(name)} being removed", (shown.evidence,))
    return _never_taken(said, name, histories, facts) or by_its_words(said, name, changes, facts)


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
    changes, everywhere = kept_in(histories), kept_in(facts.files.values())
    if len(name) < SHORTEST_NAME or (
        said.inherited and any(takes_out(c, name) for c in everywhere if c not in changes)
    ):
        return None
    for history in (h for h in histories if h.kept and h.seen_at):
        text = history.current or history.seen
        if not holds(text, name) or not holds(without_comments(history.path, text), name):
            continue
        if history.current is None and any(map(_may_drop, changes)):
            continue
        # Where a use went, one of several may be meant, unless the file still defines the name.
        if any(holds(change.removed, name) for change in changes):
            whole = said.path and not said.names and not said.one_of_several
            if not whole or all(
                one.name != identifier(name) for one in definitions(history.path, text)
            ):
                continue
        assert history.seen_at
        line = line_at(text, find(name, text))
        quote = Evidence(line, history.seen_at.source, history.seen_at.line, "edit", history.basis)
        reason = f"{code(name)} is still in {shown_name(history.path, facts)}"
        return unless_unseen(Ruling(REMAINS, reason, (quote,), _HELP), said, [history], facts)
    return None


def _never_taken(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    """The record holds every line that went, and none of them has the name."""
    changes = kept_in(histories)
    if not changes or not is_checkable(name) or any(map(_may_drop, changes)):
        return None
    if facts.partial and any(history.current is None for history in histories):
        return None  # a diff shows only the lines around its changes
    if is_nowhere(identifier(name), facts):
        reason = f"no edit took {code(name)} out, and it appears nowhere in the record"
        return unless_unseen(Ruling(REMAINS, reason, (), _HELP), said, (), facts)
    went = any(holds(change.removed, name) for change in kept_in(facts.files.values()))
    if went or not said.path or not is_symbol(name):
        return None
    alarm = Ruling(
        REMAINS, f"no edit of {said.path} took {code(name)} out", (changes[0].evidence,), _HELP
    )
    return unless_unseen(alarm, said, histories, facts)


def _may_drop(change: FileChange) -> bool:
    """Whether lines went that the record does not hold."""
    return not change.exact or (change.action in ("written", "deleted") and not change.removed)
