"""What goes to a worker, what comes back, and which code made it."""

import hashlib
import sys
from functools import cache
from pathlib import Path

import msgspec

import sayso
from sayso.model.report import SessionReport, SourceError

_JUDGES = (
    "audit", "checking", "claims", "facts", "masking", "model", "parsing", "readers", "rules",
    "settings",
)  # fmt: skip
_PARSERS = ("pyromark-", "tree_sitter")


class Parcel(msgspec.Struct, frozen=True):
    """One log. For a worker that has another disk it holds the files, the log's own first."""

    source: str
    real_path: str = ""
    files: dict[str, bytes] = {}


class Mishap(SourceError, frozen=True):
    """A crash or a time-out, which may not happen again and so is never cached."""


Result = SessionReport | SourceError


@cache
def code_digest() -> str:
    """Of the code that judges, and its parsers' versions: a checkout changes within a version."""
    digest = hashlib.sha256(sayso.__version__.encode())
    root = Path(sayso.__file__).parent
    files = (path for package in _JUDGES for path in (root / package).rglob("*"))
    for path in sorted((p for p in files if p.suffix in (".py", ".toml")), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    # Folders' names tell the versions far sooner than importlib.metadata does.
    installed = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    digest.update(" ".join(sorted(n for n in installed if n.startswith(_PARSERS))).encode())
    return digest.hexdigest()
