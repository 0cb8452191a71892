"""A command line, lowered to the simple commands that it holds."""

from typing import Literal

from msgspec import Struct

# What the line's exit status proves of one step. "ran": it started, but its status was lost to a
# pipe, `;` or `|| true`. "maybe": it is not known whether it started, or whether it was the one
# that failed.
StepResult = Literal["succeeded", "failed", "ran", "maybe", "not-run"]


def bare_name(word: str) -> str:
    return word.replace("\\", "/").rpartition("/")[2].removesuffix(".exe")


class Output(Struct, frozen=True):
    """A file that a step's output is redirected to."""

    path: str
    append: bool = False


class Step(Struct, frozen=True, kw_only=True):
    """One simple command."""

    argv: tuple[str, ...]  # unquoted, without launchers such as `timeout`, `npx` or `uv run`
    text: str  # as it stands in the command line, without a here-document's body
    cwd: str = ""  # after any `cd` before it
    launchers: tuple[str, ...] = ()  # the words that were taken off the front of argv
    stdin: str | None = None  # a here-document or here-string
    outputs: tuple[Output, ...] = ()
    piped_to: tuple[str, ...] = ()  # the programs after it in its pipeline
    piped_from: bool = False  # its input is the output of the step before it
    shown: bool = True  # its output reaches the log, if only through `piped_to`
    background: bool = False
    dynamic: bool = False  # an argument holds an expansion whose value is unknown
    result: StepResult = "maybe"

    @property
    def program(self) -> str:
        return bare_name(self.argv[0]) if self.argv else ""


class Script(Struct, frozen=True):
    steps: tuple[Step, ...]
    understood: bool = True  # False: part of the line did not parse, and may have done anything
