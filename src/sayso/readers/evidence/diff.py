"""Every change of the work at once: a unified diff, or whole files before and after."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sayso.git import ChangedFile
from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Edit, Event, Piece, Place, Sight
from sayso.parsing.diffs import FileDiff, read_diff
from sayso.parsing.patches import hunks
from sayso.readers.evidence.text import decoded, without_escapes

_CHANGES: frozenset[Sight] = frozenset({"changes"})
# Copying from a terminal pads the lines, and the spaces would become part of a path.
_HEADER = regex(r"(?m)^(?:diff|---|\+\+\+|rename|new file|deleted file) .*+")


def read(text: str, source: str) -> Piece:
    text = without_escapes(text) if "\n\x1b" in f"\n{text}" else text
    files = read_diff(_HEADER.sub(lambda header: header[0].rstrip(" "), text))
    if not files and text.strip():
        raise InputError(source, "not a unified diff")
    events = [event for file in files for event in _of_diff(file, Place(source, file.line))]
    return Piece(source=source, format="diff", sees=_CHANGES, events=events, text=text)


def of_files(files: Iterable[ChangedFile], source: str) -> Piece:
    events = [_of_file(file, Place(source)) for file in files]
    return Piece(source=source, format="git", sees=_CHANGES, events=events)


def _of_diff(file: FileDiff, at: Place) -> Iterator[Event]:
    whole = not (file.cut or file.binary)
    edit = Edit(at=at, path=file.path, action="replace", undated=True)
    if file.action == "deleted":
        yield replace(edit, action="delete", before=file.removed if whole else None)
    elif file.action == "created":
        content = file.added if whole and file.old_path == file.path else None  # else it is a copy
        yield replace(
            edit, action="write", created=True, content=content, replacements=hunks(file.hunks)
        )
    elif file.action == "moved":
        yield replace(edit, path=file.old_path, moved_to=file.path, replacements=hunks(file.hunks))
    else:
        yield replace(edit, replacements=hunks(file.hunks))
    if file.cut:
        yield BlindSpot(at=at, reason="the diff is cut short", hides=_CHANGES, warn=True)


def _of_file(file: ChangedFile, at: Place) -> Edit:
    old_path, path = (name.encode(errors="replace").decode() for name in (file.old_path, file.path))
    return Edit(
        at=at,
        path=old_path or path,
        action="write" if path else "delete",
        before=_text(file.before),
        content=_text(file.after),
        created=not old_path,
        moved_to=path if old_path not in ("", path) else "",
        undated=True,
    )


def _text(content: bytes | None) -> str | None:
    text = None if content is None else decoded(content)
    return None if text is None or "\0" in text else text
