"""Claude Code: session files from 1.0 on, and the output of `--output-format stream-json`."""

from collections.abc import Iterator

from sayso.model.record import Event
from sayso.readers.claude_code.session import Session
from sayso.readers.lines import Log


def read(log: Log) -> Iterator[Event]:
    session = Session(log)
    for line in log.lines:
        yield from session.feed(line)
    yield from session.finish()
