"""The changed files as a piece of evidence. Each file is its own source."""

import mimetypes
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import BlindSpot, Edit, Event, Piece, Place, Sight
from sayso.parsing.diffs import read_diff
from sayso.parsing.patches import hunks
from sayso.sources.github.pulls import File

_CHANGES: frozenset[Sight] = frozenset({"changes"})
_LOCK = regex(r"[.-]lock(\.json|\.yaml|b)?$|go\.sum$")
_MEDIA = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip")


def piece_of(files: Sequence[File], gap: str, texts: Mapping[str, str], source: str) -> Piece:
    """`texts` has the whole new content of some files. `gap` says why files are missing."""
    edits = [event for file in files for event in _events(file, texts.get(file.filename))]
    if gap:
        edits.append(BlindSpot(at=Place(source), reason=gap, hides=_CHANGES, warn=True))
    return Piece(source=source, format="diff", sees=_CHANGES, events=edits)


def _events(file: File, text: str | None) -> Iterator[Event]:
    name = file.filename
    diff = read_diff(f"--- a/file\n+++ b/file\n{file.patch or ''}")[0]
    whole = bool(file.patch) and not diff.cut
    edit = Edit(at=Place(name), path=name, action="replace", undated=True)
    changed = replace(edit, replacements=hunks(diff.hunks))
    if file.status == "removed":
        yield replace(edit, action="delete", before=diff.removed if whole else None)
    elif file.status in ("added", "copied"):
        content = diff.added if whole and file.status == "added" else text
        yield replace(changed, action="write", created=True, content=content)
    elif file.status == "renamed" and file.previous_filename:
        yield replace(changed, path=file.previous_filename, moved_to=name)
    elif text is not None and whole:
        yield replace(changed, content=text, before=_before(text, changed))
    elif file.status != "unchanged":
        yield changed
    if not whole and (file.changes or file.status not in ("renamed", "unchanged", "changed")):
        # A name that the description gives may be in any file of code, but not in these.
        inert = _LOCK.search(name) or (mimetypes.guess_type(name)[0] or "").startswith(_MEDIA)
        yield BlindSpot(
            at=Place(name),
            reason="GitHub gives no whole patch for a large, binary or empty file",
            hides=_CHANGES,
            about=name if inert or name.endswith(("__init__.py", ".gitkeep")) else None,
            warn=bool(file.changes),
        )


def _before(text: str, edit: Edit) -> str:
    """Not the base's content: that may have moved on since the branch left it."""
    text = text.removesuffix("\n") + "\n"
    for hunk in edit.replacements:
        text = text.replace(hunk.new, hunk.old, 1)
    return text
