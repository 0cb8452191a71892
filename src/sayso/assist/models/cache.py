"""Good replies, one file each, under a digest of the question. No fault here stops a check."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec

from sayso.assist.models.values import Destination, Question

KEPT = 1_000  # replies; the oldest go first


class Cache:
    def __init__(self, home: Path) -> None:
        self._folder = home / "replies"

    def find(self, destination: Destination, question: Question) -> str | None:
        with suppress(OSError, UnicodeError):
            return self._path(destination, question).read_text(encoding="utf-8")
        return None

    def keep(self, destination: Destination, question: Question, reply: str) -> None:
        with suppress(OSError):
            # Replies quote the logs, so only their owner may read them.
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=self._folder)
            with os.fdopen(handle, "wb") as file:
                file.write(reply.encode())
            Path(draft).replace(self._path(destination, question))
            files = sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime_ns)
            for old in files[:-KEPT]:
                old.unlink()

    def _path(self, destination: Destination, question: Question) -> Path:
        asked = (destination.api, destination.url, destination.model, question)
        return self._folder / f"{hashlib.sha256(msgspec.json.encode(asked)).hexdigest()}.json"
