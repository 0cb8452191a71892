"""What is kept of a command's output: a hash of each stream, and both ends of the masked text."""

import hashlib
import threading
from typing import Literal

from sayso.masking import Masker
from sayso.parsing.quotes import clip

Stream = Literal["stdout", "stderr"]
END = 32_000  # characters kept of each end
# More is held than is kept, so that a secret is whole, with its label, when it is masked.
_HELD = 8 * END  # bytes


class Output:
    """Both streams as one text. They are joined line by line, so that neither splits the other."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._hashes = {"stdout": hashlib.sha256(), "stderr": hashlib.sha256()}
        self._unended = {"stdout": b"", "stderr": b""}
        self._head = bytearray()
        self._tail = bytearray()
        self._dropped = False

    def add(self, stream: Stream, data: bytes) -> None:
        with self._lock:
            self._hashes[stream].update(data)
            data = self._unended[stream] + data
            end = len(data) if len(data) > _HELD else data.rfind(b"\n") + 1
            self._unended[stream] = data[end:]
            self._keep(data[:end])

    def sha256(self, stream: Stream) -> str:
        return self._hashes[stream].hexdigest()

    def text(self, masker: Masker) -> tuple[str, bool]:
        """The text, and whether its middle is left out."""
        with self._lock:
            rest = b"\n".join(filter(None, self._unended.values()))
            data = bytes(self._head + b"\n" * self._dropped + self._tail + rest)
        return capped(data, masker, cut=self._dropped)

    def _keep(self, data: bytes) -> None:
        room = _HELD - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        if len(self._tail) > _HELD:
            del self._tail[:-_HELD]
            self._dropped = True


def capped(data: bytes, masker: Masker, *, cut: bool = False) -> tuple[str, bool]:
    text = data.decode(errors="replace")
    masker.learn(text)
    text = masker.cut(text)
    return clip(text, 2 * END), cut or len(text) > 2 * END
