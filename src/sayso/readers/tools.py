"""What a client's tools are, said once for its own reader and for ATIF."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from sayso.model.record import Place, Progress, Replacement
from sayso.readers.values import Row

# "editor" is one tool whose `command` argument says what it does. "prose" is never evidence.
Kind = Literal[
    "shell", "poll", "kill", "write", "replace", "patch", "delete", "editor", "read", "search",
    "delegate", "prose",
]  # fmt: skip


class Result(Struct, frozen=True, kw_only=True):
    """A call's outcome, with whatever the client recorded beside the text."""

    at: Place
    text: str = ""
    failed: bool = False  # the tool itself, which says nothing of a command's exit code
    progress: Progress = "done"
    exit_code: int | None = None
    cut: bool = False
    handle: str = ""  # the client's name for a command that is still running
    path: str = ""
    before: str | None = None
    after: str | None = None
    created: bool | None = None
    hunks: tuple[Replacement, ...] = ()


def as_given(result: Result) -> Result:
    return result


def refused_if_failed(result: Result) -> Result:
    """For clients whose shell tool fails only when the command never started."""
    stopped = result.failed and result.progress == "done" and result.exit_code is None
    return replace(result, progress="refused") if stopped else result


class Tools(Struct, frozen=True, kw_only=True):
    """`ran` and `shown` take the client's wrapping off a command's output and a file's content."""

    kinds: Mapping[str, Kind]
    ran: Callable[[Result], Result] = refused_if_failed
    shown: Callable[[Result], Result] = as_given
    keeps_folder: bool = False  # a `cd` lasts into the next command


def named(**names: str) -> dict[str, Kind]:
    """A table of tools, from each kind's names with spaces between them."""
    return {name: kind for kind in get_args(Kind) for name in names.get(kind, "").split()}


def argument(given: Row, *names: str) -> str | None:
    """The first of these arguments that is text. Clients spell the same one in several ways."""
    return next((given[name] for name in names if isinstance(given.get(name), str)), None)
