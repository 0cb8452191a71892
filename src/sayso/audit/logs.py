"""Files to logs: each session with the files that belong to it, and a digest of them all."""

import hashlib
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from msgspec import Struct

from sayso.model.errors import InputError
from sayso.model.report import SourceError
from sayso.settings.limits import LIMITS, over
from sayso.sources.companions import HEAD, Companions, first_line, head_of, is_subagent, named


class Log(Struct, frozen=True, kw_only=True):
    source: str
    beside: tuple[str, ...] = ()
    digest: bytes = b""
    size: int = 0
    forked_from: str = ""
    in_database: bool = False


class _Content(Struct, frozen=True):
    digest: bytes
    size: int
    head: bytes = b""


def gather(sources: Iterable[str], errors: list[SourceError]) -> list[Log]:
    """Subagents' logs count only through their parents. Unreadable files are added to `errors`."""
    companions, shared = Companions(), cache(_shared)
    logs: list[Log] = []
    for source in sorted(set(sources)):
        file = file_of(source)
        try:
            own = _content(file) if file == source else shared(file)
        except InputError as error:
            errors.append(SourceError(source=source, reason=error.reason))
            continue
        if is_subagent(source.rpartition(os.sep)[2], own.head):
            continue
        beside = [] if file == source else [f"{file}-wal"]
        with suppress(OSError):  # the reader will not get there either
            beside += sorted({str(path) for path in companions.of(file, own.head)})
        digest, size = hashlib.sha256(own.digest), own.size
        for name in beside:
            digest.update(os.fsencode(name) + shared(name).digest)
            size += shared(name).size
        log = Log(
            source=source,
            beside=tuple(beside),
            digest=digest.digest(),
            size=size,
            forked_from=named("forked_from_id", first_line(own.head)),
            in_database=file != source,
        )
        logs.append(log)
    taken = {name for log in logs for name in log.beside}
    return [log for log in logs if log.source not in taken]


def file_of(source: str) -> str:
    """A session of a database is `PATH#ID`."""
    if "#" not in source or os.path.lexists(source):
        return source
    file = source.rpartition("#")[0]
    return file if os.path.isfile(file) else source  # noqa: PTH113 - it never raises


def _shared(file: str) -> _Content:
    try:
        content = _content(file)
    except InputError:
        return _Content(b"", 0)
    return _Content(content.digest, content.size)


def _content(file: str) -> _Content:
    # Without pathlib, which would double the time of a run that finds nothing new.
    try:
        status = os.stat(file)  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode):  # a pipe would never end
            raise InputError(file, "this is not a regular file")
        if status.st_size > LIMITS.log:
            raise InputError(file, over("the log", LIMITS.log))
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
            digest = hashlib.sha256(head := stream.read(HEAD))
            while piece := stream.read(HEAD):
                digest.update(piece)
    except FileNotFoundError:
        raise InputError(file, "no such file") from None
    except OSError as error:
        raise InputError(file, str(error.strerror).lower()) from None
    packed = file.endswith((".gz", ".zst"))
    return _Content(digest.digest(), status.st_size, head_of(file) if packed else head)
