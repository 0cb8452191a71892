"""A closing message through the pipeline, under settings that the agent did not write."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sayso.checking.inputs import read_message
from sayso.checking.session import check_record
from sayso.clients.payloads import Payload
from sayso.clients.policy import mode_for
from sayso.hooks.records import ending_in, record_of
from sayso.hooks.tampering import Watch
from sayso.model.errors import InputError
from sayso.model.report import SessionReport
from sayso.model.settings import DEFAULTS, Settings
from sayso.rules import RULES
from sayso.settings.files import find_settings


class Judged(NamedTuple):
    session: SessionReport  # with the closing message alone
    settings: Settings
    overruled: bool  # the agent changed the settings, so these are the defaults


def judge(payload: Payload, message: str) -> Judged | None:
    """None where the hook is turned off. Raises SaysoError."""
    message = read_message(message)
    watch = Watch(payload.cwd)
    try:
        settings = find_settings(Path(payload.cwd), RULES)
    except InputError:
        watch.read(record_of(payload))
        if not watch.saw_change(DEFAULTS):
            raise
    else:
        judged = None
        if mode_for(payload.client, settings) == "off":
            watch.read(record_of(payload))
        else:
            record = ending_in(message, payload)
            record = replace(record, events=watch.passing(record.events))
            judged = Judged(check_record(record, last=True, settings=settings), settings, False)
        if not watch.saw_change(settings):
            return judged
    if mode_for(payload.client, DEFAULTS) == "off":
        return None
    return Judged(check_record(ending_in(message, payload), last=True), DEFAULTS, True)
