"""Which folders count as the current project. Git's own files are read; git is not run."""

import os
import unicodedata
from pathlib import Path

from msgspec import Struct


class Project(Struct, frozen=True):
    """`checkouts` holds the one that the person is in, then the repository's other worktrees."""

    checkouts: tuple[Path, ...]
    above: tuple[Path, ...] = ()  # outside a repository: the folders above, nearest first

    def distance(self, started_in: str) -> int | None:
        """0 for a session of this checkout, more for one further off, None for another project."""
        folder = Path(started_in)
        if not folder.is_absolute():
            return None
        # A worktree may lie inside the main checkout, so the deepest match decides.
        holders = [root for root in self.checkouts if _key(folder).is_relative_to(_key(root))]
        if holders:
            return int(max(holders, key=lambda root: len(root.parts)) != self.checkouts[0])
        return next((n for n, up in enumerate(self.above, 1) if _key(up) == _key(folder)), None)


def project_of(cwd: Path) -> Project:
    cwd = cwd.resolve()
    for folder in (cwd, *cwd.parents):
        # A repository of dotfiles does not make the whole home folder one project.
        if folder != cwd and _is_too_wide(folder):
            break
        if os.path.exists(folder / ".git"):  # noqa: PTH110 - Path.exists raises where it may not look
            others = (tree for tree in _worktrees(folder) if tree != folder)
            return Project((folder, *others))
    above = tuple(folder for folder in cwd.parents if not _is_too_wide(folder))
    return Project((cwd,), above)


def _is_too_wide(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder) or folder == folder.parent


def _worktrees(checkout: Path) -> list[Path]:
    """See https://git-scm.com/docs/gitrepository-layout."""
    own = _pointer(checkout / ".git") or checkout / ".git"
    common = _pointer(own / "commondir") or own
    linked = (_pointer(note) for note in sorted(common.glob("worktrees/*/gitdir")))
    return [git.parent for git in (common, *linked) if git and git.name == ".git"]


def _pointer(file: Path) -> Path | None:
    try:
        target = os.fsdecode(file.read_bytes()).removeprefix("gitdir:").strip()
        return (file.parent / target).resolve()
    except (OSError, ValueError):
        return None


def _key(folder: Path) -> Path:
    """One spelling for a folder: macOS has links such as /tmp, and two ways to write accents."""
    try:
        real = os.path.realpath(folder) if not folder.drive.startswith("\\\\") else str(folder)
    except (OSError, ValueError):
        real = str(folder)
    return Path(unicodedata.normalize("NFC", real))
