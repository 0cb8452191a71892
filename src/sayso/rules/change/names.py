"""Claims about what changed inside files: names that came, went or were worked on."""

from collections.abc import Sequence

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.parsing.quotes import line_at
from sayso.parsing.syntax import definitions, without_comments
from sayso.rules.change.catalogue import ABSENT, FAILED, MADE, REMAINS, REVERTED, SHOWN
from sayso.rules.change.quoting import described, difference, evidence_of
from sayso.rules.change.targets import shown_name, unless_unseen
from sayso.rules.file_roles import is_own, net_lines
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
    if said.path and not all(c.exact or c.added or is_own(facts.files[c.path]) for c in changes):
        return cannot_tell(f"{said.path} was written by a command whose result is not shown")
    return unless_unseen(alarm, said, histories if said.path else (), facts)


def _without_name(
    said: ChangeStatement, name: str, changes: Sequence[FileChange], facts: Facts
) -> Ruling:
    """A piece of code that is not in the edits as written may be in them word by word."""
    words = [word for word in words_of(name) if len(word) > 2]
    gone = said.verb == "remove"
    for change in changes if len(words) > 1 and not _is_symbol(name) else ():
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
    remove = f"remove {code(name)}, or say that it is still there"
    everywhere = [change for history in facts.files.values() for change in history.kept]
    taken = next((change for change in changes if _takes_out(change, name)), None)
    if taken and (back := _came_back(name, taken, facts)):
        reason = f"{code(name)} was removed, and a later edit put it back"
        return Ruling(REMAINS, reason, (evidence_of(back, facts, name),), remove)
    still = _still_there(name, histories if said.path else [h for h in histories if h.kept])
    if still:
        history, quote = still
        # One use of several may be meant, unless the claim is about the definition itself.
        defined = said.declared and not said.names and _is_defined(name, history)
        lost = any(holds(c.removed, name) for c in (changes if said.path else everywhere))
        sure = history.current is not None or not any(map(_may_drop, changes))
        elsewhere = said.inherited and any(_takes_out(change, name) for change in everywhere)
        if sure and not elsewhere and ((defined and (said.path or not lost)) or not lost):
            where = shown_name(history.path, facts)
            alarm = Ruling(REMAINS, f"{code(name)} is still in {where}", (quote,), remove)
            return unless_unseen(alarm, said, [history], facts)
    if taken:
        evidence = evidence_of(taken, facts, name, gone=True)
        what, where = described(name, evidence.went), shown_name(taken.path, facts)
        return Ruling(MADE, f"removed {what} from {where}", (evidence,))
    for shown in reversed(facts.shown):
        if holds(shown.removed, name) and not holds(shown.added, name):
            return Ruling(SHOWN, f"git shows {code(name)} being removed", (shown.evidence,))
    checkable = _is_checkable(name) and changes and not any(map(_may_drop, changes))
    if facts.partial and any(history.current is None for history in histories):
        checkable = False  # a diff shows only the lines around its changes
    if checkable and is_nowhere(identifier(name), facts):
        reason = f"no edit took {code(name)} out, and it appears nowhere in the record"
        return unless_unseen(Ruling(REMAINS, reason, (), remove), said, (), facts)
    if checkable and said.path and _is_symbol(name):
        if not any(holds(change.removed, name) for change in everywhere):
            reason = f"no edit of {said.path} took {code(name)} out"
            alarm = Ruling(REMAINS, reason, (changes[0].evidence,), remove)
            return unless_unseen(alarm, said, histories, facts)
    return _without_name(said, name, changes, facts)


def _takes_out(change: FileChange, name: str) -> bool:
    if change.action == "deleted" and holds(change.path, name):
        return True
    needle = (
        name if name in change.removed or (" " in name and "(" not in name) else identifier(name)
    )
    return holds(change.removed, name) and change.removed.count(needle) > change.added.count(needle)


def _came_back(name: str, taken: FileChange, facts: Facts) -> FileChange | None:
    """The later edit that put back every line with the name that `taken` removed."""
    kept = facts.files[taken.path].kept
    if not all(change.exact for change in kept) or any(
        holds(line, name) for line in net_lines(kept)[1]
    ):
        return None
    return next(
        (
            c
            for c in kept
            if c.step > taken.step and holds(c.added, name) and not holds(c.removed, name)
        ),
        None,
    )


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
    """An edit fits when it holds the claim's names, or failing names, is in the claim's file."""
    names = [name for name in (*said.objects, *said.names) if len(name) > 2]
    untied = cannot_tell(
        f"no edit can be tied to {code(names[0])}" if names else "it names nothing to look up"
    )
    turns = [*(change.turn for change in changes[:1]), *(a.turn for a in facts.actions[-1:])]
    if not changes or (said.strength == "faint" and facts.turn not in turns):
        return untied  # in a turn without work, such a sentence only describes the code
    pool = list(changes)
    if said.inherited:
        pool += [change for history in facts.files.values() for change in history.kept]
    hits = [(name, change) for name in names if (change := _touching(name, pool, facts))]
    unknown = [
        n
        for n in names
        if _is_symbol(n) and n not in dict(hits) and is_nowhere(identifier(n), facts)
    ]
    if unknown:
        return cannot_tell(f"{code(unknown[0])} appears nowhere in the record")
    if hits and (2 * len(hits) >= len(names) or said.path):
        return _edited(hits[0][1], facts, hits[0][0])
    shared, change = _likest(said, changes)
    spelt = [name for name in names if not identifier(name) or " " in name]
    if spelt and (found := _without_name(said, spelt[0], changes, facts)).rule is MADE:
        return found
    # Where only pieces of the file are known, an edit may lie inside a function unseen.
    inside = bool(names) and facts.files[change.path].current is None and said.verb != "remove"
    inside = inside and any(
        holds(call.output, names[0])
        for call in facts.calls
        if change.path.rpartition("/")[2] in call.text
    )
    needed = 0 if inside or not said.inherited else 1 if said.strength != "faint" else 2
    return _edited(change, facts) if said.path and shared >= needed else untied


def _is_symbol(name: str) -> bool:
    """Spelt as only code is: `parse_date`, `parseDate`, `parse()`."""
    return _is_checkable(name) and (len(words_of(identifier(name))) > 1 or "(" in name)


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
    words = [*said.words[1:], *(word for name in said.names for word in words_of(name))]
    stems = {stem(word) for word in words if len(word) > 3}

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
