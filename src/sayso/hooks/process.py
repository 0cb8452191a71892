"""The hook as a process: whatever happens, it ends in time, with 0 and a reply that is valid."""

import os
import sys
import threading
import time
from typing import NoReturn

from sayso.clients.payloads import Payload, read_payload
from sayso.clients.replies import PASS, Decision, Reply, reply

TIME_LIMIT = 15.0  # seconds; less than any client is told to wait
LOCK_WAIT = 3.0  # seconds, for each database


def serve(min_confidence: str | None = None) -> NoReturn:
    """Answer the payload on standard input, and end the process."""
    started = time.time()
    ending = threading.Lock()
    payload: Payload | None = None

    def end(said: Reply) -> NoReturn:
        ending.acquire()  # never released: one reply
        try:
            for stream, text in ((sys.stdout, said.stdout), (sys.stderr, said.stderr)):
                stream.buffer.write(f"{text}\n".encode(errors="replace") if text else b"")
                stream.flush()
        finally:
            os._exit(0)  # also when nobody is reading, and while the other thread is at work

    def give_up() -> None:
        end(_failed(payload, f"no answer within {TIME_LIMIT:g} s"))

    threading.Timer(TIME_LIMIT, give_up).start()
    try:
        payload = read_payload(sys.stdin.buffer.read())._replace(min_confidence=min_confidence)
    except BaseException:
        end(_failed(None, "standard input held no hook payload"))
    end(answer(payload, started))


def answer(payload: Payload, started: float) -> Reply:
    """It raises nothing. `started` is when the client called, by `time.time`."""
    try:
        return reply(payload.client, _decide(payload, started))
    except BaseException as error:  # a native parser's panic is no Exception
        return _failed(payload, error)


def _decide(payload: Payload, started: float) -> Decision:
    if os.environ.get("SAYSO_HOOK") == "off":
        return PASS
    if payload.occasion == "stop" and payload.message != "":
        from sayso.hooks.stop import on_stop

        return on_stop(payload, started)
    if payload.occasion == "gate":
        from sayso.hooks.gate import on_tool

        return on_tool(payload)
    if payload.occasion == "note":
        from sayso.hooks.cursor import note

        note(payload)
    return PASS


def _failed(payload: Payload | None, cause: BaseException | str) -> Reply:
    """Our failure is never the agent's: it may stop, and its tool may run."""
    client = payload.client if payload else ""
    passing = reply(client, PASS)
    try:
        from sayso.clients import failures

        reason = cause if isinstance(cause, str) else failures.reason_for(cause)
        if not (payload and payload.doctor):
            failures.keep(client, reason)
    except Exception:
        return passing
    return passing._replace(stderr=f"sayso: {reason}")
