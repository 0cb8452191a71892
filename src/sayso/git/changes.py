"""How the work tree differs from a commit."""

import io
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from sayso.git.repository import Repository
from sayso.model.errors import SaysoError

LARGEST_FILE = 1_000_000  # bytes


class ChangedFile(Struct, frozen=True, kw_only=True):
    """A path is empty on the side that lacks the file. A content is None if it was not read."""

    old_path: str
    path: str
    before: bytes | None
    after: bytes | None


def changes_since(
    repository: Repository, revision: str, ignored: Collection[Path] = ()
) -> Iterator[ChangedFile]:
    """Committed, staged, unstaged and untracked changes, less the untracked files in `ignored`."""
    base = repository.commit(revision)
    # What a base branch gained after the work left it is no part of the work.
    with suppress(SaysoError):
        base = repository.line("merge-base", base, "HEAD")
    tracked = list(tracked_changes(repository, base))
    others = repository.fields("ls-files", "--others", "--exclude-standard", "-z")
    untracked = {path for path in others if repository.top / path not in ignored}
    kept = blobs(repository, {blob for _, _, blob in tracked})
    for old_path, path, blob in tracked:
        if not path and old_path in untracked:  # after `git rm --cached`
            untracked.remove(path := old_path)
        after = _content(repository.top / path) if path else None
        yield ChangedFile(old_path=old_path, path=path, before=kept.get(blob), after=after)
    for path in sorted(untracked):
        yield ChangedFile(
            old_path="", path=path, before=None, after=_content(repository.top / path)
        )


def tracked_changes(repository: Repository, base: str) -> Iterator[tuple[str, str, str]]:
    """Each changed file's old path, new path and old blob."""
    with TemporaryDirectory() as folder:
        index = Path(folder, "index")  # `git diff` rewrites the index, so it gets a copy
        with suppress(FileNotFoundError):
            real = repository.top / repository.line("rev-parse", "--git-path", "index")
            shutil.copy2(real, index)
        options = ("--raw", "-z", "--find-renames", "--no-abbrev")
        fields = iter(repository.fields("diff", *options, base, "--", index=index))
    for entry in fields:
        _, _, blob, _, status = entry.split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        yield "" if status == "A" else old_path, "" if status == "D" else path, blob


def blobs(repository: Repository, hashes: Collection[str]) -> dict[str, bytes]:
    listed = repository.run("cat-file", "--batch-check", stdin="\n".join(hashes).encode())
    rows = (line.split() for line in listed.splitlines())
    small = [row[0] for row in rows if row[1] == b"blob" and int(row[2]) <= LARGEST_FILE]
    stream = io.BytesIO(repository.run("cat-file", "--batch", stdin=b"\n".join(small)))
    found = {}
    for name in small:
        size = int(stream.readline().split()[2])
        found[name.decode()] = stream.read(size + 1)[:-1]
    return found


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_symlink():  # git keeps where it points; the target is not ours to read
            return os.fsencode(path.readlink())
        if path.is_file() and path.stat().st_size <= LARGEST_FILE:
            return path.read_bytes()
    return None
