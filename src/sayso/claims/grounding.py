"""What a piece of code in a message is: a path, a hash, a command or just a name."""

import re
from collections.abc import Callable

from sayso.model.facts import Facts
from sayso.model.lazy import regex
from sayso.parsing.paths import is_file_name

_SPELLING = regex(r"[\w@~.\-/\[\]()+$]+(?: [\w.\-/]+){0,5}|[A-Za-z]:/[\w.\-/ ]+")
_POSITION = regex(r"(?::\d[\d:,–-]*|#L\d[\dL-]*|::\S+)$")
_HASH = regex(r"(?=[a-f]*\d)[0-9a-f]{7,40}")
_COMMAND = regex(r"[a-z][a-z\d-]{1,30} [\w./:@=-]+")
_KEYWORDS = frozenset(
    ("import", "from", "as", "export", "const", "let", "var", "return", "type", "class", "def",
     "func", "fn", "new", "if", "for", "not", "async", "await", "use", "pub", "impl", "struct",
     "interface", "raise", "throw", "package", "public", "private", "static", "no", "unknown")
)  # fmt: skip
_LONGEST_PATH = 300


class Grounding:
    """The names that the session knows, gathered when first asked for."""

    def __init__(self, facts: Facts, is_program: Callable[[str], bool]) -> None:
        self._facts = facts
        self._is_program = is_program
        self._paths: str | None = None

    def path(self, text: str) -> str:
        """`text` as a path, without a line number; "" if it may be something else."""
        if len(text) > _LONGEST_PATH or "://" in text:
            return ""
        path = _POSITION.sub("", text.strip()).replace("\\", "/").removeprefix("./")
        if not _SPELLING.fullmatch(path) or not path.strip("./"):
            return ""
        if ("/" in path or "." in path) and self._knows(path):
            return path
        if " " in path or ("(" in path and "/" not in path):
            return ""
        if is_file_name(path):
            library = path.endswith(".js") and path.removesuffix(".js").isalnum()
            extension = re.match(r"\.(?:test|spec|d)\.", path)
            return "" if extension or (library and path.count(".") == 1) else path
        return path if path.endswith("/") and not path.startswith("/") else ""

    def is_command(self, text: str) -> bool:
        words = [word for word in text.split() if not re.match(r"[A-Z_]+=", word)]
        if len(words) < 2 or words[1] in ("=", "=="):
            return False
        if words[0].startswith("./") or self._is_program(words[0]):
            return True
        return words[0] not in _KEYWORDS and _COMMAND.fullmatch(" ".join(words[:2])) is not None

    def is_changed(self, path: str) -> bool:
        return any(
            h.kept and f"/{name}".endswith(f"/{path}") for name, h in self._facts.files.items()
        )

    def _knows(self, path: str) -> bool:
        if self._paths is None:
            known = [*self._facts.files, *(change.path for change in self._facts.shown)]
            self._paths = "".join(f"/{name}/\n" for name in known)
        return f"/{path.strip('/')}/" in self._paths


def is_hash(text: str) -> bool:
    return _HASH.fullmatch(text) is not None and (not text.isdigit() or len(text) in (7, 8))
