"""A run as a folder in SAYSO_HOME. In the current folder, some tool might run its code."""

from pathlib import Path

from sayso.model.errors import SaysoError
from sayso.model.judged import Files


def save(files: Files, session: str, home: Path) -> Path:
    folder = home / "live-runs" / session
    try:
        folder.parent.mkdir(mode=0o700, exist_ok=True)
        for name, data in files.named().items():
            (folder / name).parent.mkdir(mode=0o700, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise SaysoError(f"cannot save the run in {folder}: {error.strerror}") from None
    return folder
