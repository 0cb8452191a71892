"""`sayso hook`, for the help. `__main__` starts the hook without coming here."""

import click


@click.command(short_help="Judge an agent's closing message for its client.")
@click.option(
    "--min-confidence",
    metavar="NUMBER",
    help="Send the agent back only for an alarm of this confidence or more, 0 to 1.",
)
def hook(min_confidence: str | None) -> None:
    """Read a client's hook payload on standard input, and print the reply that it accepts.

    Clients run this; `sayso install` registers it. It always exits 0.
    SAYSO_HOOK=off|warn|block sets what a false claim leads to.
    """
    from sayso.hooks import serve

    serve(min_confidence)
