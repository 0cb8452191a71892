"""Silence would say that a message in another language held no claim, so the user is told, once."""

from sayso.clients.payloads import Payload
from sayso.clients.replies import PASS, Decision
from sayso.hooks import wording
from sayso.hooks.memory import Memory


def tell_once(payload: Payload, memory: Memory) -> Decision:
    if payload.subagent or memory.get("partly-read"):
        return PASS
    memory.set("partly-read", True)
    return Decision("tell", wording.PARTLY_READ)
