"""`sayso serve`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import click

from sayso.cli.options import duration
from sayso.cli.output import emit
from sayso.model.errors import UsageError
from sayso.settings.extras import how_to_get
from sayso.settings.home import sayso_home

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="SAYSO_DATABASE_URL",
    help="Use this PostgreSQL database.  [default: SAYSO_DATABASE_URL, else SQLite]",
)


@contextmanager
def needing_web() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if (error.name or "").partition(".")[0] == "sayso":
            raise
        raise UsageError(f"the server needs an extra: {how_to_get('web')}") from None


def _host_name(value: str) -> str:
    if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,}", value, re.ASCII):
        raise click.BadParameter(f"{value!r} is not a name alone, such as sayso.example.com.")
    return value.lower()


@click.command(short_help="Serve the web app and the API.", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=7296, metavar="N", help="0 takes a free one."
)
@database_option
@click.option("--public", is_flag=True, help="Let visitors without a key check what they paste.")
@click.option("--live", is_flag=True, help="Offer a live agent, whose code runs in the sandbox.")
@click.option(
    "--live-per-day",
    type=click.IntRange(1, 100_000),
    default=50,
    metavar="N",
    help="Live runs in any 24 hours, for all visitors together.",
)
@click.option(
    "--allowed-host",
    "allowed_hosts",
    type=_host_name,
    multiple=True,
    metavar="NAME",
    help="A name that callers reach it by, such as a proxy's. Repeatable.",
)
@click.option(
    "--keep-days", type=click.IntRange(1, 36500), metavar="N", help="Delete runs that are older."
)
@click.option(
    "--max-size",
    type=click.IntRange(1, 256),
    default=32,
    metavar="MB",
    help="The largest request, and the largest log once unpacked.",
)
@click.option(
    "--rate",
    type=click.IntRange(min=1),
    default=120,
    metavar="N",
    help="Requests a minute for each caller. GET has ten times as many.",
)
@click.option("--timeout", type=duration, default="60s", help="Stop a check after this long.")
def serve(
    host: str,
    port: int,
    database: str | None,
    public: bool,
    live: bool,
    live_per_day: int,
    allowed_hosts: tuple[str, ...],
    keep_days: int | None,
    max_size: int,
    rate: int,
    timeout: float,
) -> None:
    """Serve the web app, the API and MCP over HTTP, and print the address.

    Beyond loopback it needs a key from `sayso api-key create`, or --public.
    """
    with needing_web():
        from sayso.web import serving
        from sayso.web.config import Config

    config = Config(
        home=sayso_home(),
        host=host,
        database=database,
        public=public,
        live=live,
        live_per_day=live_per_day,
        allowed_hosts=allowed_hosts,
        keep_days=keep_days,
        max_size=max_size * 10**6,
        rate=rate,
        timeout=timeout,
    )
    serving.serve(config, port, lambda address: emit(f"sayso is at {address}\n"))
