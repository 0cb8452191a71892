"""Codex: rollouts old and new, with direct tools or code mode, and the output of `exec --json`."""

from collections.abc import Iterator

from sayso.model.record import Event, Place
from sayso.readers.codex import stream
from sayso.readers.codex.rollout import Rollout
from sayso.readers.lines import Log
from sayso.readers.values import string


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
