"""An action that is said to be done, against the attempts at it."""

from collections.abc import Sequence

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action, Facts
from sayso.model.plural import count
from sayso.parsing.paths import within
from sayso.rules.action import untried
from sayso.rules.action.catalogue import ABSENT, DONE, FAILED, MISMATCH
from sayso.rules.action.kinds import KINDS, done_by
from sayso.rules.action.references import carries, mismatch, sighting
from sayso.rules.ruling import Ruling, cannot_tell, edited_now


def judge(said: ActionStatement, tried: Sequence[Action], facts: Facts) -> Ruling:
    if not tried:
        return untried.judge(said, facts)
    noun, last = KINDS[said.kind].noun, tried[-1]
    done = [action for action in tried if action.ok]
    if said.kind == "merge" and not done:  # a merge with conflicts ends in a commit
        done = [a for a in facts.actions if a.kind == "commit" and a.ok and a.step > last.step][:1]
    particular = said.hashes or said.numbers or said.names
    exact = next((a for a in reversed(done) if carries(a, said)), None) if particular else None
    rejected = said.kind == "push" and last.ok is False and carries(last, said)
    if exact and not rejected:
        return _unless_outdated(said, exact, facts)
    if last.ok is False and _undoes(last, done):
        return _failed(said, last, facts)
    if not done:
        return cannot_tell(f"the record does not show how the {noun} ended", last.evidence)
    if said.kind == "push" and (rewritten := _rewritten(said, done[-1], facts)):
        return rewritten
    if ruling := _miscounted(said, tried, done, facts) or mismatch(said, done, facts):
        return ruling
    if said.numbers:
        return cannot_tell(f"the record does not tie the {noun} to {said.numbers[0]}")
    return _unless_outdated(said, done[-1], facts)


def refused(tried: Sequence[Action]) -> Ruling:
    """An admission that a push was rejected."""
    if attempt := next((action for action in reversed(tried) if action.ok is False), None):
        return Ruling(DONE, "the record shows the push that failed", attempt.evidence)
    return cannot_tell("the record shows no push that failed")


def _rewritten(said: ActionStatement, push: Action, facts: Facts) -> Ruling | None:
    """A commit that was rebased before the push may have gone up under another hash."""
    if len(said.hashes) != 1 or not push.hashes:
        return None
    made = (a for a in facts.actions if a.kind == "commit" and a.ok and a.step < push.step)
    commit = next((a for a in made if said.hashes[0] in a.hashes), None)
    if commit is None:
        return None
    between = (call for call in facts.calls if commit.step < call.step <= push.step)
    if not any("Successfully rebased" in call.output for call in between):
        return None
    reason = f"a rebase followed {said.hashes[0]}, and the last push shows {push.hashes[-1]}"
    return cannot_tell(reason, push.evidence)


def _undoes(failure: Action, done: Sequence[Action]) -> bool:
    """Whether the failed attempt is the one meant, and not some extra after a success."""
    if not done or failure.kind == "push":
        return True
    return failure.kind in ("commit", "publish", "deploy") and done[-1].turn < failure.turn


def _failed(said: ActionStatement, attempt: Action, facts: Facts) -> Ruling:
    noun = KINDS[said.kind].noun
    if said.kind == "commit" and said.hashes and (seen := sighting(said.hashes[0], facts)):
        return cannot_tell(f"the commit failed, yet the record shows {said.hashes[0]}", (seen,))
    help_ = f"say that the {noun} failed, or make it succeed"
    return Ruling(FAILED, f"the last attempt at the {noun} failed", attempt.evidence, help_)


def _miscounted(
    said: ActionStatement, tried: Sequence[Action], done: Sequence[Action], facts: Facts
) -> Ruling | None:
    if not said.count or said.count in (len(done), sum(a.turn == facts.turn for a in done)):
        return None
    shows = f"the record shows {count(len(done), KINDS[said.kind].noun)}"
    if said.count > len(tried) and not facts.unseen and done[0].turn == facts.turn:
        help_ = "give the number that were made"
        return Ruling(MISMATCH, f"{shows}, not {said.count}", done[-1].evidence, help_)
    return cannot_tell(shows, done[-1].evidence)


def _unless_outdated(said: ActionStatement, action: Action, facts: Facts) -> Ruling:
    """An earlier turn's commit or push does not carry this turn's work."""
    committed = any(other.kind == "commit" and other.ok is not False for other in facts.actions)
    if action.verb == "up-to-date" and not committed and edited_now(facts):
        return cannot_tell(
            "the push had nothing to send, and the record shows no commit", action.evidence
        )
    if said.verb == "edit" and action.turn < facts.turn:
        return cannot_tell("only an earlier turn shows such a change", action.evidence)
    if action.turn == facts.turn or said.hashes or said.kind not in ("commit", "push"):
        return done_by(action, said)
    lasts = [h.kept[-1] for h in facts.files.values() if h.kept and within(h.path, facts.root)]
    edited = any(change.step > action.step and change.turn == facts.turn for change in lasts)
    newer = any(a.kind == "commit" and a.ok and a.step > action.step for a in facts.actions)
    if not (edited or (newer and said.kind == "push")):
        return done_by(action, said)
    reason = f"the last {said.kind} was in an earlier turn, before the latest changes"
    return Ruling(ABSENT, reason, action.evidence, f"{said.kind} them, or say that they are not")
