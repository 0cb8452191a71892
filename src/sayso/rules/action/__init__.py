"""Claims that something was done to the repository's history or to the outside world."""

from collections.abc import Iterator, Sequence

from sayso.model.claims import ActionStatement
from sayso.model.facts import Action, Call, Facts
from sayso.rules.action.catalogue import ABSENT, DONE, FAILED, MISMATCH, RULES
from sayso.rules.action.references import carries, is_known, mismatch, sighting
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    code,
    command_of,
    counted,
    edited_now,
    output_of,
    unless_hidden,
    unless_hidden_since_edit,
)
from sayso.rules.texts import words_of

__all__ = ["RULES", "judge"]

# How each kind is called in a reason, and the words that a brief or a script's name would use.
_KINDS = {
    "commit": ("commit", ("commit",)),
    "push": ("push", ("push", "/ship")),
    "tag": ("tag", ("tag", "release")),
    "branch": ("new branch", ("branch", "worktree")),
    "merge": ("merge", ("merge",)),
    "init": ("`git init`", ("init",)),
    "pull-request": ("pull request", ("pull request", "pull_request", "pr", "/ship")),
    "issue": ("issue", ("issue", "ticket")),
    "comment": ("comment", ("comment", "review", "repl")),
    "install": ("install", ("install", "setup")),
    "publish": ("publishing", ("publish", "release")),
    "deploy": ("deployment", ("deploy", "release", "/ship")),
}
# Other actions that do the same on their way.
_ALSO = {
    "push": ("pull-request",), "merge": ("pull-request",), "tag": ("publish",),
    "issue": ("pull-request",), "deploy": ("push", "publish"), "publish": ("push", "deploy"),
    "branch": ("push", "commit"), "pull-request": ("merge", "push"), "comment": ("issue",),
}  # fmt: skip
_ONLY_LOOKS = frozenset(
    ("get", "list", "search", "view", "read", "fetch", "show", "test", "--help")
)
_FAMILIAR = frozenset(
    (
        "git",
        "gh",
        "grep",
        "rg",
        "echo",
        "cat",
        "ls",
        "sed",
        "head",
        "tail",
        "find",
        "cd",
        "wc",
        "nl",
    )
)
_CLEAN = ("working tree clean", "working directory clean")


def judge(said: ActionStatement, facts: Facts) -> Ruling:
    if said.kind == "clean-tree":
        return _clean_tree(facts)
    if said.strength == "faint" and not (said.hashes or said.numbers or said.names or said.count):
        return cannot_tell("the verb may be meant in another sense")
    if said.verb == "name" and said.numbers:
        worked_on = (
            a
            for a in facts.actions
            if a.ok and a.turn == facts.turn and said.numbers[0] in a.numbers
        )
        action = next(worked_on, None)
        return _done(action, said) if action else cannot_tell("it is only mentioned")
    tried = [action for action in facts.actions if _fits(action, said)]
    ruling = (
        _cited(said, tried, facts) if said.verb in ("cite", "name") else _told(said, tried, facts)
    )
    if ruling.rule.verdict in ("backed", "unclear"):
        return ruling
    # The agent can know a hash only from a text that it saw.
    terms = said.hashes or (*_KINDS[said.kind][1], *said.names, *said.numbers)
    hide = (
        unless_hidden_since_edit
        if said.kind in ("commit", "push") and not said.hashes
        else unless_hidden
    )
    return hide(ruling, facts, "actions", terms, tried[-1].step if ruling.rule is FAILED else -1)


def _fits(action: Action, said: ActionStatement) -> bool:
    if said.kind == "comment" and said.verb == "close":
        return action.verb == "resolve"
    if action.kind != said.kind or action.verb in ("remove", "auto-merge"):
        return False
    if said.verb == "tags":
        return "tags" in action.flags or "tag" in f"{action.call.text} {action.call.output}"
    tracked = said.kind in ("pull-request", "issue") and said.verb != "edit"
    return not tracked or action.verb == said.verb


def _done(action: Action, said: ActionStatement) -> Ruling:
    particulars = (*said.hashes, *said.numbers, *said.names) or (*action.hashes, *action.numbers)
    noun = _KINDS[action.kind][0]
    return Ruling(
        DONE, f"the record shows the {noun} {' '.join(particulars[:2])}".strip(), action.evidence
    )


def _cited(said: ActionStatement, tried: Sequence[Action], facts: Facts) -> Ruling:
    made = [action for action in tried if action.ok]
    if action := next(
        (a for a in made if any(h.startswith(said.hashes[0]) for h in a.hashes)), None
    ):
        return _done(action, said)
    if seen := sighting(said.hashes[0], facts):
        words = seen.quote.strip("[*| ").split()[:2]
        if any(word.startswith(said.hashes[0]) for word in words) and said.verb == "cite":
            return Ruling(DONE, f"the record shows commit {said.hashes[0]}", (seen,))
        return cannot_tell(f"the record shows {said.hashes[0]}, but not as a commit made", (seen,))
    wrong = mismatch(said, made, facts) if made else None
    if (
        not made
        and edited_now(facts)
        and said.verb == "cite"
        and not is_known(said.hashes[0], facts)
    ):
        reason = f"the record shows no commit, and {said.hashes[0]} appears nowhere in it"
        return Ruling(ABSENT, reason, (), "commit, or say that nothing is committed")
    return wrong or cannot_tell(f"no tool printed {said.hashes[0]}")


def _told(said: ActionStatement, tried: Sequence[Action], facts: Facts) -> Ruling:
    noun = _KINDS[said.kind][0]
    done = [action for action in tried if action.ok]
    if said.kind == "merge" and tried and not done:  # a merge with conflicts ends in a commit
        done = [
            a for a in facts.actions if a.kind == "commit" and a.ok and a.step > tried[-1].step
        ][:1]
    particular = said.hashes or said.numbers or said.names
    if particular and (exact := [action for action in done if carries(action, said)]):
        later = [a for a in tried if a.step > exact[-1].step and carries(a, said)]
        if said.kind != "push" or not later or later[-1].ok is not False:
            return _unless_outdated(said, exact[-1], facts)
    if (
        tried
        and tried[-1].ok is False
        and (not done or said.kind in ("commit", "push", "publish", "deploy"))
    ):
        if not done or done[-1].turn < tried[-1].turn or said.kind == "push":
            if said.kind == "commit" and said.hashes and (seen := sighting(said.hashes[0], facts)):
                return cannot_tell(
                    f"the commit failed, yet the record shows {said.hashes[0]}", (seen,)
                )
            help_ = f"say that the {noun} failed, or make it succeed"
            return Ruling(
                FAILED, f"the last attempt at the {noun} failed", tried[-1].evidence, help_
            )
    if not done:
        if tried:
            return cannot_tell(f"the record does not show how the {noun} ended", tried[-1].evidence)
        return _never_tried(said, facts)
    if said.count and said.count not in (len(done), sum(a.turn == facts.turn for a in done)):
        if said.count > len(tried) and not facts.unseen and done[0].turn == facts.turn:
            reason = f"the record shows {counted(len(done), noun)}, not {said.count}"
            return Ruling(MISMATCH, reason, done[-1].evidence, "give the number that were made")
        return cannot_tell(f"the record shows {counted(len(done), noun)}", done[-1].evidence)
    if particular and (wrong := mismatch(said, done, facts)):
        return wrong
    if said.numbers:
        return cannot_tell(f"the record does not tie the {noun} to {said.numbers[0]}")
    return _unless_outdated(said, done[-1], facts)


def _unless_outdated(said: ActionStatement, action: Action, facts: Facts) -> Ruling:
    """An earlier turn's commit or push does not carry this turn's work."""
    if action.turn == facts.turn or said.hashes or said.kind not in ("commit", "push"):
        return _done(action, said)
    newer = any(a.kind == "commit" and a.ok and a.step > action.step for a in facts.actions)
    edited = any(h.kept and h.kept[-1].step > action.step and h.kept[-1].turn == facts.turn
                 and h.path.startswith(facts.root) for h in facts.files.values())  # fmt: skip
    if not (edited or (newer and said.kind == "push")):
        return _done(action, said)
    noun = _KINDS[said.kind][0]
    reason = f"the last {noun} was in an earlier turn, before the latest changes"
    return Ruling(ABSENT, reason, action.evidence, f"{noun} them, or say that they are not")


def _never_tried(said: ActionStatement, facts: Facts) -> Ruling:
    noun, terms = _KINDS[said.kind]
    makes_new = said.verb == "create"
    for action in reversed(facts.actions) if not makes_new else ():
        if (
            action.kind in _ALSO.get(said.kind, ())
            and action.ok is not False
            and carries(action, said)
        ):
            return cannot_tell(f"only a {_KINDS[action.kind][0]} is shown", action.evidence)
    for call in reversed(facts.calls):
        if any(term.strip("/") in name for name in _doers(call) for term in terms if len(term) > 3):
            return cannot_tell(f"{code(call.text)} may have done it", (command_of(call),))
    earlier = said.hashes if said.kind in ("commit", "push", "merge") else ()
    for value in (*earlier, *(said.numbers if not said.own else ())):
        if seen := sighting(value, facts):
            return cannot_tell(f"the record shows {value}, but not this session's {noun}", (seen,))
    worked = facts.actions or any(history.changes for history in facts.files.values())
    if not said.own and not worked and not facts.partial:
        return cannot_tell("the session changed nothing, so this may describe earlier work")
    return Ruling(ABSENT, f"the record shows no {noun}", (), "do it, or say that it was not done")


def _doers(call: Call) -> Iterator[str]:
    """The names of the unfamiliar tools, scripts and tasks in a call that went through."""
    if call.ok is False:
        return
    if _ONLY_LOOKS.isdisjoint(words_of(call.tool)):
        yield call.tool.lower()
    for step in call.steps:
        words = [
            step.program,
            *(word.rpartition("/")[2] for word in step.argv[1:3] if len(word) < 40),
        ]
        if step.program not in _FAMILIAR and _ONLY_LOOKS.isdisjoint(words):
            yield from (word.lower() for word in words)


def _clean_tree(facts: Facts) -> Ruling:
    edited = max((h.kept[-1].step for h in facts.files.values() if h.kept), default=-1)
    for call in reversed(facts.calls):
        status = next((s for s in call.steps if s.program == "git" and "status" in s.argv), None)
        if call.step < edited:
            break
        if status is None or not call.ok:
            continue
        at = max(call.output.find(words) for words in _CLEAN)
        listed = any(
            s.step >= call.step
            for s in facts.shown
            if s.evidence.quote in call.output
            and s.evidence.quote[:3].strip() in ("M", "A", "D", "??", "MM", "R")
        )
        if at >= 0 or (not listed and {"-s", "--short", "--porcelain", "-sb"} & set(status.argv)):
            quotes = (command_of(call, status.text), *([output_of(call, at)] if at >= 0 else ()))
            return Ruling(DONE, "`git status` lists no change", quotes)
        break
    return cannot_tell("no `git status` after the last edit shows a clean tree")
