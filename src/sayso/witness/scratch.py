"""A throw-away project for code that nobody has read."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sayso.model.errors import RefusedError
from sayso.witness.recorder import Recorder


@contextmanager
def scratch(session: str, home: Path) -> Iterator[Recorder]:
    """A recorder for an empty folder, in the sealed sandbox. Raises RefusedError at once.

    Its receipts are signed with the key in `home`, but go into a ledger that is deleted with the
    folder: they hold the code, and must not outlive a run that is deleted.
    """
    try:
        temporary = tempfile.TemporaryDirectory(prefix="sayso-")
    except OSError as error:
        raise RefusedError(f"cannot make a temporary folder: {error.strerror}") from None
    with temporary as name:
        top = Path(name).resolve()
        (top / "work").mkdir()
        recorder = Recorder(
            agent="",
            session=session,
            directory=top / "work",
            home=home,
            sandboxed=True,
            approve=None,
            sealed=True,
            ledger=top / "ledger.db",
        )
        recorder.confinement()
        yield recorder
