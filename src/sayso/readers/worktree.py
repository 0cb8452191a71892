"""The work tree as a digest, and the difference between two digests as edits."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sayso.git import Repository
from sayso.git.digest import GONE, contents, differences, digest
from sayso.model.errors import SaysoError
from sayso.model.receipt import Tree
from sayso.model.record import Edit, Place
from sayso.parsing.paths import is_prose, resolve
from sayso.parsing.syntax import without_comments

_MOST_PARSED = 100  # files
_LARGEST = 200_000  # bytes


class Change(Struct, frozen=True):
    edit: Edit
    hashes: tuple[str, str]


def snapshot(directory: Path, home: Path) -> Tree | None:
    """None outside git. Raises SaysoError if there is a repository that git cannot read."""
    places = (directory, *directory.parents)
    top = next((place for place in places if os.path.lexists(place / ".git")), None)
    if top is None:
        return None
    repository = Repository(directory)
    if not repository.top.samefile(top):  # `core.worktree` could point at any folder
        raise SaysoError(f"git's settings put the work tree elsewhere, at {repository.top}")
    tree = digest(repository, home)
    names = [name for name in tree.files if not is_prose(name)][:_MOST_PARSED]
    texts = {name: _on_disk(tree, name) for name in names}
    return replace(tree, code={name: _code(name, text) for name, text in texts.items() if text})


def changes(old: Tree, new: Tree, now: Tree | None, at: Place) -> Iterator[Change]:
    """With content where git or the disk, as it is `now`, still has both sides.

    Raises SaysoError if git cannot compare the two.
    """
    if old == new:
        return
    repository = None
    with suppress(SaysoError):
        repository = Repository(Path(new.top))
    found = differences(repository, old, new)
    kept = contents(repository, [h for pair in found.values() for h in pair]) if repository else {}

    def text(name: str, blob: str) -> str | None:
        if blob == GONE:
            return ""
        if blob in kept:
            return _text(kept[blob])
        return _on_disk(now, name) if now and now.files.get(name) == blob else None

    for name, (was, is_) in found.items():
        before, after = text(name, was), text(name, is_)
        codes = {
            tree.code.get(name) or (_code(name, side) if side else blob)
            for tree, side, blob in ((old, before, was), (new, after, is_))
        }
        # One side alone would make every line look new.
        whole = before is not None and after is not None
        edit = Edit(
            at=at,
            path=resolve(new.top, name),
            action="delete" if is_ == GONE else "write",
            before=before if whole and was != GONE else None,
            content=after if whole and is_ != GONE else None,
            created=was == GONE,
            undated=len(codes) == 1 and not whole,  # only comments changed: no run is stale
        )
        yield Change(edit, (was, is_))


def _code(name: str, text: str) -> str:
    lines = (line.rstrip() for line in without_comments(name, text).split("\n"))
    return hashlib.sha256("\n".join(filter(None, lines)).encode()).hexdigest()


def _on_disk(tree: Tree, name: str) -> str | None:
    path = Path(tree.top, name)
    with suppress(OSError):
        if not path.is_symlink() and path.is_file() and path.stat().st_size <= _LARGEST:
            return _text(path.read_bytes())
    return None


def _text(data: bytes) -> str | None:
    return None if b"\0" in data else data.decode(errors="replace").replace("\r\n", "\n")
