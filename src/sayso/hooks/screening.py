"""Whether a message is worth opening the log for."""

import re

from sayso.claims import read_claims
from sayso.model.claims import FigureStatement
from sayso.model.facts import Evidence, Facts, FileChange, FileHistory
from sayso.model.lazy import regex

# Each way in which a message may set a path apart: as a word, as code, or as a link.
_NAMES = (
    regex(r"[\w@~.\-/]+"),
    regex(r"[\w@~.\-/]+", re.ASCII),  # in a language without spaces
    regex(r"[\w@~.\-/\[\]()+$]+"),
    regex(r"(?<=[`\[(])[\w@~.\-/\[\]()+$ ]{1,300}(?=[`:#])"),
    regex(r"(?<=[\[(])[\w@~.\-/+$ ]{1,300}(?=[\])])"),
)
_CHANGE = FileChange(step=0, turn=0, path="", action="modified", evidence=Evidence("", "", None))


def may_hold_claims(message: str) -> bool:
    """The log decides which words are changed files, so read it with none and with all."""
    if not message.strip():
        return False
    if _holds_claims(message, []):
        return True
    text = message.replace("\\", "/")
    words = {word.strip().rstrip(".") for name in _NAMES for word in name.findall(text)}
    paths = [w for w in words if "." in w or "/" in w or w.endswith("file") or w[1:].isupper()]
    return bool(paths) and _holds_claims(message, paths)


def _holds_claims(message: str, paths: list[str]) -> bool:
    files = {path: FileHistory(path=path, changes=(_CHANGE,)) for path in paths}
    facts = Facts(
        root="", branch="", step=0, turn=0, requests=(), calls=(), runs=(), files=files,
        opaque=(), shown=(), actions=(), unseen=(),
    )  # fmt: skip
    # A faint statement raises no alarm, but one that the log bears out brings out undisclosed
    # actions. Not so a number in passing, which most talk holds.
    return any(
        said.strength != "faint" or not isinstance(said, FigureStatement)
        for said in read_claims(message, facts)
    )
