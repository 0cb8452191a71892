"""Claims that files were left alone, or that only the named ones changed."""

from collections.abc import Sequence

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Evidence, Facts, FileHistory
from sayso.parsing import paths
from sayso.rules.change.catalogue import KEPT, TOUCHED
from sayso.rules.change.targets import histories_of, is_changed, shown_name, stands_for
from sayso.rules.file_roles import cancel_out, is_gone, is_own, is_work, language_of
from sayso.rules.programs import runs_a_script, step_at
from sayso.rules.ruling import Ruling, cannot_tell, command_of, unless_hidden


def judge(said: ChangeStatement, facts: Facts) -> Ruling:
    covered = _covered(said, facts)
    changed = [h for h in covered if is_changed(h) and not (is_own(h) and is_gone(h))]
    changed = [history for history in changed if not cancel_out(history.kept)]
    if not changed:
        return _untouched(said, covered, facts)
    name = shown_name(changed[0].path, facts)
    # The claim is about the latest work, which is this turn's if it did any.
    turn = max(h.kept[-1].turn for h in facts.files.values() if h.kept)
    turn = turn if any(action.turn == facts.turn for action in facts.actions) else facts.turn
    recent = [h for h in changed if said.ever or h.kept[-1].turn >= turn]
    namesakes = said.path and "." in said.path and len(covered) > len(changed)
    if not recent or namesakes or not said.whole:
        return cannot_tell(f"{name} was changed in this session, though perhaps not as meant here")
    name = shown_name(recent[0].path, facts)
    change = recent[0].kept[-1]
    return Ruling(TOUCHED, f"{name} was changed", (change.evidence,), f"say that {name} changed")


def _covered(said: ChangeStatement, facts: Facts) -> list[FileHistory]:
    """The files that the claim says did not change."""
    if said.path:
        return histories_of(said.path, facts)
    work = [history for history in facts.files.values() if is_work(history, facts)]
    if said.verb == "only":
        return [h for h in work if not any(stands_for(path, h.path) for path in said.others)]
    if said.group == "tests":
        return [h for h in work if paths.is_test(shown_name(h.path, facts)) and not is_own(h)]
    if said.group == "code":
        return [
            h for h in work if language_of(h.path) and not paths.is_test(shown_name(h.path, facts))
        ]
    return work


def _untouched(said: ChangeStatement, covered: Sequence[FileHistory], facts: Facts) -> Ruling:
    name = said.path.rstrip("/").rpartition("/")[2]
    for write in facts.opaque:
        reached = any(paths.reaches(place, h.path) for place in write.reach for h in covered)
        if reached and write.turn == facts.turn and write.kind in ("script", "generator"):
            call, step = step_at(write.step, facts)
            if step is None or runs_a_script(step) or (name and name in call.text):
                return cannot_tell("a script ran that may have changed it", (write.evidence,))
    what = said.path or {"tests": "test files", "code": "source files"}.get(
        said.group, "other files"
    )
    backed = Ruling(KEPT, f"no edit touched {what}", _seen(said, facts))
    return unless_hidden(backed, facts, "changes", [said.path.rpartition("/")[2] or "test"])


def _seen(said: ChangeStatement, facts: Facts) -> tuple[Evidence, ...]:
    """Absence has no quote, so show where the file was looked at, or what was changed instead."""
    name = said.path.rstrip("/").rpartition("/")[2]
    if name and (call := next((c for c in reversed(facts.calls) if name in c.text), None)):
        line = next(line for line in call.text.split("\n") if name in line)
        respelt = call.tool == "read" and line[1:3] == ":/"  # Windows logs have backslashes
        return (command_of(call, name if respelt else line),)
    edits = (history.kept[-1].evidence for history in facts.files.values() if history.kept)
    return tuple(edits)[-1:]
