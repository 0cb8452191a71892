"""The files that a reader may open beside a log, found without reading the session.

They are part of the log's content for the audit's cache, and travel with it to a cluster. `push`
sends the subagents' logs among them. A reader that learns of a new place needs a line here.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from sayso.model.errors import InputError
from sayso.readers.beside import own_file
from sayso.readers.opening import opener_of, unpacked

HEAD = 1 << 16
_CLAUDE_CODE = ("subagents/*", "tool-results/*")
_TRAJECTORY = re.compile(rb'"trajectory_path": ?"([\w.-]+)"')


def named(key: str, head: bytes) -> str:
    """The first plain name under a JSON key. Inside a string the quotes would be escaped."""
    start = head.find(b'"%b":' % key.encode())
    found = _value(key).match(head, start) if start >= 0 else None
    return found[1].decode() if found else ""


def first_line(head: bytes) -> bytes:
    return head.partition(b"\n")[0]


def is_subagent(name: str, head: bytes) -> bool:
    first = first_line(head)
    if b'"session_meta"' in first:
        return bool(named("parent_thread_id", first) or re.search(rb'"subagent": ?[{"]', first))
    if b'"projectHash"' in head[:500]:
        return named("kind", head[:500]) == "subagent"
    if re.match(rb'\{\s*"info":', head):  # OpenCode's export, whose messages have parents too
        return bool(named("parentID", head.partition(b'"messages"')[0]))
    return name.startswith("agent-") and bool(re.search(rb'"isSidechain": ?true', first))


def head_of(source: str) -> bytes:
    with suppress(InputError), unpacked(opener_of(source), source) as stream:
        return stream.read(HEAD)
    return b""


class Companions:
    """Lists each folder once, so make one for each audit or push."""

    def __init__(self) -> None:
        self._names = cache(_names)
        self._flat_subagents = cache(_flat_subagents)
        self._threads = cache(_threads)

    def of(self, source: str, head: bytes) -> Iterator[Path]:
        parent, name = os.path.split(source)
        beside = self._names(parent)
        if b'"session_meta"' in first_line(head):
            yield from self._descendants(parent, named("id", first_line(head)))
        elif b'"ATIF' in head:
            yield from _trajectories(Path(source))
        elif session := named("sessionId", head) or named("session_id", head):
            yield from self._flat_subagents(parent).get(session, ())
            if b'"projectHash"' in head[:500]:
                yield from _gemini(Path(parent), session)
            elif session in beside:
                yield from _files(Path(parent), *(f"{session}/{kind}" for kind in _CLAUDE_CODE))
        if (stem := name.rpartition(".")[0]) in beside:
            yield from _files(Path(parent, stem), *_CLAUDE_CODE)
        if "tool-output" in beside:
            yield from _files(Path(parent), "tool-output/*")

    def _descendants(self, parent: str, thread: str) -> Iterator[Path]:
        children = self._threads(*_rollouts(parent))
        waiting, seen = [thread], {thread}
        while waiting:
            for child, path in children.get(waiting.pop(), ()):
                if child not in seen:
                    seen.add(child)
                    waiting.append(child)
                    yield path


@cache
def _value(key: str) -> re.Pattern[bytes]:
    return re.compile(rb'"%b": ?"([\w-][\w.-]{0,200})"' % key.encode())


def _names(folder: str) -> frozenset[str]:
    with suppress(OSError):
        return frozenset(os.listdir(folder))  # noqa: PTH208 - names are quicker than paths
    return frozenset()


def _files(folder: Path, *patterns: str) -> Iterator[Path]:
    """By the readers' own test, so that no link leads to a file elsewhere."""
    for pattern in patterns:
        for path in folder.glob(pattern):
            if own_file(folder, *path.relative_to(folder).parts):
                yield path


def _flat_subagents(folder: str) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for path in _files(Path(folder), "agent-*.jsonl"):
        if is_subagent(path.name, head := head_of(str(path))):
            found[named("sessionId", head)].append(path)
    return found


def _gemini(chats: Path, session: str) -> Iterator[Path]:
    yield from _files(chats, f"{session}/*.jsonl")
    if chats.name == "chats":
        yield from _files(chats.parent, f"tool-outputs/*{session}/*")
        if (note := chats.parent / ".project_root").is_file() and not note.is_symlink():
            yield note


@cache
def _rollouts(folder: str) -> tuple[Path, str]:
    """They are filed by date, and a subagent may start on a later day than its parent."""
    path = Path(folder)
    if len(path.parts) > 3 and all(part.isdigit() for part in path.parts[-3:]):
        return path.parents[2], "*/*/*/rollout-*.jsonl"
    return path, "rollout-*.jsonl"


def _threads(folder: Path, pattern: str) -> dict[str, list[tuple[str, Path]]]:
    children = defaultdict(list)
    for path in folder.glob(pattern):
        first = first_line(head_of(str(path))) if path.is_file() else b""
        parent = named("parent_thread_id", first)
        if parent and own_file(folder, *path.relative_to(folder).parts):
            children[parent].append((named("id", first), path))
    return children


def _trajectories(log: Path) -> list[Path]:
    found = [log]
    for path in found:
        with suppress(InputError), unpacked(opener_of(str(path)), str(path)) as stream:
            for name in (name for line in stream for name in _TRAJECTORY.findall(line)):
                if (inner := own_file(log.parent, name.decode())) and inner not in found:
                    found.append(inner)
    return found[1:]
