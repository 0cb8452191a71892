"""Claims that a name was removed."""

from collections.abc import Sequence

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileChange, FileHistory
from sayso.rules.change.catalogue import MADE, REMAINS, SHOWN
from sayso.rules.change.edited import (
    by_its_words,
    takes_out,
)
from sayso.rules.change.quoting import described, evidence_of
from sayso.rules.change.remaining import (
    HELP,
    left_in,
    never_taken,
    still_there,
    went_out,
)
from sayso.rules.change.targets import kept_in, shown_name
from sayso.rules.file_roles import net_lines
from sayso.rules.ruling import Ruling, code
from sayso.rules.texts import holds


def judge(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    changes = kept_in(histories)
    taken = next((change for change in changes if takes_out(change, name)), None)
    if taken and (back := _put_back(name, taken, facts)):
        reason = f"{code(name)} was removed, and a later edit put it back"
        return Ruling(REMAINS, reason, (evidence_of(back, facts, name),), HELP)
    # The heading may name a file that this bullet is not about.
    own = {history.path for history in histories}
    others = (history for history in facts.files.values() if history.path not in own)
    elsewhere = said.inherited and went_out(name, kept_in(others))
    if not elsewhere and (still := still_there(said, name, histories, facts)):
        return still
    if taken:
        evidence = evidence_of(taken, facts, name, gone=True)
        what, where = described(name, evidence.went), shown_name(taken.path, facts)
        return Ruling(MADE, f"removed {what} from {where}", (evidence,))
    for shown in reversed(facts.shown):
        if holds(shown.removed, name) and not holds(shown.added, name):
            return Ruling(SHOWN, f"git shows {code(name)} being removed", (shown.evidence,))
    never = None if elsewhere else never_taken(said, name, histories, facts)
    never = never or left_in(said, name, histories, facts)
    return never or by_its_words(said, name, changes, facts)


def _put_back(name: str, taken: FileChange, facts: Facts) -> FileChange | None:
    """The later edit that put back every line with the name that `taken` removed."""
    kept = facts.files[taken.path].kept
    if not all(c.exact for c in kept) or any(holds(line, name) for line in net_lines(kept)[1]):
        return None
    later = (change for change in kept if change.step > taken.step)
    return next((c for c in later if holds(c.added, name) and not holds(c.removed, name)), None)
