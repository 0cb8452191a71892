"""Where each client keeps its sessions. Another client is one class and one entry of STORES."""

import os
import re
import stat
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, suppress
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from sayso.model.errors import InputError
from sayso.readers.lines import read_lines
from sayso.readers.values import Row, integer, mapping, mappings, string
from sayso.settings.home import client_home
from sayso.settings.limits import LIMITS
from sayso.sources.projects import Project

_ROLLOUT = re.compile(r"^rollout-(?:[\d-]{10}T[\d-]{8}-)?")
_GEMINI_ID = re.compile(rb'"sessionId": ?"([\w-]++)"')
_LONGEST_SLUG = 200  # Claude Code cuts a longer one, and adds a hash


class StoredSession(Struct, frozen=True, kw_only=True):
    path: Path  # what `open_record` takes, which for a database is not a file's name
    client: str
    id: str
    modified: float
    cwd: str = ""  # empty where the client does not say


class Store(ABC):
    client: str

    @abstractmethod
    def folder(self) -> Path: ...

    @abstractmethod
    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        """Those that may be of `project`, or all of them, as far as a listing tells."""

    def started_in(self, session: StoredSession) -> str | None:
        """The session's first folder. None for a subagent's log, or one with no conversation."""
        return session.cwd

    def _session(self, log: Path, session_id: str, cwd: str = "") -> Iterator[StoredSession]:
        try:
            status = log.stat()
        except OSError:  # clients delete old logs as they run
            return
        if stat.S_ISREG(status.st_mode):
            yield StoredSession(
                path=log, client=self.client, id=session_id, modified=status.st_mtime, cwd=cwd
            )


class ClaudeCodeStore(Store):
    client = "claude-code"

    def folder(self) -> Path:
        return client_home("CLAUDE_CONFIG_DIR", ".claude") / "projects"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        slugs = tuple(map(_slug, _roots(project))) or ("",)
        # Slugs lose too much to tell projects apart: they only narrow the search.
        for folder in self.folder().glob("*"):
            if folder.name.lower().startswith(slugs):
                for log in folder.glob("*.jsonl"):
                    if not log.name.startswith("agent-"):
                        yield from self._session(log, log.stem)

    def started_in(self, session: StoredSession) -> str | None:
        cwd = ""
        for row in _first_rows(session.path):
            if not row.get("isSidechain"):
                cwd = cwd or string(row.get("cwd"))
                # `/clear` and `/exit` leave logs in which the agent never spoke.
                if cwd and row.get("type") == "assistant":
                    return cwd
        return None


class CodexStore(Store):
    client = "codex"

    def folder(self) -> Path:
        return client_home("CODEX_HOME", ".codex") / "sessions"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        for log in self.folder().rglob("rollout-*.jsonl"):
            yield from self._session(log, _ROLLOUT.sub("", log.stem))

    def started_in(self, session: StoredSession) -> str | None:
        for row in _first_rows(session.path):
            meta = mapping(row.get("payload"))
            if meta.get("parent_thread_id") or "subagent" in mapping(meta.get("source")):
                return None
            if cwd := string(meta.get("cwd")):
                return cwd
        return None


class GeminiStore(Store):
    client = "gemini-cli"

    def folder(self) -> Path:
        return client_home("GEMINI_CLI_HOME", "") / ".gemini" / "tmp"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        # Old versions name a project's folder by a hash, and note its path nowhere.
        hashed = {sha256(os.fsencode(root)).hexdigest(): str(root) for root in _roots(project)}
        for folder in self.folder().glob("*"):
            cwd = os.fsdecode(_start(folder / ".project_root")).strip()
            cwd = cwd or hashed.get(folder.name, "")
            if project is None or project.distance(cwd) is not None:
                for log in folder.glob("chats/session-*.json*"):
                    if found := _GEMINI_ID.search(_start(log)):
                        yield from self._session(log, found[1].decode(), cwd)

    def started_in(self, session: StoredSession) -> str | None:
        rows = (
            m for row in _first_rows(session.path) for m in [row, *mappings(row.get("messages"))]
        )
        for row in rows:
            if row.get("kind") == "subagent":
                break
            if row.get("type") == "gemini":
                return session.cwd
        return None


class OpenCodeStore(Store):
    client = "opencode"

    def folder(self) -> Path:
        return client_home("XDG_DATA_HOME", ".local/share") / "opencode"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        path = self.folder() / (os.environ.get("OPENCODE_DB") or "opencode.db")
        if not _start(path):
            return
        from sayso.readers.opencode import database

        with suppress(InputError):  # another version's tables must not hide the other clients
            for row in database.sessions(path):
                yield StoredSession(
                    path=Path(f"{path}#{string(row.get('id'))}"),
                    client=self.client,
                    id=string(row.get("id")),
                    modified=(integer(row.get("time_updated")) or 0) / 1000,
                    cwd=string(row.get("directory")),
                )


class CopilotStore(Store):
    client = "copilot-cli"

    def folder(self) -> Path:
        return client_home("COPILOT_HOME", ".copilot") / "session-state"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        for log in self.folder().glob("*/events.jsonl"):
            yield from self._session(log, log.parent.name)

    def started_in(self, session: StoredSession) -> str | None:
        cwd = ""
        for row in _first_rows(session.path):
            cwd = cwd or string(mapping(mapping(row.get("data")).get("context")).get("cwd"))
            if row.get("type") == "assistant.message":
                return cwd
        return None


class CursorStore(Store):
    client = "cursor"

    def folder(self) -> Path:
        return Path.home() / ".cursor" / "projects"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        # The slug is all that a transcript says of its project.
        known = {_letters(_slug(root)): str(root) for root in _roots(project)}
        for folder in self.folder().glob("*/agent-transcripts"):
            slug = folder.parent.name
            for log in chain(folder.glob("*.jsonl"), folder.glob("*/*.jsonl")):
                yield from self._session(log, log.stem, known.get(_letters(slug), slug))


class PiStore(Store):
    client = "pi"

    def folder(self) -> Path:
        return client_home("PI_CODING_AGENT_DIR", ".pi/agent") / "sessions"

    def sessions(self, project: Project | None) -> Iterator[StoredSession]:
        for log in self.folder().glob("*/*.jsonl"):
            yield from self._session(log, log.stem.rpartition("_")[2])

    def started_in(self, session: StoredSession) -> str | None:
        return next((string(row.get("cwd")) for row in _first_rows(session.path)), None)


STORES: dict[str, Store] = {
    store.client: store
    for store in (
        ClaudeCodeStore(), CodexStore(), GeminiStore(), OpenCodeStore(), CopilotStore(),
        CursorStore(), PiStore(),
    )
}  # fmt: skip


def _roots(project: Project | None) -> tuple[Path, ...]:
    return (*project.checkouts, *project.above) if project else ()


def _letters(slug: str) -> str:
    return "-".join(filter(None, slug.lower().split("-")))


def _start(path: Path) -> bytes:
    """A regular file's first bytes; none if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4096)
    return b""


def _slug(folder: Path) -> str:
    # The client is written in JavaScript, where a character past U+FFFF counts as two.
    name = re.sub("[\U00010000-\U0010ffff]", "--", unicodedata.normalize("NFC", str(folder)))
    return re.sub("[^A-Za-z0-9]", "-", name).lower()[:_LONGEST_SLUG]


def _first_rows(log: Path) -> Iterator[Row]:
    try:
        with closing(read_lines(lambda: log.open("rb"), str(log))) as lines:
            yield from (line.row for line in islice(lines, LIMITS.opening_lines))
    except InputError:
        return
