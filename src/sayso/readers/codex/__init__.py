"""Codex: rollouts old and new, with direct tools or code mode, and the output of `exec --json`."""

from collections.abc import Iterator, Sequence

from sayso.model.record import Event, Place
from sayso.readers.codex import stream
from sayso.readers.codex.rollout import Rollout
from sayso.readers.lines import Log
from sayso.readers.values import Row, mapping, string

_ENVELOPES = frozenset({"session_meta", "response_item", "event_msg", "turn_context", "compacted"})


def recognises(head: Sequence[Row]) -> bool:
    return any(map(_is_ours, head))


def read(log: Log) -> Iterator[Event]:
    rollout = Rollout(log.source, log.path)
    items = stream.Stream()
    for line in log.lines:
        if string(line.row.get("type")) in stream.KINDS:
            yield from items.feed(Place(log.source, line.number), line.row)
        else:
            yield from rollout.feed(line)
    yield from items.settle()
    yield from rollout.finish()


def _is_ours(row: Row) -> bool:
    kind = string(row.get("type"))
    return (
        (kind in _ENVELOPES and "payload" in row)
        or (kind in stream.KINDS and kind != "error")
        # The first rollouts have no envelope, and the first streams have another.
        or "record_type" in row
        or (kind == "function_call" and "call_id" in row)
        or (not kind and row.keys() >= {"id", "timestamp", "instructions"})
        or ("id" in row and "type" in mapping(row.get("msg")))
    )
