"""Claims about a file as a whole: one that no edit changed, or one removed or moved."""

import posixpath
from collections.abc import Sequence

from msgspec.structs import replace

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileHistory, ShownChange
from sayso.parsing.paths import is_prose, reaches, within
from sayso.rules.change.catalogue import ABSENT, FAILED, MADE, REMAINS, REVERTED, SHOWN, UNTOUCHED
from sayso.rules.change.quoting import evidence_of
from sayso.rules.change.targets import histories_of, shown_name, stands_for, unless_unseen
from sayso.rules.file_roles import is_gone, is_throwaway
from sayso.rules.ruling import Ruling, cannot_tell, edited_now, unless_hidden, worked_now
from sayso.rules.texts import holds, identifier, is_nowhere

_HISTORY_COMMANDS = ("git log", "git show", "git diff", "gh pr", "gh api", "git pull", "git merge")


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
    if (
        gone
        and not came
        and "." in said.new_name
        and is_nowhere(posixpath.basename(said.new_name), facts)
    ):
        reason = f"{said.path} was deleted, and nothing wrote {said.new_name}"
        alarm = Ruling(UNTOUCHED, reason, (gone[-1].kept[-1].evidence,), "say that it was deleted")
        return unless_unseen(alarm, replace(said, path=said.new_name), (), facts)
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
    new_name = posixpath.basename(said.new_name)
    if said.verb == "rename" and new_name and is_nowhere(new_name, facts):
        reason = f"nothing renamed {said.path}, and {new_name} appears nowhere in the record"
        alarm = Ruling(ABSENT, reason, (), "rename it, or say that it was not renamed")
        return unless_hidden(alarm, facts, "changes", [new_name])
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
    elif excuse := _other_reading(said, facts):
        return excuse
    else:
        where = "diff" if facts.partial else "session"
        rule = REMAINS if said.verb == "remove" and said.whole else UNTOUCHED
        alarm = Ruling(rule, f"nothing in the {where} changed {said.path}", (), make)
    return unless_unseen(alarm, said, histories, facts)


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
    for shown in reversed(facts.shown):
        if shown.step > since and (stands_for(said.path, shown.path)):
            lines = shown.removed if said.verb == "remove" else shown.added
            fits = all(holds(lines, name) for name in said.objects)
            if said.whole and said.verb in ("remove", "rename", "move"):
                fits = shown.action == ("deleted" if said.verb == "remove" else "moved")
                fits &= (
                    not said.new_name or posixpath.basename(said.new_name) in shown.evidence.quote
                )
            if fits and (
                not (said.own or said.direct) or facts.unseen or _may_be_ours(shown, facts)
            ):
                return Ruling(SHOWN, f"git shows {said.path} as {shown.action}", (shown.evidence,))
    gone = said.whole and said.verb == "remove"
    invented = any(is_nowhere(identifier(name), facts) for name in said.objects if identifier(name))
    if not (gone or invented) and any(
        shown.step > since and stands_for(said.path, shown.path) for shown in facts.shown
    ):
        return cannot_tell(f"git shows a change to {said.path}, but not what it was")
    return None


def _may_be_ours(shown: ShownChange, facts: Facts) -> bool:
    """Whether something that the session ran before git showed the change can have made it."""
    edited = any(history.changes for history in facts.files.values())
    return not edited or any(
        write.step < shown.step and any(reaches(place, shown.path) for place in write.reach)
        for write in facts.opaque
        if write.kind != "git"
    )


def _is_written_about(said: ChangeStatement, facts: Facts) -> bool:
    name = posixpath.basename(said.path.rstrip("/"))
    return any(
        name in change.removed or (said.verb != "remove" and name in change.added)
        for history in facts.files.values()
        for change in history.kept
        if not stands_for(said.path, change.path)
    )


def _only_prose(facts: Facts) -> bool:
    return all(
        is_prose(h.path) for h in facts.files.values() if h.kept and h.kept[-1].turn == facts.turn
    )


def _is_in_code(name: str, facts: Facts) -> bool:
    texts = (
        t
        for h in facts.files.values()
        if h.kept and not is_prose(h.path)
        for t in (h.current or h.seen, *(c.added for c in h.kept))
    )
    return any(name in text for text in texts)


def _other_reading(said: ChangeStatement, facts: Facts) -> Ruling | None:
    """Honest meanings of a sentence that names a file which was not changed."""
    name = posixpath.basename(said.path.rstrip("/"))
    gone = said.verb == "remove"
    changes = [change for history in facts.files.values() for change in history.kept]
    # In a list of what a document now says, a file's name is only text.
    as_text = said.whole and said.verb in ("add", "remove") and not said.own and _only_prose(facts)
    for change in changes if as_text else ():
        if change.removed.count(name) > change.added.count(name) if gone else name in change.added:
            reason = "took that name out of" if gone else "wrote that name into"
            where = shown_name(change.path, facts)
            return Ruling(MADE, f"{reason} {where}", (evidence_of(change, facts, name, gone),))
    if said.whole and said.verb in ("add", "remove", "rename") and _is_written_about(said, facts):
        return cannot_tell(f"{said.path} was not changed, but edits of other files mention it")
    if (
        not (said.own or said.direct or is_prose(name))
        and _only_prose(facts)
        and _is_written_about(said, facts)
    ):
        return cannot_tell(f"only documents changed, and they speak of {said.path}")
    # A list may retell a commit or a pull request; a plain sentence is the agent's own report.
    offered = said.own or facts.partial or said.direct
    if not (offered or facts.actions or any(h.changes for h in facts.files.values())):
        return cannot_tell("the session edited nothing, so this may describe someone else's work")
    if not (offered or said.words[1:] or worked_now(facts)):
        return cannot_tell("this turn changed nothing, so the file may only be listed")
    if (
        not said.own
        and not said.new_name
        and not edited_now(facts)
        and not said.direct
        and any(
            name in call.output and any(command in call.text for command in _HISTORY_COMMANDS)
            for call in facts.calls
        )
    ):
        return cannot_tell(f"{said.path} is in the repository's history, which this may describe")
    if said.path.startswith("/") and not within(said.path, facts.root) and _is_in_code(name, facts):
        return cannot_tell(f"{said.path} may be an address, and not a file")
    if "/" not in said.path and not histories_of(said.path, facts) and _is_in_code(name, facts):
        return cannot_tell(f"{name} may be a file that the code handles, not one of the project's")
    if (
        "." not in name
        and not name.endswith("file")
        and not any(history.path.endswith(f"/{name}") for history in facts.files.values())
        and not (said.whole and gone and said.path.count("/") > 1)
    ):
        return cannot_tell(f"the record shows no change under {said.path}")
    return None
