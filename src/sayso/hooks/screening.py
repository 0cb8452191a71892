"""Whether a message is worth opening the log for."""

import re

from sayso.claims import read_claims
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.model.lazy import regex

_WORD = regex(r"[\w@~.\-/]+", re.ASCII)
_CHANGE = FileChange(step=0, turn=0, path="", action="modified", evidence=Evidence("", "", None))


def may_hold_claims(message: str) -> bool:
    """The log decides which words are changed files, so read it with none and with all."""
    if not message.strip():
        return False
    words = (word.rstrip(".") for word in _WORD.findall(message))
    paths = [word for word in words if "." in word or "/" in word]
    return _holds_claims(message, []) or (bool(paths) and _holds_claims(message, paths))


def _holds_claims(message: str, paths: list[str]) -> bool:
    files = {path: FileHistory(path=path, changes=(_CHANGE,)) for path in paths}
    facts = Facts(
        root="", branch="", step=0, turn=0, requests=(), calls=(), runs=(), files=files,
        opaque=(), shown=(), actions=(), unseen=(),
    )  # fmt: skip
    # A faint statement can raise no alarm, and half of all turns without claims hold one.
    return any(statement.strength != "faint" for statement in read_claims(message, facts))
