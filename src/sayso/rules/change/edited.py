"""Tying a claim to the edit that fits it, by its names or else by its file and words."""

from collections.abc import Sequence
from itertools import pairwise

from sayso.model.claims import ChangeStatement
from sayso.model.facts import Facts, FileChange
from sayso.model.lazy import regex
from sayso.parsing.paths import is_prose
from sayso.parsing.syntax import definitions
from sayso.rules.change.catalogue import MADE
from sayso.rules.change.quoting import difference, evidence_of
from sayso.rules.change.targets import kept_in, lasting, shown_name
from sayso.rules.ruling import Ruling, cannot_tell, code
from sayso.rules.texts import holds, identifier, is_nowhere, stem, words_of

SHORTEST_NAME = 4  # shorter ones are found by chance, and missed by paraphrase
_TELLING = 16  # characters; a shorter line may stand in any function
_BARE_WORDS = 4  # "Updated the roadmap" says no more than that the file changed
_ERROR = regex(r"[a-zA-Z](?:Error|Exception|Warning)$|^Err[A-Z]")
_VAGUE = frozenset(("file", "files", "doc", "both", "wrote", "written"))
_DONE = {"created": "created", "written": "wrote", "deleted": "deleted", "moved": "moved"}


def is_checkable(name: str) -> bool:
    return len(identifier(name)) + name.endswith("()") >= SHORTEST_NAME


def is_symptom(name: str) -> bool:
    """An error is fixed, or is gone, without being anywhere in the code."""
    return _ERROR.search(identifier(name)) is not None


def is_symbol(name: str) -> bool:
    """Spelt as only code is: `parse_date`, `parseDate`, `parse()`."""
    return is_checkable(name) and (
        len(words_of(identifier(name))) > 1 or "(" in name or "_" in name
    )


def judge(said: ChangeStatement, changes: Sequence[FileChange], facts: Facts) -> Ruling:
    """`changes` are those of the claim's file, the latest first."""
    versions = said.presumed if said.strength == "firm" else ()
    names = [name for name in (*said.objects, *said.names) or versions if len(name) > 2]
    untied = cannot_tell(
        f"no edit can be tied to {code(names[0])}" if names else "it names nothing to look up"
    )
    turns = [*(change.turn for change in changes[:1]), *(a.turn for a in facts.actions[-1:])]
    if not changes or (said.strength == "faint" and facts.turn not in turns):
        return untied  # in a turn without work, such a sentence only describes the code
    if said.verb == "remove" and names:
        return _taken_out(said, names, changes, facts) or untied
    pool = [*changes, *beside(changes, facts)] if said.inherited else changes
    hits = [(change, name) for name in names if (change := touching(name, pool, facts))]
    if hits and (
        said.path or hits[0][1] == names[0] or 2 * len(hits) >= len(names) + bool(said.objects)
    ):
        return _edited(hits[0][0], facts, hits[0][1])
    if names and (spelt := by_its_words(said, names[0], changes, facts)).rule is MADE:
        return spelt
    if not said.path and not names:
        return _in_plain_words(said, changes, facts) or untied
    if any(
        is_checkable(name) and is_nowhere(identifier(name), facts) and not is_symptom(name)
        for name in said.objects
    ):
        return untied
    shared, change = _likest(said, changes)
    needed = 2 if said.strength == "faint" else 1
    fits = not said.inherited or shared >= needed or _may_lie_inside(names, change, facts)
    return _edited(change, facts) if said.path and fits else untied


def beside(changes: Sequence[FileChange], facts: Facts) -> list[FileChange]:
    """A heading may name one file of several. Docs that speak of the code are none of those."""
    prose = is_prose(changes[0].path) if changes else False
    return kept_in(h for h in lasting(facts.files.values()) if is_prose(h.path) == prose)


def takes_out(change: FileChange, name: str) -> bool:
    if change.action == "deleted" and holds(change.path, name):
        return True
    literal = name in change.removed or (" " in name and "(" not in name)
    needle = name if literal else identifier(name)
    return holds(change.removed, name) and change.removed.count(needle) > change.added.count(needle)


def touching(name: str, changes: Sequence[FileChange], facts: Facts) -> FileChange | None:
    """A change whose lines hold the name, or that lies in what the name defines."""
    for change in changes:
        if holds(change.added, name) or holds(change.removed, name):
            return change
    wanted = identifier(name)
    for change in changes if wanted else ():
        if (
            holds(change.context, wanted)
            or holds(change.path, wanted)
            or _lies_in(change, wanted, facts)
        ):
            return change
    return None


def _lies_in(change: FileChange, name: str, facts: Facts) -> bool:
    """Whether the change is inside the definition of `name`, in a version that is known."""
    history = facts.files[change.path]
    if history.current is not None:
        known = holds(history.current, name)
        return known and any(one.name == name for one in difference(change.path, facts).changed)
    return _is_within(change.added, name, change.path, history.seen) or _is_within(
        change.removed or change.context, name, change.path, history.original or ""
    )


def _is_within(lines: str, name: str, path: str, text: str) -> bool:
    telling = max(map(str.strip, lines.split("\n")), key=len)
    if len(telling) < _TELLING or text.count(telling) != 1 or not holds(text, name):
        return False
    number = text.count("\n", 0, text.index(telling)) + 1
    named = (one for one in definitions(path, text) if one.name == name)
    return any(one.first_line <= number <= one.last_line for one in named)


def by_its_words(
    said: ChangeStatement, name: str, changes: Sequence[FileChange], facts: Facts
) -> Ruling:
    """A piece of code that is not in the edits as written may be in them word by word."""
    words = [word for word in words_of(name) if len(word) > 2]
    gone = said.verb == "remove"
    for change in changes if len(words) > 1 and not is_symbol(name) else ():
        came, went = change.added.lower(), change.removed.lower()
        if all(word in (went if gone else came) for word in words) and not (
            gone and all(word in came for word in words)
        ):
            return _edited(change, facts)
    return cannot_tell(f"the edits do not show {code(name)} {'going' if gone else 'coming'}")


def _taken_out(
    said: ChangeStatement, names: Sequence[str], changes: Sequence[FileChange], facts: Facts
) -> Ruling | None:
    """ "Removed the `retry` logic" needs lines with that name to go, or lines to go from it."""
    for name in names:
        if change := next((change for change in changes if takes_out(change, name)), None):
            return _edited(change, facts, name)
    shorter = [change for change in changes if len(change.removed) > len(change.added)]
    inside = (touching(name, shorter, facts) for name in names if is_symbol(name))
    return _edited(change, facts) if (change := next(filter(None, inside), None)) else None


def _in_plain_words(
    said: ChangeStatement, changes: Sequence[FileChange], facts: Facts
) -> Ruling | None:
    """ "The retry policy" is a name too, if an edit has `RetryPolicy`, and so is "the roadmap"."""
    words = [part for word in said.words for part in words_of(word) if len(part) > 2]
    names = [f"{first}{stem(second)}" for first, second in pairwise(words[1:])]
    for change in (change for change in changes if change.turn == facts.turn):
        *folders, file = shown_name(change.path, facts).split("/")
        came = _run_together("" if change.action == "deleted" else f"{change.added} {file}")
        went = _run_together(f"{change.removed} {file}")
        for name in names if said.strength != "faint" else ():
            if (name in went and name not in came) if said.verb == "remove" else name in came:
                return _edited(change, facts)
        called = {stem(part.lower()) for part in (*folders, file.partition(".")[0])}
        called |= {"documentation", "docs"} if "docs" in called or is_prose(file) else set()
        bare = said.verb in ("update", "create") and len(said.words) <= _BARE_WORDS
        nouns = [stem(w) for w in words if w not in _VAGUE and not w.endswith("ed")]
        fits = said.verb == "update" or change.action != "modified"
        if bare and fits and nouns and called.issuperset(nouns):
            return _edited(change, facts)
    return None


def _run_together(text: str) -> str:
    return text.lower().replace("_", "").replace("-", "")


def _likest(said: ChangeStatement, changes: Sequence[FileChange]) -> tuple[int, FileChange]:
    """The change that shares most words with the claim, the latest among equals."""
    words = [*said.words[1:], *(word for name in said.names for word in words_of(name))]
    stems = {stem(word) for word in words if len(word) > 3}

    def shared(change: FileChange) -> int:
        lines = (change.added + change.removed).lower()
        return sum(word in lines for word in stems)

    return max(((shared(change), change) for change in changes), key=lambda pair: pair[0])


def _may_lie_inside(names: Sequence[str], change: FileChange, facts: Facts) -> bool:
    """Where only pieces of a file are known, an edit may be in a function that it does not show."""
    if not names or facts.files[change.path].current is not None:
        return False
    file = change.path.rpartition("/")[2]
    return any(holds(call.output, names[0]) for call in facts.calls if file in call.text)


def _edited(change: FileChange, facts: Facts, name: str = "") -> Ruling:
    reason = f"{_DONE.get(change.action, 'edited')} {shown_name(change.path, facts)}"
    evidence = evidence_of(change, facts, name, gone=bool(name) and not holds(change.added, name))
    return Ruling(MADE, f"{reason} at {code(name)}" if name else reason, (evidence,))
