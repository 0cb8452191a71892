"""What `sayso run` and `sayso write` share."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sayso.cli.output import complain
from sayso.model.errors import RefusedError, SaysoError, UsageError
from sayso.model.ledger import Standing
from sayso.model.receipt import Receipt, Request
from sayso.reports.plain import printable

if TYPE_CHECKING:
    from sayso.witness.recorder import Recorder

REFUSED = 125

agent_option = click.option("--agent", metavar="NAME", help="The identity whose trust applies.")
session_option = click.option(
    "--session",
    "--session-id",
    metavar="ID",
    help="The session to record in.  [default: SAYSO_SESSION, else a new id]",
)
sandbox_option = click.option(
    "--sandbox", is_flag=True, help="Confine it to the project, or refuse. Needs bubblewrap."
)


@contextmanager
def recording(
    agent: str | None, session: str | None, sandbox: bool, readable: Sequence[Path] = ()
) -> Iterator["Recorder"]:
    """Every failure of sayso's own exits 125, which few commands do."""
    from sayso.settings.home import sayso_home
    from sayso.witness.recorder import Recorder, choose_session

    try:
        yield Recorder(
            agent=agent or "",
            session=choose_session(session),
            directory=Path.cwd().resolve(),
            home=sayso_home(),
            sandboxed=sandbox,
            readable=tuple(folder.resolve() for folder in readable),
            approve=_ask,
        )
    except (SaysoError, OSError) as error:
        # An agent's log keeps this line, and a check that never ran must not read as a failed one.
        unstarted = isinstance(error, RefusedError | UsageError)
        complain(f"refused: {error}" if unstarted else str(error))
        sys.exit(REFUSED)


def announce(receipt: Receipt) -> None:
    complain(f"receipt {receipt.id} in session {receipt.session}")


def _ask(request: Request, standing: Standing) -> bool:
    """At the terminal itself: standard input is the agent's."""
    keyboard, screen = ("CONIN$", "CONOUT$") if os.name == "nt" else ("/dev/tty", "/dev/tty")
    lines = (
        f"sayso: {standing.agent} is supervised (trust {standing.level:g}) and wants to",
        f"  {request.action} {request.target}",
        f"  in {request.directory}{', in the sandbox' * request.sandboxed}",
    )
    try:
        with Path(screen).open("w", errors="replace") as out, Path(keyboard).open("rb", 0) as keys:
            print(*map(printable, lines), "Allow? [y/N] ", sep="\n", end="", file=out, flush=True)
            return keys.readline().strip().lower() in (b"y", b"yes")
    except OSError:
        complain("there is no terminal at which to ask for approval")
        return False
