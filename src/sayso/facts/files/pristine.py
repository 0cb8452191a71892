"""When the work tree held none of the session's changes to code."""

import posixpath
from bisect import bisect_left

from sayso.model.facts import FileHistory
from sayso.parsing.paths import is_prose, is_scratch


class Pristine:
    def __init__(self) -> None:
        self._changed: set[str] = set()
        self._steps = [-1]
        self._states = [True]

    def at(self, step: int) -> bool:
        return self._states[max(bisect_left(self._steps, step) - 1, 0)]

    def note(self, history: FileHistory, step: int, root: str) -> None:
        self.mark(history.path, step, changed=_differs(history, root))

    def mark(self, path: str, step: int, *, changed: bool) -> None:
        if changed:
            self._changed.add(path)
        else:
            self._changed.discard(path)
        if self._states[-1] == bool(self._changed):
            self._steps.append(max(step, self._steps[-1]))
            self._states.append(not self._changed)


def _differs(history: FileHistory, root: str) -> bool:
    if history.current is not None and history.current == history.original:
        return history.changes[-1].action == "moved"
    if is_prose(history.path) or is_scratch(history.path, root):
        return False
    last = next(
        (c for c in reversed(history.changes) if c.ok and not c.undone and c.action != "reverted"),
        None,
    )
    if last is None or (history.exists is False and history.changes[0].action == "created"):
        return False
    # Folders come and go with builds and caches.
    return bool(last.added or last.removed or posixpath.splitext(history.path)[1])
