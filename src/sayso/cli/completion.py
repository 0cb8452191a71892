"""What the shell offers for a value. Each loads what it needs only when Tab is pressed."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from sayso.model.errors import SaysoError

_MOST = 50


def files(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """For a name that must reach sayso as it was typed, and so is no `click.Path`."""
    return [CompletionItem(typed, type="file")]


def rules(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from sayso.rules import RULES

    return [name for name in RULES if name.startswith(typed)]


def tickets(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from sayso.live.tickets import SHIPPED

    return [name for name in SHIPPED if name.startswith(typed)]


def recorded(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """The ledger's sessions."""
    from sayso.ledger import Ledger

    with suppress(SaysoError), Ledger.open(read_only=True) as ledger:
        return _plain([one.session for one in ledger.sessions()], typed)
    return []


def sessions(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """This project's logs, and the ledger's sessions."""
    from sayso.sources.projects import project_of
    from sayso.sources.sessions import stored_sessions

    logs = islice(stored_sessions(project_of(Path.cwd()), id_prefix=typed), _MOST)
    return _plain([*(log.id for log in logs), *recorded(context, parameter, typed)], typed)


def _plain(names: list[str], typed: str) -> list[str]:
    """An id comes from a log, and bash puts it on the command line unquoted."""
    safe = (name for name in names if name.replace("-", "").replace("_", "").isalnum())
    return [name for name in dict.fromkeys(safe) if name.startswith(typed)][:_MOST]
