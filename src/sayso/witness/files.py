"""Writing a file whole or not at all."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from sayso.model.errors import RefusedError
from sayso.witness.sandbox import guarded, project_of


def check_place(path: Path, directory: Path, home: Path, *, confined: bool) -> None:
    """`path` has its links resolved. Raises RefusedError."""
    if path.is_relative_to(home.resolve()):
        raise RefusedError(f"{path} is in SAYSO_HOME, which only sayso writes")
    if path.exists() and not path.is_file():
        raise RefusedError(f"{path} is not a regular file")
    if confined:
        project = project_of(directory)
        if not path.is_relative_to(project):
            raise RefusedError(f"{path} is outside the project {project}")
        # Some file systems ignore case.
        in_git = ".git" in (part.lower() for part in path.relative_to(project).parts)
        if in_git or any(path.is_relative_to(folder) for folder in guarded(project)):
            raise RefusedError(f"{path} is read-only in the sandbox")


def replace_file(path: Path, content: bytes) -> None:
    """Raises OSError, and the old content is then still there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("ab").close()  # renaming over it would ignore that it is read-only
    draft = path.with_name(f".sayso-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
