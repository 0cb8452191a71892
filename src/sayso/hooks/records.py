"""The record that a payload points to."""

from itertools import chain

from msgspec.structs import replace

from sayso.clients.payloads import Payload
from sayso.model.errors import SaysoError
from sayso.model.record import Command, Edit, Message, Place, Prompt, Record, SessionInfo
from sayso.readers import open_record


def record_of(payload: Payload) -> Record:
    """Raises SaysoError, also while the events are walked."""
    if payload.client == "cursor":
        from sayso.hooks.cursor import noted

        return noted(payload)
    if payload.log and payload.log != "-":
        return open_record(payload.log)
    if payload.client == "opencode" and payload.session:
        from sayso.sources.stores import OpenCodeStore

        for session in OpenCodeStore().sessions(None):
            if session.id == payload.session:
                return open_record(str(session.path))
    raise SaysoError("the session's log was not found")


def closing_message(payload: Payload) -> tuple[str, int]:
    """The log's closing message, if the last turn has one, and how many messages it holds."""
    text, count = "", 0
    for event in record_of(payload).events:
        if isinstance(event, Message):
            text, count = event.text, count + 1
        elif isinstance(event, Prompt | Command | Edit):
            text = ""
    return text, count


def ending_in(message: str, payload: Payload) -> Record:
    """The record with this as its last message. A copy that is on disk is then not the last."""
    record = record_of(payload)
    end = (SessionInfo(id=payload.session), Message(at=Place(record.source), text=message))
    return replace(record, events=chain(record.events, end))
