"""Deleting sayso's data, by name: SAYSO_HOME may be a folder that holds other things too."""

from contextlib import suppress
from pathlib import Path

from sayso.clients.install.changes import NOTES
from sayso.model.errors import InputError

_OURS = (
    "ledger.db", "ledger.db-*", "hook.db", "hook.db-*", "hook-failures.log*", "keys/signing.key",
    "audit.db", "audit.db-*", "runs.db", "runs.db-*",
    "keys/trusted/*.pub", f"{NOTES}/*.json", f"replies/{'[0-9a-f]' * 64}.json",
    "live-runs/live-*/*.*", "live-runs/live-*/code/*.*",
)  # fmt: skip


def purge(home: Path, *, dry_run: bool = False) -> int:
    """Returns how many files that is. Raises InputError."""
    doomed = [path for pattern in _OURS for path in home.glob(pattern)]
    if dry_run:
        return len(doomed)
    for path in doomed:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(str(path), f"cannot be deleted: {error.strerror}") from None
    folders = {home / up for path in doomed for up in path.relative_to(home).parents}
    folders |= {(home / pattern).parent for pattern in _OURS}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # it holds something else
            folder.rmdir()
    return len(doomed)
