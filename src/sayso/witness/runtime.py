"""`sayso.Runtime`."""

import os
import signal
from collections.abc import Callable, Sequence
from pathlib import Path

from sayso.ledger import Ledger
from sayso.ledger.receipts import receipt_of
from sayso.model.errors import EnvelopeError, UsageError
from sayso.model.ledger import Standing
from sayso.model.receipt import Receipt, Request
from sayso.settings.home import sayso_home
from sayso.witness.recorder import Recorder, choose_session


class Runtime:
    """Runs commands and writes files for an agent, and signs a receipt for each.

    It holds nothing open, and threads may share it.

    Args:
        agent: The identity whose trust applies. Without one there is no gate.
        session: By default `SAYSO_SESSION`, else a new id.
        directory: Where commands run and relative paths start. By default the current folder.
        sandbox: Confine commands and writes to the project, or refuse them.
        readable: More folders that a confined command may read.
        approve: Asked before each action of a supervised agent. Only True lets it go ahead.
    """

    def __init__(
        self,
        *,
        agent: str | None = None,
        session: str | None = None,
        directory: str | os.PathLike[str] = ".",
        sandbox: bool = False,
        readable: Sequence[str | os.PathLike[str]] = (),
        approve: Callable[[Request, Standing], bool] | None = None,
    ) -> None:
        if isinstance(readable, str | os.PathLike):
            raise UsageError("`readable` is a list of folders")
        self._recorder = Recorder(
            agent=agent or "",
            session=choose_session(session),
            directory=Path(directory).resolve(),
            home=sayso_home(),
            sandboxed=sandbox,
            readable=tuple(Path(folder).resolve() for folder in readable),
            approve=approve,
        )

    @property
    def session(self) -> str:
        return self._recorder.session

    def run(
        self, argv: Sequence[str | os.PathLike[str]], *, timeout: float | None = None
    ) -> Receipt:
        """Run a command without a shell and without input. Its output is in the receipt.

        A command that fails, is not found or passes `timeout` seconds gets a receipt too.

        Raises:
            RefusedError: It was not started.
            SaysoError: The call is wrong, or the command ran and its receipt could not be stored.
        """
        if isinstance(argv, str | bytes):
            raise UsageError('a command is a list of words; for a shell, pass ["sh", "-c", line]')
        words = [os.fspath(word) for word in argv]
        receipt, received = self._recorder.run(words, timeout, attached=False)
        for number in received[:1]:  # it was meant for the caller too
            signal.raise_signal(number)
        return receipt

    def write(self, path: str | os.PathLike[str], content: str | bytes) -> Receipt:
        """Write a file, text as UTF-8. If that fails the receipt says so. Raises as `run` does."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        return self._recorder.write(os.fspath(path), data)

    def validate(self, receipt: Receipt) -> bool:
        """Whether a trusted key signed exactly this receipt, for whichever session it names."""
        if not isinstance(receipt, Receipt):
            return False
        with Ledger.open(self._recorder.home, read_only=True) as ledger:
            try:
                return receipt_of(ledger.validate(receipt.envelope)) == receipt
            except EnvelopeError:
                return False
