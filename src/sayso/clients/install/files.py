"""Another program's settings file, read and replaced with its encoding, mode and links kept."""

import codecs
import os
import shutil
import tempfile
from pathlib import Path

from msgspec import Struct

from sayso.model.errors import InputError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),  # what `>` writes in Windows PowerShell
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-8"),
)


class File(Struct, frozen=True):
    path: Path
    text: str | None  # None: there is no such file
    mark: bytes = b""
    encoding: str = "utf-8"


def read(path: Path) -> File:
    """Raises InputError."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(str(path), "not a regular file")
        data = path.read_bytes()
        mark, encoding = next(pair for pair in _MARKS if data.startswith(pair[0]))
        return File(path, data.removeprefix(mark).decode(encoding), mark, encoding)
    except FileNotFoundError:
        return File(path, None)
    except OSError as error:
        raise InputError(str(path), f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise InputError(str(path), "not UTF-8 text") from None


def replace(file: File, text: str | None, *, private: bool = True) -> None:
    """Put `text` in the file's place in one step, or delete the file. Raises InputError."""
    real = Path(os.path.realpath(file.path))  # a link into a dotfiles repository stays a link
    try:
        # A rename needs only the folder's permission, so it would go through a read-only file.
        if file.text is not None and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
            raise InputError(str(file.path), "it is read-only")
        if text is None:
            real.unlink()
            return
        real.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".sayso-", dir=real.parent) as folder:
            new = Path(folder, real.name)
            with new.open("wb") as stream:
                stream.write(file.mark + text.encode(file.encoding))
                stream.flush()
                os.fsync(stream.fileno())
            if file.text is not None:
                _copy_access(real, new)
            elif private:
                new.chmod(0o600)
            if read(file.path) != file:  # a running client saves its settings too
                raise InputError(str(file.path), "another program has just changed it; try again")
            new.replace(real)
    except OSError as error:
        raise InputError(str(file.path), f"cannot be written: {error.strerror}") from None


def _copy_access(old: Path, new: Path) -> None:
    was, now = old.stat(), new.stat()
    if (was.st_uid, was.st_gid) != (now.st_uid, now.st_gid):
        shutil.chown(new, was.st_uid, was.st_gid)
    shutil.copymode(old, new)
