"""AgentLens's event hash: SHA-256 of what JavaScript's `JSON.stringify` writes.

That is not RFC 8785. Keys stay in the order received and numbers as they were spelt, since the
server wrote the reply with the same function that it hashed with.
"""

import hashlib
import json
from collections.abc import Mapping

from msgspec import Struct

_HASHED = (
    "id", "timestamp", "sessionId", "agentId", "eventType", "severity", "payload", "metadata",
    "prevHash",
)  # fmt: skip


class Number(Struct, frozen=True):
    """Python would respell `1e-7` and `0.00001`."""

    spelling: str


def parse(body: bytes) -> object:
    return json.loads(body, parse_int=Number, parse_float=Number)


def event_hash(event: Mapping[str, object]) -> str:
    fields = {"v": 2} | {name: event[name] for name in _HASHED if name in event}
    # Only a lone surrogate fails to encode, and JavaScript escapes it in just this way.
    return hashlib.sha256(_stringify(fields).encode("utf-8", "backslashreplace")).hexdigest()


def _stringify(value: object) -> str:
    match value:
        case Number(spelling):
            return spelling
        case dict():
            pairs = (f"{_stringify(key)}:{_stringify(item)}" for key, item in value.items())
            return "{" + ",".join(pairs) + "}"
        case list():
            return "[" + ",".join(map(_stringify, value)) + "]"
        case _:
            return json.dumps(value, ensure_ascii=False)
