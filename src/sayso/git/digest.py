"""A digest of the work tree, and how two digests differ.

A file's hash is its blob id. It can then be compared with a commit's, so that committing a file is
not taken for changing it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sayso.git.changes import blobs, tracked_changes
from sayso.git.repository import Repository
from sayso.model.errors import SaysoError
from sayso.model.receipt import Tree

GONE = ""
MOST_FILES = 5_000
_BATCH = 100  # paths to a command line


def digest(repository: Repository, leave_out: Path) -> Tree:
    """HEAD, and each changed or untracked file that git does not ignore. Raises SaysoError."""
    top = repository.top
    head = ""
    with suppress(SaysoError):  # there is no commit yet
        head = repository.commit("HEAD")
    names = set(repository.fields("ls-files", "--others", "--exclude-standard", "-z"))
    changes = tracked_changes(repository, head or _empty_tree(repository))
    names.update(name for old, new, _ in changes for name in (old, new) if name)
    hidden = leave_out.resolve()
    # A name that is not Unicode cannot be signed, and a folder is a repository of its own.
    kept = sorted(
        name
        for name in names
        if name.encode(errors="replace").decode() == name
        and not (top / name).is_relative_to(hidden)
        and ((top / name).is_symlink() or not (top / name).is_dir())
    )
    if len(kept) > MOST_FILES:
        raise SaysoError(f"over {MOST_FILES} files are changed or untracked")
    files = dict.fromkeys(kept, GONE)
    plain = []
    for name in kept:
        if (top / name).is_symlink():  # git keeps where it points; the target is not ours to read
            target = os.fsencode((top / name).readlink())
            files[name] = repository.run("hash-object", "--stdin", stdin=target).decode().strip()
        elif (top / name).is_file():
            plain.append(name)
    files.update(_hashes(repository, plain))
    return Tree(top=str(top), head=head, files=files)


def differences(repository: Repository | None, old: Tree, new: Tree) -> dict[str, tuple[str, str]]:
    """Each file's hash on both sides, where they differ. Raises SaysoError if git cannot tell."""
    if old.head == new.head and old.files.keys() == new.files.keys():
        before, after = old.files, new.files
    elif repository is None:
        raise SaysoError(f"the repository at {old.top} is gone")
    else:
        before = _committed(repository, old.head) | old.files
        after = _committed(repository, new.head) | new.files
        if old.head != new.head:
            # Filters are off, so such a file hashes one way on disk and another in a commit.
            for name in repository.fields("ls-files", "-z", "--", ":(attr:!filter,exclude)"):
                if (name in old.files) != (name in new.files):
                    after[name] = before.get(name, GONE)
    pairs = {name: (before.get(name, GONE), after.get(name, GONE)) for name in {*before, *after}}
    return {name: pair for name, pair in sorted(pairs.items()) if pair[0] != pair[1]}


def contents(repository: Repository, hashes: Sequence[str]) -> dict[str, bytes]:
    """Those of the small files that git has kept."""
    return blobs(repository, set(hashes) - {GONE})


def _hashes(repository: Repository, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    readable = [name for name in names if os.access(repository.top / name, os.R_OK)]
    yield from ((name, "unreadable") for name in set(names).difference(readable))
    for start in range(0, len(readable), _BATCH):
        batch = readable[start : start + _BATCH]
        yield from zip(batch, repository.line("hash-object", "--", *batch).split(), strict=True)


def _committed(repository: Repository, head: str) -> dict[str, str]:
    rows = repository.fields("ls-tree", "-r", "-z", repository.commit(head)) if head else []
    entries = (row.split("\t", 1) for row in rows)
    return {name: about.split()[2] for about, name in entries if " blob " in about}


def _empty_tree(repository: Repository) -> str:
    return repository.line("hash-object", "-t", "tree", "--stdin")
