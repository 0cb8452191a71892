"""Whether a message is worth opening the log for."""

import re

from sayso.claims import read_claims
from sayso.model.facts import Facts, FileHistory

_WORD = re.compile(r"[\w@~.\-/]+", re.ASCII)


def may_hold_claims(message: str) -> bool:
    """The log decides which words are paths, so the message is read with none and with all."""
    if not message.strip():
        return False
    words = (word.rstrip(".") for word in _WORD.findall(message))
    paths = [word for word in words if "." in word or "/" in word]
    return _holds_claims(message, []) or (bool(paths) and _holds_claims(message, paths))


def _holds_claims(message: str, paths: list[str]) -> bool:
    files = {path: FileHistory(path=path) for path in paths}
    facts = Facts(
        root="", branch="", step=0, turn=0, requests=(), calls=(), runs=(), files=files,
        opaque=(), shown=(), actions=(), unseen=(),
    )  # fmt: skip
    return bool(read_claims(message, facts))
