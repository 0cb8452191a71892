"""An agent's command line to a receipt, and that receipt to evidence."""

import shutil
import sys

from sayso.model.errors import RefusedError, UsageError
from sayso.model.receipt import Receipt
from sayso.model.record import Piece
from sayso.sources.receipts import Witnessed, piece_of
from sayso.witness import Runtime


def run_line(runtime: Runtime, line: str, timeout: float) -> Receipt:
    if not line.strip():
        raise UsageError("the command is empty")
    try:
        return runtime.run([*_shell(), line], timeout=timeout)
    except RefusedError as error:
        advice = "The command did not run. Tell the user, and do not look for another way to run it"
        raise RefusedError(f"{error}. {advice}.") from None


def evidence_of(receipt: Receipt) -> Piece:
    """Earlier receipts are left out: a server outlives a task, and cannot see all that changed."""
    return piece_of(
        Witnessed(f"receipts of session {receipt.session}", receipt.session, [receipt], {})
    )


def _shell() -> list[str]:
    if sys.platform == "win32":
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command"]
    return ["bash" if shutil.which("bash") else "sh", "-c"]  # agents write for bash
