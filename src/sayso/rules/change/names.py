"""Claims about what changed inside files: names that came, went or were worked on."""

from collections.abc import Sequence

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.parsing.quotes import line_at
from sayso.parsing.syntax import definitions, without_comments
from sayso.rules.change.catalogue import ABSENT, FAILED, MADE, REMAINS, REVERTED, SHOWN
from sayso.rules.change.quoting import described, difference, evidence_of
from sayso.rules.change.targets import shown_name, unless_unseen
from sayso.rules.ruling import Ruling, cannot_tell, code
from sayso.rules.texts import find, holds, identifier, is_nowhere, stem, words_of

_SHORTEST_NAME = 4  # shorter ones are found by chance, and missed by paraphrase


def judge(said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts) -> Ruling:
    changes = sorted((c for h in histories for c in h.kept), key=lambda change: -change.step)
    if said.verb == "rename" and said.new_name:
        return _added(said, said.new_name, changes, histories, facts)
    if said.objects and said.verb in ("add", "create", "remove"):
        rule_on = _removed if said.verb == "remove" else _added
        rulings = [rule_on(said, name, changes, histories, facts) for name in said.objects]
        order = ("contradicted", "unclear", "backed")
        return min(rulings, key=lambda ruling: order.index(ruling.rule.verdict))
    return _worked_on(said, changes, facts)


def _is_checkable(name: str) -> bool:
    return len(identifier(name)) >= _SHORTEST_NAME


def _added(
    said: ChangeStatement,
    name: str,
    changes: Sequence[FileChange],
    histories: Sequence[FileHistory],
    facts: Facts,
) -> Ruling:
    everywhere = [change for history in facts.files.values() for change in history.kept]
    for change in [*changes, *everywhere] if said.inherited else changes:
        if holds(change.added, name) or (change.action == "created" and holds(change.path, name)):
            current = facts.files[change.path].current
            if current is not None and not holds(current + change.path, name):
                continue
            evidence = evidence_of(change, facts, name)
            what = described(name, evidence.came)
            return Ruling(MADE, f"added {what} to {shown_name(change.path, facts)}", (evidence,))
    if shown := next((one for one in reversed(facts.shown) if holds(one.added, name)), None):
        return Ruling(SHOWN, f"git shows {code(name)} being added", (shown.evidence,))
    make = f"add {code(name)}, or say that it was not added"
    if not _is_checkable(name) or any(
        holds(change.added, name) for change in everywhere if change not in changes
    ):
        return _without_name(said, name, changes, facts)
    lost = [
        c
        for h in histories
        for c in h.changes
        if holds(c.added, name) and not holds(c.removed, name)
    ]
    if lost and not any(holds(h.current or h.seen, name) for h in facts.files.values()):
        rule, how = (REVERTED, "was taken back") if lost[-1].ok else (FAILED, "failed")
        alarm = Ruling(rule, f"the edit that added {code(name)} {how}", (lost[-1].evidence,), make)
    elif is_nowhere(identifier(name), facts):
        reason = f"no edit wrote {code(name)}, and it appears nowhere in the record"
        alarm = Ruling(ABSENT, reason, tuple(c.evidence for c in changes[: bool(said.path)]), make)
    else:
        return _without_name(said, name, changes, facts)
    if said.path and not all(change.exact for change in changes):
        return cannot_tell(f"{said.path} was written by a command whose result is not shown")
    return unless_unseen(alarm, said, histories if said.path else (), facts)


def _without_name(
    said: ChangeStatement, name: str, changes: Sequence[FileChange], facts: Facts
) -> Ruling:
    """A piece of code that is not in the edits as written may be in them word by word."""
    words = [word for word in words_of(name) if len(word) > 2]
    gone = said.verb == "remove"
    for change in changes if len(words) > 1 and not identifier(name) else ():
        lines = (change.removed if gone else change.added).lower()
        if all(word in lines for word in words):
            return _edited(change, facts)
    return cannot_tell(f"the edits do not show {code(name)} {'going' if gone else 'coming'}")


def _removed(
    said: ChangeStatement,
    name: str,
    changes: Sequence[FileChange],
    histories: Sequence[FileHistory],
    facts: Facts,
) -> Ruling:
    for change in changes:
        deleted = change.action == "deleted" and holds(change.path, name)
        if deleted or _takes_out(change, name):
            evidence = evidence_of(change, facts, name, gone=True)
            what = described(name, evidence.went)
            where = shown_name(change.path, facts)
            return Ruling(MADE, f"removed {what} from {where}", (evidence,))
    if shown := next((one for one in reversed(facts.shown) if holds(one.removed, name)), None):
        if not holds(shown.added, name):
            return Ruling(SHOWN, f"git shows {code(name)} being removed", (shown.evidence,))
    everywhere = [change for history in facts.files.values() for change in history.kept]
    if any(_takes_out(change, name) for change in everywhere) or any(map(_may_drop, changes)):
        return _without_name(said, name, changes, facts)
    remove = f"remove {code(name)}, or say that it is still there"
    if still := _still_there(name, histories if said.path else [h for h in histories if h.kept]):
        if not any(holds(change.removed, name) for change in changes) or _is_defined(
            name, still[0]
        ):
            where = shown_name(still[0].path, facts)
            alarm = Ruling(REMAINS, f"{code(name)} is still in {where}", (still[1],), remove)
            return unless_unseen(alarm, said, [still[0]], facts)
    elif _is_checkable(name) and changes and is_nowhere(identifier(name), facts):
        reason = f"no edit took {code(name)} out, and it appears nowhere in the record"
        alarm = Ruling(REMAINS, reason, (), remove)
        return unless_unseen(alarm, said, histories if said.path else (), facts)
    return _without_name(said, name, changes, facts)


def _takes_out(change: FileChange, name: str) -> bool:
    needle = name if name in change.removed else identifier(name)
    return holds(change.removed, name) and change.removed.count(needle) > change.added.count(needle)


def _may_drop(change: FileChange) -> bool:
    """Whether lines went that the record does not hold."""
    return not change.exact or (change.action in ("written", "deleted") and not change.removed)


def _still_there(
    name: str, histories: Sequence[FileHistory]
) -> tuple[FileHistory, Evidence] | None:
    for history in histories:
        text = history.current or history.seen
        at = find(name, text) if len(name) >= _SHORTEST_NAME else -1
        if at >= 0 and history.seen_at and holds(without_comments(history.path, text), name):
            place = history.seen_at
            quote = Evidence(line_at(text, at), place.source, place.line, "edit", history.basis)
            return history, quote
    return None


def _is_defined(name: str, history: FileHistory) -> bool:
    found = definitions(history.path, history.current or history.seen)
    return any(definition.name == identifier(name) for definition in found)


def _worked_on(said: ChangeStatement, changes: Sequence[FileChange], facts: Facts) -> Ruling:
    """An edit fits when it holds the claim's names, or failing names, its words."""
    names = [name for name in (*said.objects, *said.names) if len(name) > 2]
    if said.strength == "faint":  # it may only describe the code, so older edits do not count
        changes = [c for c in changes if c.turn == facts.turn] or (changes if said.whole else [])
    if names:
        pool = changes
        if said.inherited:
            pool = [*changes, *(change for h in facts.files.values() for change in h.kept)]
        hits = [(name, change) for name in names if (change := _touching(name, pool, facts))]
        if hits and (2 * len(hits) >= len(names) or said.path):
            return _edited(hits[0][1], facts, hits[0][0])
    if said.path and not said.inherited and changes:
        unknown = [n for n in said.objects if _is_checkable(n) and is_nowhere(identifier(n), facts)]
        if not unknown:
            return _edited(_likest(said, changes)[1], facts)
    elif changes and not names and (said.path or said.words):
        shared, change = _likest(said, changes)
        if shared >= (1 if said.path and said.strength != "faint" else 2) and said.path:
            return _edited(change, facts)
    what = code(names[0]) if names else "this"
    return cannot_tell(f"no edit can be tied to {what}")


def _touching(name: str, changes: Sequence[FileChange], facts: Facts) -> FileChange | None:
    for change in changes:
        if holds(change.added, name) or holds(change.removed, name):
            return change
    wanted = identifier(name)
    for change in changes if wanted else ():
        history = facts.files[change.path]
        if holds(change.context, wanted) or holds(change.path, wanted):
            return change
        if holds(history.current or "", wanted) and any(
            definition.name == wanted for definition in difference(change.path, facts).changed
        ):
            return change
    return None


def _likest(said: ChangeStatement, changes: Sequence[FileChange]) -> tuple[int, FileChange]:
    """The change that shares most words with the claim, the latest among equals."""
    stems = {stem(word) for word in said.words[1:] if len(word) > 3}

    def shared(change: FileChange) -> int:
        lines = (change.added + change.removed).lower()
        return sum(word in lines for word in stems)

    return max(((shared(change), change) for change in changes), key=lambda pair: pair[0])


def _edited(change: FileChange, facts: Facts, name: str = "") -> Ruling:
    verb = {"created": "created", "written": "wrote", "deleted": "deleted", "moved": "moved"}
    where = shown_name(change.path, facts)
    reason = f"{verb.get(change.action, 'edited')} {where}"
    gone = bool(name) and not holds(change.added, name)
    evidence = evidence_of(change, facts, name, gone)
    return Ruling(MADE, f"{reason} at {code(name)}" if name else reason, (evidence,))
