"""Putting an entry into its file, and taking it out so that the file is as it was."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from sayso.clients.install import files
from sayso.clients.install.entries import Entry, Keys
from sayso.model.errors import InputError
from sayso.settings.home import sayso_home

State = Literal["absent", "current", "outdated"]
NOTES = "installs"
_HOLLOW = re.compile(r"\s*(\{\s*\})?\s*")


class _Before(msgspec.Struct, frozen=True):
    """Afterwards, a person's empty file or `"hooks": {}` looks the same as one of ours."""

    keys: tuple[Keys, ...] = ()
    hollow: str | None = None  # the text of a file that held nothing
    folders: int = 0  # how many had to be made


def state(entry: Entry) -> State:
    """Raises InputError, as do the others here. The file is then as it was."""
    text = files.read(entry.path).text or ""
    with _explaining(entry):
        if entry.removed(text) == text:
            return "absent"
        return "current" if entry.added(text) == text else "outdated"


def register(entry: Entry, *, dry_run: bool = False, private: bool = True) -> State:
    """Returns the state that it found."""
    found = state(entry)
    file = files.read(entry.path)
    text = file.text or ""
    with _explaining(entry):
        new = entry.added(text)
        entry.removed(new)  # it still parses
    if dry_run or found == "current":
        return found
    before = _Before(
        keys=tuple(entry.keys_in(text)),
        hollow=file.text if _HOLLOW.fullmatch(text) else None,
        folders=sum(not os.path.lexists(folder) for folder in entry.path.parents),
    )
    files.replace(file, new, private=private)
    if found == "absent":
        with suppress(InputError):  # without the note, uninstall drops empty keys too
            files.replace(files.read(_note(entry)), msgspec.json.encode(before).decode())
    return found


def unregister(entry: Entry, *, dry_run: bool = False) -> bool:
    """Returns whether it was there."""
    file = files.read(entry.path)
    before = _Before()
    with suppress(OSError, msgspec.DecodeError):
        before = msgspec.json.decode(_note(entry).read_bytes(), type=_Before)
    with _explaining(entry):
        new: str | None = entry.removed(file.text or "", before.keys)
    if new == (file.text or "") or dry_run:
        return new != (file.text or "")
    if _HOLLOW.fullmatch(new or "") and (before.hollow is not None or not entry.path.is_symlink()):
        new = before.hollow
    files.replace(file, new)
    with suppress(OSError):
        _note(entry).unlink()
        for folder in entry.path.parents[: before.folders]:
            folder.rmdir()
    return True


def _note(entry: Entry) -> Path:
    place = ascii((str(entry.path), entry.what, getattr(entry, "under", ())))
    return sayso_home() / NOTES / f"{sha256(place.encode()).hexdigest()[:16]}.json"


@contextmanager
def _explaining(entry: Entry) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(str(entry.path), str(error)) from None
    except RecursionError:
        raise InputError(str(entry.path), "nested too deeply to be settings") from None
