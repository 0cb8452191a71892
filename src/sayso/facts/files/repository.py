"""What git has kept of each file, and so what a revert takes back.

A version is a count of a file's changes: those beyond it are not in the index, commit or stash.
"""

import posixpath
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from sayso.facts.files import lines
from sayso.facts.files.lines import Lines
from sayso.facts.files.store import Cause, Store, make_change
from sayso.model.facts import Basis
from sayso.model.lazy import regex

_ALL_CONTENT = 8_000_000  # characters
_ANCESTOR = regex(r"(?:HEAD|@)(?:(\^{1,9})|~(\d{0,3}))")


class Version(Struct, frozen=True):
    changes: int
    exists: bool | None
    content: int | None = None  # a key to the shelf


class Commit(Struct):
    spans: dict[str, tuple[Version, Version]]  # each file before and after
    name: str = ""  # its hash, where that was shown


class Stashed(Struct, frozen=True):
    path: str
    version: Version
    undone: tuple[int, ...]  # positions among the file's changes
    changes: int  # their count once it was stashed


class Repository:
    def __init__(self, store: Store) -> None:
        self.dirty: dict[str, None] = {}  # changed since the last commit, in order
        self.commits: list[Commit] = []
        self.stashes: list[list[Stashed]] = []
        self.untracked: set[str] = set()
        self.foreign: set[str] = set()  # they had uncommitted changes that are not the session's
        self._store = store
        self._head: dict[str, Version] = {}
        self._index: dict[str, Version] = {}
        self._shelf: dict[int, str] = {}
        self._shelf_size = self._keys = 0
        self._moved = False

    def now(self, path: str) -> Version:
        history = self._store.get(path)
        return Version(len(history.changes), history.exists, self._shelve(history.current))

    def committed(self, path: str) -> Version:
        if path in self._head:
            return self._head[path]
        history = self._store.get(path)
        first = next((change.action for change in history.changes if change.ok), "modified")
        exists = {"created": False, "moved": False, "written": None}.get(first, True)
        if path in self.untracked:
            exists = False
        elif path in self._store.unproven:
            exists = None
        elif exists and posixpath.basename(path).startswith(".env"):
            exists = None  # most likely ignored
        known = exists and not self._moved and path not in self.foreign
        return Version(0, exists, self._shelve(history.original) if known else None)

    def staged(self, path: str) -> Version:
        return self._index.get(path) or self.committed(path)

    def is_tracked(self, path: str) -> bool | None:
        if path in self._index:
            return None if self._index[path].exists is None else True
        return self.committed(path).exists

    def stage(self, paths: Iterable[str]) -> None:
        self._index.update({path: self.now(path) for path in paths})

    def stage_tracked(self, paths: Iterable[str]) -> None:
        """As `git add -u`. A file that may be new may or may not be staged."""
        for path in paths:
            tracked = self.is_tracked(path)
            if tracked:
                self.stage([path])
            elif tracked is None:
                self._index[path] = Version(len(self._store.get(path).changes), None)

    def unstage(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._index.pop(path, None)

    def commit(self, paths: Iterable[str]) -> Commit:
        """Commit what is staged of `paths`."""
        spans = {}
        for path in [path for path in paths if path in self._index]:
            spans[path] = self.committed(path), self._index[path]
            self._head[path] = self._index.pop(path)
            head = self._head[path]
            if head.exists is not None and head.changes == len(self._store.get(path).changes):
                del self.dirty[path]
        return Commit(spans)

    def uncommit(self) -> None:
        """Take the last commit back, and leave its changes staged."""
        for path, (before, after) in self.commits.pop().spans.items():
            self._head[path] = before
            self._index.setdefault(path, after)
            self.dirty[path] = None

    def commits_since(self, revision: str) -> int | None:
        """How many of the session's commits follow `revision`; None if it is not one of them."""
        if revision in ("HEAD", "@"):
            return 0
        if match := _ANCESTOR.fullmatch(revision):
            count = len(match[1]) if match[1] else int(match[2] or 1)
            return count if count <= len(self.commits) else None
        for count, commit in enumerate(reversed(self.commits)):
            if commit.name and commit.name[:7] == revision[:7]:
                return count
        return None

    def is_own(self, revision: str) -> bool:
        """Whether the session made this commit."""
        back = self.commits_since(revision)
        return back is not None and back < len(self.commits)

    def moved(self) -> None:
        """Another commit was checked out, so what was kept may not be what git has."""
        self._moved = True
        self._shelf.clear()
        self._shelf_size = 0

    def restore(
        self, path: str, version: Version, cause: Cause, until: Version | None = None
    ) -> tuple[int, ...]:
        """Put a version back, and return the positions of the changes that this undoes."""
        old = self._store.get(path)
        end = len(old.changes) if until is None else until.changes
        undone = tuple(
            at
            for at in range(version.changes, end)
            if old.changes[at].ok and not old.changes[at].undone
        )
        content, exists = self._content(version), version.exists
        if end != len(old.changes):
            content, exists = None, old.exists  # later changes stay
        before = "" if old.exists is False else old.current
        after = "" if exists is False else content
        changed, exact = Lines(), before is not None and after is not None
        if before is not None and after is not None:
            changed = lines.difference(before, after)
        basis: Basis = "replayed" if exact else "fragment"
        change = make_change(
            path, replace(cause, spoken=()), "reverted", changed, basis, exact=exact
        )
        self._mark(path, undone, undone=True)
        state = replace(self._store.get(path), current=content, seen="", exists=exists)
        self._store.record(change, old.current, state)
        return undone

    def bring_back(self, stashed: Stashed, step: int, *, clean: bool) -> None:
        path = stashed.path
        untouched = len(self._store.get(path).changes) == stashed.changes
        if stashed.changes > stashed.version.changes:
            self._mark(path, stashed.undone, undone=False)
            self._mark(path, [stashed.changes - 1], undone=True)  # the stash's own revert
        content = self._content(stashed.version) if clean and untouched else None
        exists = stashed.version.exists if untouched else None
        self._store.put(replace(self._store.get(path), current=content, seen="", exists=exists))
        self._store.changed(path, step)

    def _mark(self, path: str, positions: Iterable[int], *, undone: bool) -> None:
        history = self._store.get(path)
        changes = list(history.changes)
        for at in positions:
            changes[at] = replace(changes[at], undone=undone)
        self._store.put(replace(history, changes=tuple(changes)))

    def _content(self, version: Version) -> str | None:
        return None if version.content is None else self._shelf.get(version.content)

    def _shelve(self, content: str | None) -> int | None:
        if content is None:
            return None
        self._keys += 1
        self._shelf[self._keys] = content
        self._shelf_size += len(content) + 100
        while self._shelf_size > _ALL_CONTENT:
            self._shelf_size -= len(self._shelf.pop(next(iter(self._shelf)))) + 100
        return self._keys
