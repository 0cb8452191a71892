"""The chain of rows: copies made by resuming, rewinds, and a start in the middle of the work."""

from collections.abc import Iterator
from itertools import islice, takewhile

from sayso.model.record import BlindSpot, Place
from sayso.readers import spots
from sayso.readers.calls import Recent
from sayso.readers.values import Row, string
from sayso.settings.limits import LIMITS


class History:
    def __init__(self) -> None:
        # For each row: a mark of its content, and how many edits had been made by then.
        self._rows: Recent[tuple[int, int]] = Recent(LIMITS.remembered_rows)
        self._edits = 0
        self._edited: dict[str, int] = {}  # each path with the number of its last edit, in order
        self._has_parent: bool | None = None
        self._chained = False  # rows name their parents, which hand-written ones may not
        self._begun = False
        self._worked = False

    def is_copy(self, row: Row, blocks: list[Row]) -> bool:
        known = self._rows.get(string(row.get("uuid")))
        return known is not None and known[0] == _mark(blocks)

    def add(self, row: Row, blocks: list[Row]) -> None:
        if uuid := string(row.get("uuid")):
            self._rows[uuid] = (_mark(blocks), self._edits)

    def link(self, row: Row) -> None:
        """Note whether the first row of the chain hangs on one that is not here."""
        self._chained = self._chained or bool(row.get("parentUuid"))
        if self._has_parent is None and row.get("uuid"):
            self._has_parent = bool(row.get("parentUuid") or row.get("logicalParentUuid"))

    def edited(self, path: str) -> None:
        self._edits += 1
        self._edited.pop(path, None)
        self._edited[path] = self._edits

    def opening(self, at: Place, *, by_agent: bool, summary: str | None) -> Iterator[BlindSpot]:
        """Call with each row of the conversation, and with its text if it is a summary."""
        if summary is not None and not self._worked:
            yield spots.late_start(at, summary)
        elif self._has_parent and not self._begun:
            yield spots.late_start(at)
        self._begun = True
        self._worked |= by_agent

    def rewind(self, at: Place, prompt: Row) -> Iterator[BlindSpot]:
        """A prompt that hangs on an earlier row abandons what lies between.

        Those commands did run, so they stay in the record. But the person chooses whether the
        edited files go back too, and the log does not say which they chose.
        """
        if parent := self._rows.get(string(prompt.get("parentUuid"))):
            kept = parent[1]
        elif prompt.get("parentUuid", "") is None and self._chained:
            kept = 0
        else:
            return
        later = takewhile(lambda path: self._edited[path] > kept, reversed(self._edited))
        if abandoned := list(islice(later, LIMITS.rewound_files + 1)):
            many = len(abandoned) > LIMITS.rewound_files
            yield BlindSpot(
                at=at,
                reason="the session was rewound, which may have undone edits",
                hides=frozenset({"changes"}),
                about=None if many else "\n".join(abandoned),
            )


def _mark(blocks: list[Row]) -> int:
    """Tells a copy from another row to which a careless writer gave the same uuid."""
    last = blocks[-1] if blocks else {}
    return hash(string(last.get("id") or last.get("tool_use_id") or last.get("text")))
