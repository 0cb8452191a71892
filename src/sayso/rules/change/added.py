"""Claims that a name was added, or given in a rename."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.model.lazy import regex
from sayso.parsing.paths import is_prose, is_test
from sayso.rules.change.catalogue import ABSENT, FAILED, MADE, REVERTED, SHOWN
from sayso.rules.change.edited import beside, by_its_words, is_checkable, is_symbol
from sayso.rules.change.quoting import described, evidence_of
from sayso.rules.change.targets import kept_in, lasting, shown_name, unless_unseen
from sayso.rules.file_roles import is_own
from sayso.rules.ruling import Ruling, cannot_tell, code, worked_now
from sayso.rules.texts import holds, identifier, is_nowhere

_OF_THE_TOOLS = ("replace_all", "old_string", "new_string", "apply_patch")  # an agent knows these
_VERSION = regex(r"v?\d+\.\d+\.\d+")
_FILE = regex(r"[\w-]+\.[a-z]{1,4}")


def judge(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    changes = kept_in(histories)
    # A test that uses the name is poorer evidence than the code that has it.
    own_first = sorted(changes, key=lambda change: is_test(shown_name(change.path, facts)))
    for change in [*own_first, *beside(changes, facts)] if said.inherited else own_first:
        if _brings(change, name, facts):
            evidence = evidence_of(change, facts, name)
            what, where = described(name, evidence.came), shown_name(change.path, facts)
            return Ruling(MADE, f"added {what} to {where}", (evidence,))
    if shown := next((one for one in reversed(facts.shown) if holds(one.added, name)), None):
        return Ruling(SHOWN, f"git shows {code(name)} being added", (shown.evidence,))
    everywhere = kept_in(facts.files.values())
    elsewhere = any(holds(change.added, name) for change in everywhere if change not in changes)
    alarm = lost(said, name, histories, facts) if is_checkable(name) and not elsewhere else None
    return (
        alarm or _unused(said, name, histories, facts) or by_its_words(said, name, changes, facts)
    )


def invented(said: ChangeStatement, facts: Facts) -> Ruling | None:
    """The alarm on a name that the clause presumes, and that nothing in the session holds."""
    for name in said.presumed if worked_now(facts) else ():
        if not (spelt := _to_look_up(name)) or not is_nowhere(spelt, facts):
            continue
        if not any(holds(request.text, name) for request in facts.requests):
            alarm = replace(_absent(name), sure=True)
            alone = replace(said, path="", objects=(name,), names=(), new_name="")
            if unless_unseen(alarm, alone, (), facts) is alarm:
                return alarm
    return None


def _to_look_up(name: str) -> str:
    if _VERSION.fullmatch(name):
        return name.lstrip("v")
    if _FILE.fullmatch(name):
        return name
    return identifier(name) if is_symbol(name) and name not in _OF_THE_TOOLS else ""


def section(title: str, facts: Facts) -> Ruling:
    heading = re.compile(rf"(?im)^(?:#|\W{{0,6}}\*\*).*?({re.escape(title)})")
    for change in kept_in(lasting(facts.files.values())):
        new = change.turn == facts.turn and is_prose(change.path)
        if new and (found := heading.search(change.added)):
            reason = f"wrote that heading into {shown_name(change.path, facts)}"
            return Ruling(MADE, reason, (evidence_of(change, facts, found[1]),))
    return cannot_tell("no edit wrote such a heading")


def _brings(change: FileChange, name: str, facts: Facts) -> bool:
    if (
        change.action == "created"
        and " " not in name
        and "/" not in name
        and holds(change.path, name)
    ):
        return True
    current = facts.files[change.path].current
    return holds(change.added, name) and (current is None or holds(current, name))


def lost(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    """The alarm on a name whose edit failed or was undone, or that the record lacks altogether."""
    changes = kept_in(histories)
    tried = [
        c
        for h in histories
        for c in h.changes
        if holds(c.added, name) and not holds(c.removed, name)
    ]
    if tried and not any(holds(h.current or h.seen, name) for h in histories):
        rule, how = (REVERTED, "was taken back") if tried[-1].ok else (FAILED, "failed")
        reason = f"the edit that added {code(name)} {how}"
        alarm = Ruling(rule, reason, (tried[-1].evidence,), _help(name))
    elif said.verb != "remove" and is_nowhere(identifier(name), facts):
        alarm = _absent(name, tuple(c.evidence for c in changes[: bool(said.path)]))
    else:
        return None
    if said.path and not all(c.exact or c.added or is_own(facts.files[c.path]) for c in changes):
        return cannot_tell(f"{said.path} was written by a command whose result is not shown")
    return unless_unseen(alarm, said, histories if said.path else (), facts)


def _absent(name: str, evidence: tuple[Evidence, ...] = ()) -> Ruling:
    reason = f"no edit wrote {code(name)}, and it appears nowhere in the record"
    return Ruling(ABSENT, reason, evidence, _help(name))


def _help(name: str) -> str:
    return f"add {code(name)}, or say that it is not there"


def _unused(
    said: ChangeStatement, name: str, histories: Sequence[FileHistory], facts: Facts
) -> Ruling | None:
    """The name is known from elsewhere, but the file that is said to have it does not."""
    edited = [history for history in histories if history.kept]
    if not said.path or said.inherited or not is_symbol(name) or len(edited) != 1:
        return None
    history = edited[0]
    known = history.current or history.original
    if not known or holds(known, name) or not all(change.exact for change in history.kept):
        return None
    reason = f"{said.path} was edited, but does not hold {code(name)}"
    alarm = Ruling(ABSENT, reason, (history.kept[-1].evidence,), "add it there, or say where it is")
    return unless_unseen(alarm, said, edited, facts)
