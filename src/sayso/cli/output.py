"""Writing to whatever the output is: a terminal, a file, a pipe that closes early."""

import errno
import os
import sys

import click

from sayso.reports.plain import printable

MET = 1  # --fail-on was met
FAILED = 2  # bad usage, or an input that could not be read
INTERRUPTED = 130


def emit(text: str, encoding: str | None = None) -> bool:
    """Write to standard output. False if its reader has left, which changes no exit code."""
    if sys.stdout is None:
        return False
    own = sys.stdout.encoding or "utf-8"
    data = text.encode(encoding) if encoding else text.encode(own, "replace").decode(own)
    try:
        click.echo(data, nl=False, color=True)
    except OSError as error:
        # Python flushes once more at exit, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL
            complain(f"cannot write the output: {error.strerror}")
            sys.exit(FAILED)
        return False
    return True


def complain(problem: str) -> None:
    click.echo(f"sayso: {printable(problem)}", err=True)
