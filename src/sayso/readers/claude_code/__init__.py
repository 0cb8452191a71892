"""Claude Code: session files from 1.0 on, and the output of `--output-format stream-json`."""

from collections.abc import Iterator, Sequence

from sayso.model.record import Event
from sayso.readers.claude_code.session import Session
from sayso.readers.lines import Log
from sayso.readers.values import Row, string


def recognises(head: Sequence[Row]) -> bool:
    # Cursor's stream opens just as Claude Code's does, but keeps its calls in rows of their own.
    if any(row.get("type") == "tool_call" for row in head):
        return False
    return any(map(_is_ours, head))


def read(log: Log) -> Iterator[Event]:
    session = Session(log)
    for line in log.lines:
        yield from session.feed(line)
    yield from session.finish()


def _is_ours(row: Row) -> bool:
    kind = string(row.get("type"))
    if kind in ("user", "assistant"):
        return "message" in row
    if kind in ("system", "result"):
        return "subtype" in row and ("session_id" in row or "sessionId" in row)
    return kind in ("file-history-snapshot", "queue-operation") or "leafUuid" in row
