"""Rendering a report and sending it to its place."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypeGuard, assert_never, get_args

from sayso.cli.output import emit
from sayso.model.errors import UsageError
from sayso.model.report import Report

Output = Literal["terminal", "json", "markdown", "html"]
OUTPUTS: tuple[Output, ...] = get_args(Output)


def deliver(report: Report, output: Output, path: Path | None, *, everything: bool) -> None:
    """Write the report to `path`, or to standard output."""
    send(_render(report, output, everything, to_file=is_file(path)), output, path)


def is_file(path: Path | None) -> TypeGuard[Path]:
    return path is not None and str(path) != "-"


def send(text: str, output: str, path: Path | None) -> None:
    if not is_file(path):
        # A page, a comment or a sheet leaves the console, whatever encoding that has.
        emit(text, None if output in ("terminal", "json") else "utf-8")
        return
    try:
        path.write_text(text, "utf-8", newline="\n")
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def protect(inputs: Iterable[str | Path], path: Path | None) -> None:
    """A log is the only record of its session, and must not be lost to a slip."""
    if is_file(path) and path.resolve() in (Path(name).resolve() for name in inputs):
        raise UsageError(f"--output {path} would overwrite an input")


def _render(report: Report, output: Output, everything: bool, *, to_file: bool) -> str:
    # Each is loaded only when it is asked for: rich and Jinja2 are slow to load.
    match output:
        case "terminal":
            from sayso.reports import terminal

            screen = terminal.Screen() if to_file else terminal.Screen.of_stdout()
            return terminal.render(report, screen, everything=everything)
        case "json":
            from sayso.reports import json

            return json.render(report)
        case "markdown":
            from sayso.reports import markdown

            return markdown.render(report, everything=everything)
        case "html":
            from sayso.reports import html

            return html.render(report)
        case _:
            assert_never(output)
