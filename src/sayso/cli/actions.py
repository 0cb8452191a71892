"""Speaking to the runner of GitHub Actions. Elsewhere these do nothing."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from sayso.cli.output import complain
from sayso.model.report import Report
from sayso.reports import github


def _is_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


@contextmanager
def commands_off(*, on_stdout: bool) -> Iterator[None]:
    """The runner obeys `::` and `##[` in a step's output, and a report quotes strangers."""
    if not _is_actions():
        yield
        return
    key = secrets.token_hex(16)
    click.echo(f"::stop-commands::{key}", err=not on_stdout)
    try:
        yield
    finally:
        click.echo(f"::{key}::", err=not on_stdout)


def show(report: Report, *, on_stdout: bool) -> None:
    """Write the annotations and the step summary."""
    if not _is_actions():
        return
    click.echo("".join(github.annotations(report)).encode(), nl=False, err=not on_stdout)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("ab") as summary:
                summary.write(github.page(report, github.LONGEST_SUMMARY - summary.tell()).encode())
        except OSError as error:
            complain(f"cannot write the step summary: {error.strerror}")


def warn(problem: str) -> None:
    if _is_actions():
        click.echo(github.annotation("warning", problem).encode(), nl=False, err=True)
    else:
        complain(problem)
