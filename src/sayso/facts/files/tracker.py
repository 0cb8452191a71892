"""The one object that the fold talks to."""

from sayso.facts.files.edits import apply_edit
from sayso.facts.files.pristine import Pristine
from sayso.facts.files.store import Cause, Store
from sayso.model.facts import Call, FileHistory, OpaqueWrite, ShownChange
from sayso.model.record import Edit, Read
from sayso.parsing.paths import resolve


class FileTracker:
    def __init__(self) -> None:
        self.root = ""
        self._pristine = Pristine()
        self._store = Store(self._changed)
        self.files: dict[str, FileHistory] = self._store.files
        self.opaque: list[OpaqueWrite] = []
        self.shown: list[ShownChange] = []

    def edit(self, event: Edit, step: int, turn: int) -> None:
        spoken = [text for each in event.replacements for text in (each.new, each.old)]
        cause = Cause(step, turn, event.at, event.path, tuple(spoken) or (event.content or "",))
        apply_edit(self._store, event, event.cwd or self.root, cause)

    def read(self, event: Read, step: int, turn: int) -> None:
        path = resolve(event.cwd or self.root, event.path)
        self._store.learn(path, event.content, event.at, whole=event.whole)

    def add(self, call: Call) -> None:
        """Take in a command or another tool's call."""

    def pristine_at(self, step: int) -> bool:
        """Whether none of the session's changes to code were in the work tree as `step` began."""
        return self._pristine.at(step)

    def _changed(self, history: FileHistory, step: int) -> None:
        self._pristine.note(history, step, self.root)
