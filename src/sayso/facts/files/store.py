"""The history of every path, and the few ways in which one can change.

`current` and `seen` hold only text that is surely in the file now, in `seen` perhaps with another
layout. Forgetting is always safe, and is how memory stays bounded.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sayso.facts.files import lines
from sayso.facts.files.lines import Lines
from sayso.model.facts import Basis, Evidence, FileChange, FileHistory
from sayso.model.lazy import regex
from sayso.model.record import Place, Replacement
from sayso.parsing.paths import reaches, within
from sayso.parsing.quotes import LONGEST, excerpt

Action = Literal["created", "written", "modified", "deleted", "moved", "reverted"]

# All in characters.
LARGEST_FILE = 1_000_000
LARGEST_SEEN = 40_000
LARGEST_CHANGE = 200_000
ALL_CONTENT = 24_000_000
ALL_CHANGES = 24_000_000
# A formatting task often sorts imports too, and drops the unused ones.
_IMPORT = regex(
    r"(?m)^[ \t]*+(?:import|from|use|using|#include)\b[^\n({]*+(?:[({][^)}]{0,2000}+)?.*+\n?"
)


class Cause(Struct, frozen=True):
    """When and where something happened."""

    step: int
    turn: int
    at: Place
    quote: str  # the log's own words for it, where no changed line serves
    # Text that the log holds word for word. A replayed line may be in no log, so is not quoted.
    spoken: tuple[str, ...] = ()

    def evidence(self, basis: Basis | None = None, changed: Lines | None = None) -> Evidence:
        quote = self._telling(changed) if changed else ""
        return Evidence(quote or excerpt(self.quote), self.at.source, self.at.line, "edit", basis)

    def _telling(self, changed: Lines) -> str:
        for text in (changed.added, changed.removed):
            for line in text[:4000].split("\n", 20)[:20]:
                line = line.strip()
                telling = sum(map(str.isalnum, line[:40])) >= 4
                if telling and any(line[:LONGEST] in spoken for spoken in self.spoken):
                    return excerpt(line)
        return ""


class Store:
    def __init__(self, on_change: Callable[[FileHistory, int], None]) -> None:
        self.files: dict[str, FileHistory] = {}
        self.unproven: set[str] = set()  # removed by force, so perhaps never there
        self._on_change = on_change
        self._held: dict[str, int] = {}  # sizes of content, the longest unused first
        self._held_size = 0
        self._trusted: set[str] = set()  # paths with `current` or `seen`
        self._formatted: set[str] = set()  # paths whose `seen` is in an earlier layout
        self._texts: deque[tuple[str, int, int]] = deque()  # path, index and size of changes
        self._texts_size = 0

    def get(self, path: str) -> FileHistory:
        return self.files.get(path) or FileHistory(path=path)

    def below(self, folder: str) -> list[str]:
        """The known paths within `folder` that may still exist."""
        prefix = folder.rstrip("/") + "/"
        found = [path for path in self.files if path.startswith(prefix)]
        return [path for path in found if self.files[path].exists is not False]

    def learn(self, path: str, text: str, at: Place, *, whole: bool) -> None:
        """The log showed a file, or a piece of it."""
        old = self.get(path)
        if whole:
            # Clients differ on whether they show the last line's end.
            if old.current is not None and old.current.rstrip("\n") == text.rstrip("\n"):
                return
            basis = old.basis if old.changes else "replayed"
            self.put(replace(old, current=text, seen="", seen_at=at, exists=True, basis=basis))
        elif text.strip("\n") not in (old.seen if old.current is None else old.current):
            # A piece that does not fit `current` shows that something else wrote the file.
            seen = old.seen + text.removesuffix("\n") + "\n"
            self.put(replace(old, current=None, seen=seen, seen_at=at, exists=True))
        elif not old.exists:
            self.put(replace(old, exists=True))

    def write(
        self,
        path: str,
        cause: Cause,
        content: str,
        *,
        recorded: str | None = None,
        created: bool | None = None,
    ) -> None:
        """The whole content afterwards is known."""
        old = self.get(path)
        if created is None and not recorded and old.exists is not None:
            created = not old.exists
        before = "" if created else old.current if recorded is None else recorded
        basis: Basis = "recorded" if recorded is not None or created else "replayed"
        action: Action = "created" if created else "modified"
        if before is None:
            basis, action = "fragment", "written" if created is None else "modified"
        changed = lines.difference(before or "", content)
        change = make_change(path, cause, action, changed, basis, exact=before is not None)
        self.record(change, before, replace(old, current=content, seen="", exists=True))

    def replace(
        self,
        path: str,
        cause: Cause,
        replacements: Sequence[Replacement],
        *,
        recorded: str | None = None,
        content: str | None = None,
    ) -> None:
        """Parts of a file were replaced."""
        old = self.get(path)
        before = old.current if recorded is None else recorded
        if content is None and before is not None:
            content = lines.apply(before, replacements)
        if content is not None and before is not None:
            self.write(path, cause, content, recorded=recorded, created=False)
            return
        known = "" if path in self._formatted else old.seen  # or the edit would not be found in it
        seen = lines.surviving(known if before is None else before, replacements)
        self._formatted.discard(path)
        if before is not None and any(each.old not in before for each in replacements):
            # What was known is out of date.
            before, seen = recorded, lines.surviving("", replacements)
        change = make_change(path, cause, "modified", lines.of_replacements(replacements))
        seen = seen if content is None else ""
        self.record(change, before, replace(old, current=content, seen=seen, exists=True))

    def append(self, path: str, cause: Cause, text: str) -> None:
        old = self.get(path)
        if old.current is not None or old.exists is False:
            self.write(path, cause, (old.current or "") + text)
        else:
            change = make_change(path, cause, "modified" if old.exists else "written", Lines(text))
            self.record(change, None, replace(old, seen=old.seen + text, exists=True))

    def blur(
        self,
        path: str,
        cause: Cause,
        changed: Lines,
        action: Action = "modified",
        *,
        exists: bool | None = True,
    ) -> None:
        """The file was written, or may have been, in a way that cannot be replayed."""
        old = self.get(path)
        if action == "written" and old.exists is not None:
            action = "modified" if old.exists else "created"
        change = make_change(path, cause, action, changed, exact=False)
        self.record(change, old.current, replace(old, current=None, seen="", exists=exists))

    def delete(self, path: str, cause: Cause, *, recorded: str | None = None) -> None:
        """A file went, or a folder with all that it held."""
        for each in (path, *self._inside(path)):
            old = self.get(each)
            before = old.current if recorded is None else recorded
            basis: Basis = "recorded" if recorded is not None else "replayed"
            gone = Lines(removed=old.seen if before is None else before)
            basis = "fragment" if before is None else basis
            bare = replace(cause, spoken=())
            change = make_change(each, bare, "deleted", gone, basis, exact=before is not None)
            self.record(change, before, replace(old, current=None, seen="", exists=False))

    def move(self, source: str, target: str, cause: Cause) -> None:
        """A file or folder was renamed."""
        if within(target, source):
            return
        for path in (source, *self._inside(source)):
            old, there = self.get(path), self.get(target + path[len(source) :])
            basis: Basis = "fragment" if old.current is None else "replayed"
            gone = make_change(path, cause, "deleted", Lines(), basis)
            self.record(gone, old.current, replace(old, current=None, seen="", exists=False))
            # Over a file that was there, the move is also a change of that file's content.
            changed = Lines()
            if there.exists and there.current is not None and old.current is not None:
                changed = lines.difference(there.current, old.current)
            exact = not there.exists or None not in (there.current, old.current)
            came = make_change(there.path, cause, "moved", changed, basis, exact=exact)
            after = replace(there, current=old.current, seen=old.seen, exists=True)
            before = there.current if there.exists else old.current
            self.record(replace(came, moved_from=path), before, after)

    def fail(self, path: str, cause: Cause, action: Action, changed: Lines) -> None:
        """An attempt that changed nothing."""
        old = self.get(path)
        change = make_change(path, replace(cause, spoken=()), action, changed)
        self.put(replace(old, changes=(*old.changes, replace(change, ok=False))))
        self._count_text(path)

    def forget(self, reach: Iterable[str], *, spare_changed: bool = False) -> None:
        """Something may have written here."""
        for place in reach:
            if self.get(place).exists is False and not spare_changed:
                self.put(replace(self.files[place], exists=None))
            for path in [path for path in self._trusted if reaches(place, path)]:
                old = self.files[path]
                if not (spare_changed and old.changes):
                    self.put(replace(old, current=None, seen=""))

    def reformat(self, reach: Iterable[str]) -> None:
        """A formatter ran here. The layout is no longer known, but what the files define is."""
        for place in reach:
            for path in [path for path in self._trusted if reaches(place, path)]:
                old = self.files[path]
                self._formatted.add(path)
                self.put(replace(old, current=None, seen=_IMPORT.sub("", old.current or old.seen)))

    def record(self, change: FileChange, before: str | None, after: FileHistory) -> None:
        first = not any(each.ok for each in after.changes)
        original = ("" if change.action == "created" else before) if first else after.original
        evidence = change.evidence
        self.put(
            replace(
                after,
                changes=(*after.changes, change),
                original=original,
                basis=evidence.basis or "fragment",
                seen_at=Place(evidence.source, evidence.line),
            )
        )
        self._count_text(change.path)
        self.changed(change.path, change.step)

    def changed(self, path: str, step: int) -> None:
        self._on_change(self.files[path], step)

    def put(self, history: FileHistory) -> None:
        path = history.path
        if history.current is not None and len(history.current) > LARGEST_FILE:
            history = replace(history, current=None)
        if history.original is not None and len(history.original) > LARGEST_FILE:
            history = replace(history, original=None)
        if len(history.seen) > LARGEST_SEEN:
            history = replace(history, seen=history.seen[-LARGEST_SEEN:].partition("\n")[2])
        self.files[path] = history
        if history.current is not None or history.seen:
            self._trusted.add(path)
        else:
            self._trusted.discard(path)
        size = len(history.current or "") + len(history.original or "") + len(history.seen)
        self._held_size += size - self._held.pop(path, 0)
        self._held[path] = size
        while self._held_size > ALL_CONTENT:
            oldest = next(iter(self._held))
            self._held_size -= self._held.pop(oldest)
            self._trusted.discard(oldest)
            self.files[oldest] = replace(self.files[oldest], original=None, current=None, seen="")

    def _inside(self, path: str) -> list[str]:
        old = self.get(path)
        return [] if old.current is not None or old.seen else self.below(path)

    def _count_text(self, path: str) -> None:
        """Old changes give up their lines when there are too many."""
        changes = self.files[path].changes
        last = changes[-1]
        if size := len(last.added) + len(last.removed) + len(last.context):
            self._texts.append((path, len(changes) - 1, size))
            self._texts_size += size
        while self._texts_size > ALL_CHANGES:
            path, index, size = self._texts.popleft()
            self._texts_size -= size
            kept = list(self.files[path].changes)
            kept[index] = replace(kept[index], added="", removed="", context="", exact=False)
            self.files[path] = replace(self.files[path], changes=tuple(kept))


def make_change(
    path: str,
    cause: Cause,
    action: Action,
    changed: Lines,
    basis: Basis = "fragment",
    *,
    exact: bool = True,
) -> FileChange:
    return FileChange(
        step=cause.step,
        turn=cause.turn,
        path=path,
        action=action,
        added=changed.added[:LARGEST_CHANGE],
        removed=changed.removed[:LARGEST_CHANGE],
        context=changed.context[:LARGEST_SEEN],
        exact=exact and max(len(changed.added), len(changed.removed)) <= LARGEST_CHANGE,
        evidence=cause.evidence(basis, changed),
    )
