"""The end of a turn, as far as it goes without the rules: most turns leave here."""

from pathlib import Path

from sayso.claims.translation import is_partly_read
from sayso.clients.payloads import Payload
from sayso.clients.replies import PASS, Decision
from sayso.hooks.screening import may_hold_claims


def on_stop(payload: Payload, started: float) -> Decision:
    message, progress = payload.message, None
    if message is None:
        from sayso.hooks.records import closing_message

        message, progress = closing_message(payload)
    claims = may_hold_claims(message)
    if not (claims or is_partly_read(message)):
        return PASS

    from sayso.hooks.memory import Memory
    from sayso.hooks.partly_read import tell_once

    with Memory.open(payload) as memory:
        if not claims:
            return tell_once(payload, memory)
        stop = [payload.turn, payload.continued, message]
        if not memory.begin(stop, _size(payload.log) if progress is None else progress, started):
            return PASS
        try:
            from sayso.hooks.deciding import decide

            return decide(payload, message, memory)
        finally:
            memory.finish()


def _size(log: str) -> int:
    try:
        return Path(log).stat().st_size
    except OSError:  # the reader says why
        return 0
