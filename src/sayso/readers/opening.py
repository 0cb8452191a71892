"""A file or standard input to unpacked bytes and text, for every kind of evidence."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

from sayso.model.errors import InputError
from sayso.settings.limits import LIMITS, over

Opener = Callable[[], BinaryIO]

_COMPRESSED = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd")  # gzip, zstd


def opener_of(source: str) -> Opener:
    return _standard_input if source == "-" else lambda: Path(source).open("rb")


@contextmanager
def unpacked(opener: Opener, source: str) -> Iterator[io.BufferedReader]:
    """Raises InputError if the bytes cannot be had, also while they are read."""
    compressed = False
    try:
        with ExitStack() as stack:
            stream = raw = io.BufferedReader(cast(Any, opener()), 1 << 16)
            stack.callback(raw.detach if source == "-" else raw.close)
            if compressed := raw.peek(4).startswith(_COMPRESSED):
                from xopen import xopen  # slow to import

                inner = xopen(raw, "rb", threads=0)  # with threads, it starts programs
                stream = stack.enter_context(io.BufferedReader(cast(Any, inner), 1 << 16))
            if raw.seekable():
                _measure(stream, source)
            yield stream
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(source, "no such file") from None
    except IsADirectoryError:
        raise InputError(source, "this is a folder, not a file") from None
    except Exception as error:
        if compressed:  # each library behind xopen has errors of its own
            raise InputError(source, "the compressed data is damaged or cut short") from error
        if not isinstance(error, OSError | ValueError):  # ValueError: a NUL in the path
            raise
        raise InputError(source, (getattr(error, "strerror", "") or str(error)).lower()) from None


@contextmanager
def open_text(opener: Opener, source: str) -> Iterator[io.TextIOWrapper]:
    with unpacked(opener, source) as stream:
        encoding = json.detect_encoding(stream.peek(4)[:4])
        text = io.TextIOWrapper(stream, encoding, "replace", newline="\n")
        try:
            yield text
        finally:
            text.detach()  # or it would close standard input


def _measure(stream: io.BufferedReader, source: str) -> None:
    """Skipping to the limit is far quicker than reading records up to it."""
    start = stream.tell()
    stream.seek(start + LIMITS.log)
    if stream.read(1):
        raise InputError(source, over("the log", LIMITS.log))
    stream.seek(start)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("-", "standard input is closed")
    return sys.stdin.buffer
