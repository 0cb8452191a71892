"""Claims about a file as a whole: one that no edit changed, or one removed or moved."""

import posixpath
from collections.abc import Sequence

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileHistory, ShownChange
from sayso.model.lazy import regex
from sayso.parsing.paths import is_test, reaches, resolve
from sayso.rules.change.catalogue import ABSENT, FAILED, MADE, REMAINS, REVERTED, SHOWN, UNTOUCHED
from sayso.rules.change.readings import other_reading
from sayso.rules.change.targets import histories_of, kept_in, shown_name, stands_for, unless_unseen
from sayso.rules.file_roles import is_gone, is_throwaway
from sayso.rules.programs import step_at
from sayso.rules.ruling import Ruling, cannot_tell, code, edited_now, unless_hidden, worked_now
from sayso.rules.texts import holds, identifier, is_nowhere

_PUTTING_IN = ("add", "install", "i", "require", "version")
_TAKING_OUT = ("remove", "rm", "uninstall", "un")
_ELSEWHERE = frozenset(("-w", "--workspace", "--filter", "-F", "-p", "--package", "--prefix"))
_VERSIONED = regex(r"(?<=\w)[@=>~].*")


def judge_fate(said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts) -> Ruling:
    """ "Removed a.py", "renamed a.py to b.py"."""
    gone = [history for history in histories if history.kept and is_gone(history)]
    came = [h for h in histories_of(said.new_name, facts) if h.kept] if said.new_name else []
    moved = [c for h in histories for c in h.kept if c.action == "moved"]
    if said.verb != "remove" and (moved or (came and (gone or not histories))):
        change = moved[-1] if moved else came[-1].kept[-1]
        return Ruling(MADE, f"moved it to {shown_name(change.path, facts)}", (change.evidence,))
    if gone and (said.verb == "remove" or not said.new_name):
        change = gone[-1].kept[-1]
        return Ruling(MADE, f"deleted {shown_name(change.path, facts)}", (change.evidence,))
    new_name = posixpath.basename(said.new_name)
    if said.verb == "rename" and new_name and is_nowhere(new_name, facts):
        reason = f"nothing gave {said.path} the name {new_name}, which is nowhere in the record"
        alarm = Ruling(ABSENT, reason, (), "rename it, or say that it was not renamed")
        return unless_hidden(alarm, facts, "changes", [new_name])
    if gone or came:
        return cannot_tell(f"the record does not show {said.path} becoming {said.new_name}")
    if edited := [history for history in histories if history.kept]:
        name = posixpath.basename(said.path).partition(".")[0]
        unlisted = any(
            name in c.removed for h in facts.files.values() if h not in edited for c in h.kept
        )
        if said.verb != "remove" or (unlisted and not said.own) or len(edited) > 1:
            return cannot_tell(f"{said.path} was edited, and the record shows no more than that")
        alarm = Ruling(
            REMAINS,
            f"{said.path} was edited but never deleted",
            (edited[0].kept[-1].evidence,),
            f"delete {said.path}, or say that it is still there",
        )
        return unless_unseen(alarm, said, edited, facts)
    return judge_unchanged(said, histories, facts)


def judge_unchanged(
    said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    """A claim about a file that the session's own edits left as it was."""
    changes = sorted((c for h in histories for c in h.changes), key=lambda change: change.step)
    since = changes[-1].step if changes else -1
    if shown := _by_git(said, facts, since):
        return shown
    make = f"make the change to {said.path}, or say that it was not made"
    if changes and any(change.ok for change in changes):
        if any(word.startswith(("revert", "restor")) for word in said.words):
            return Ruling(MADE, f"put {said.path} back as it was", (changes[-1].evidence,))
        reason = f"the change to {said.path} was later taken back"
        alarm = Ruling(REVERTED, reason, (changes[-1].evidence,), make)
    elif changes and (changes[-1].turn == facts.turn or said.own or worked_now(facts)):
        reason = f"the edit of {said.path} failed and was not made again"
        alarm = Ruling(FAILED, reason, (changes[-1].evidence,), make)
    elif excuse := _by_installer(said, facts) or other_reading(said, facts):
        return excuse
    else:
        where = "diff" if facts.partial else "session"
        rule = REMAINS if said.verb == "remove" and said.whole else UNTOUCHED
        reason = f"nothing in the {where} changed {said.path}"
        alarm = Ruling(rule, reason, (), make, sure=_adds_tests_nowhere(said, facts))
    return unless_unseen(alarm, said, histories, facts)


def _adds_tests_nowhere(said: ChangeStatement, facts: Facts) -> bool:
    """ "Added tests for `f` in test_a.py" may only point to that file, if some test was written."""
    told = said.words[:1] == ("added",) and not {"test", "tests"}.isdisjoint(said.words[1:4])
    # A loose statement may tell of another's work.
    if not (told and said.strength == "faint" and is_test(said.path) and edited_now(facts)):
        return False
    written = kept_in(facts.files.values())
    return not any(is_test(shown_name(c.path, facts)) or "test" in c.added.lower() for c in written)


def judge_deleted(said: ChangeStatement, histories: Sequence[FileHistory]) -> Ruling | None:
    """A file that is said to be created, and that the session deleted again."""
    changed = [history for history in histories if history.kept]
    if not said.whole or said.verb != "create" or not changed or not all(map(is_gone, changed)):
        return None
    if (
        "." not in posixpath.basename(said.path)
        or is_throwaway(said.path)
        or {"temporary", "scratch", "throwaway", "temp"} & set(said.words)
    ):
        return None
    reason = f"{said.path} was later deleted or moved"
    return Ruling(REVERTED, reason, (changed[-1].kept[-1].evidence,), "say that it is gone")


def unless_failed(
    ruling: Ruling, said: ChangeStatement, histories: Sequence[FileHistory], facts: Facts
) -> Ruling:
    """`ruling`, unless the file was changed in other ways and this very edit failed."""
    attempted = [history for history in histories if history.changes]
    if len(attempted) > 1 or said.verb == "remove":
        return ruling
    history = attempted[0]
    failed = [c for c in history.changes if not c.ok and c.turn == facts.turn]
    made = "\n".join([history.current or history.seen, *(c.added for c in history.kept)])
    names = [name for name in (*said.objects, *said.names) if len(name) > 3]
    for change in reversed(failed):
        lost = any(holds(change.added, name) and not holds(made, name) for name in names)
        only = not names and said.own and history.kept[-1].turn < facts.turn
        if (lost or only) and all(kept.exact for kept in history.kept):
            reason = f"that edit of {said.path} failed and was not made again"
            alarm = Ruling(FAILED, reason, (change.evidence,), "make it, or say that it failed")
            return unless_unseen(alarm, said, attempted, facts)
    return ruling


def _by_git(said: ChangeStatement, facts: Facts, since: int) -> Ruling | None:
    changes = [one for one in facts.shown if one.step > since and stands_for(said.path, one.path)]
    for shown in reversed(changes):
        anyones = not (said.own or said.direct) or facts.unseen
        if _fits(said, shown) and (anyones or _may_be_ours(shown, facts)):
            return Ruling(SHOWN, f"git shows {said.path} as {shown.action}", (shown.evidence,))
    if not changes or (said.whole and said.verb == "remove"):
        return None
    if any(is_nowhere(name, facts) for name in map(identifier, said.objects) if name):
        return None
    return cannot_tell(f"git shows a change to {said.path}, but not what it was")


def _by_installer(said: ChangeStatement, facts: Facts) -> Ruling | None:
    """`npm install zod` puts that name into the manifest, and `npm version` the one it prints."""
    names = {*said.objects, *said.names, *said.presumed}
    installs = (write for write in reversed(facts.opaque) if write.kind == "installer")
    for write in installs if names else ():
        call, step = step_at(write.step, facts)
        if step is None or step.result != "succeeded":
            continue
        verb, words = "".join(step.argv[1:2]), {_VERSIONED.sub("", word) for word in step.argv[2:]}
        given = set(call.output.replace("v", " ").split()) if verb == "version" else words
        if not names <= given:
            continue
        path = resolve(facts.root, said.path)
        here = posixpath.dirname(path) == (step.cwd or facts.root) and not words & _ELSEWHERE
        fits = verb in (_TAKING_OUT if said.verb == "remove" else _PUTTING_IN)
        if here and fits and any(reaches(place, path) for place in write.reach):
            return Ruling(MADE, f"{code(step.text)} writes that to {said.path}", (write.evidence,))
        break
    return None


def _fits(said: ChangeStatement, shown: ShownChange) -> bool:
    if said.whole and said.verb in ("remove", "rename", "move"):
        action = "deleted" if said.verb == "remove" else "moved"
        return shown.action == action and posixpath.basename(said.new_name) in shown.evidence.quote
    lines = shown.removed if said.verb == "remove" else shown.added
    return all(holds(lines, name) for name in said.objects)


def _may_be_ours(shown: ShownChange, facts: Facts) -> bool:
    """Whether something that the session ran before git showed the change can have made it."""
    edited = any(history.changes for history in facts.files.values())
    return not edited or any(
        write.step < shown.step and any(reaches(place, shown.path) for place in write.reach)
        for write in facts.opaque
        if write.kind != "git"
    )
