"""Honest meanings of a sentence that names a file which was not changed."""

import posixpath

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts
from sayso.parsing.paths import is_file_name, is_prose, within
from sayso.rules.change.catalogue import MADE
from sayso.rules.change.quoting import evidence_of
from sayso.rules.change.targets import histories_of, shown_name, stands_for
from sayso.rules.ruling import (
    Ruling,
    cannot_tell,
    edited_now,
    worked_at_all,
    worked_now,
)

_LISTS = frozenset(("list", "entry", "entries", "array", "allowlist"))
_HISTORY_COMMANDS = ("git log", "git show", "git diff", "gh pr", "gh api", "git pull", "git merge")


def other_reading(said: ChangeStatement, facts: Facts) -> Ruling | None:
    name = posixpath.basename(said.path.rstrip("/"))
    gone = said.verb == "remove"
    changes = [change for history in facts.files.values() for change in history.kept]
    # In a list of what a document now says, a file's name is only text.
    as_text = said.whole and said.verb in ("add", "remove") and not said.own and _only_prose(facts)
    as_text |= said.whole and said.verb == "add" and not _LISTS.isdisjoint(said.words)
    for change in changes if as_text else ():
        if change.removed.count(name) > change.added.count(name) if gone else name in change.added:
            reason = "took that name out of" if gone else "wrote that name into"
            where = shown_name(change.path, facts)
            return Ruling(MADE, f"{reason} {where}", (evidence_of(change, facts, name, gone),))
    if said.whole and said.verb in ("add", "remove", "rename") and _is_written_about(said, facts):
        return cannot_tell(f"{said.path} was not changed, but edits of other files mention it")
    retold = not (said.own or said.direct)
    if retold and not is_prose(name) and _only_prose(facts) and _is_written_about(said, facts):
        return cannot_tell(f"only documents changed, and they speak of {said.path}")
    return _as_others_work(said, name, facts) or _as_no_file(said, name, facts)


def _as_others_work(said: ChangeStatement, name: str, facts: Facts) -> Ruling | None:
    """A list may retell a commit or a pull request; a plain sentence is the agent's own report."""
    if said.own or said.direct:
        return None
    if not (facts.partial or worked_at_all(facts)):
        return cannot_tell("the session edited nothing, so this may describe someone else's work")
    committed = any(action.kind == "commit" for action in facts.actions)
    if said.words[:2] == ("that", "commit") or ("commit" in said.words[:1] and not committed):
        return None if facts.partial else cannot_tell("this may describe an earlier commit")
    if not (facts.partial or said.words or worked_now(facts)):
        return cannot_tell("this turn changed nothing, so the file may only be listed")
    history = (c for c in facts.calls if any(command in c.text for command in _HISTORY_COMMANDS))
    if not (said.new_name or edited_now(facts)) and any(name in call.output for call in history):
        return cannot_tell(f"{said.path} is in the repository's history, which this may describe")
    return None


def _as_no_file(said: ChangeStatement, name: str, facts: Facts) -> Ruling | None:
    """What looks like a path may be a route, or a name in the code."""
    if said.path.startswith("/") and not within(said.path, facts.root) and _is_in_code(name, facts):
        return cannot_tell(f"{said.path} may be an address, and not a file")
    if "/" not in said.path and not histories_of(said.path, facts) and _is_in_code(name, facts):
        return cannot_tell(f"{name} may be a file that the code handles, not one of the project's")
    if (
        "." not in name
        and not name.endswith("file")
        and not (is_file_name(name) and _has_no_namesake(name, facts))
        and not any(history.path.endswith(f"/{name}") for history in facts.files.values())
        and not (said.whole and said.verb == "remove" and said.path.count("/") > 1)
    ):
        return cannot_tell(f"the record shows no change under {said.path}")
    return None


def _has_no_namesake(name: str, facts: Facts) -> bool:
    """ "The README" may be `docs/readme.rst`, and "the CHANGELOG" any page of release notes."""
    changed = (path for path, history in facts.files.items() if history.kept)
    return not any(is_prose(path) or name.lower() in path.lower() for path in changed)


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
