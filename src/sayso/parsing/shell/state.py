"""What a shell remembers from one command to the next."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from sayso.model.shell import Step
from sayso.parsing.paths import resolve
from sayso.parsing.shell.flow import Flow
from sayso.parsing.shell.words import Word

_LONGEST_VALUE = 20_000  # `a=$a$a`, repeated, must not fill the memory
_MOST_VARIABLES = 200
_LONGEST_PATH = 4096


class Shell(Struct):
    home: str  # where the line began
    cwd: str
    variables: dict[str, Word]
    exits: list[Flow]  # the ways in which it can end early
    previous: str = ""
    pushed: tuple[str, ...] = ()
    errexit: bool = False
    pipefail: bool = False

    @classmethod
    def at(cls, cwd: str) -> Self:
        variables = {"HOME": Word("~"), "PWD": Word(cwd or "."), "TMPDIR": Word("/tmp", True)}
        return cls(cwd, cwd, variables, [])

    def child(self) -> "Shell":
        return Shell(
            self.home, self.cwd, dict(self.variables), [], self.previous, self.pushed,
            self.errexit, self.pipefail,
        )  # fmt: skip

    def assign(self, name: str, value: Word) -> None:
        if len(value.text) > _LONGEST_VALUE or len(self.variables) > _MOST_VARIABLES:
            self.variables.pop(name, None)
        else:
            self.variables[name] = value

    def apply(self, step: Step, output: str) -> None:
        """Take in a builtin's effect."""
        name, arguments = step.argv[0].lower(), step.argv[1:]
        if name == "set":
            self.set_options(arguments)
        elif name in ("unset", "read"):
            for variable in arguments:
                self.variables.pop(variable, None)
        elif name == "popd" and self.pushed:
            self._move(self.pushed[-1])
            self.pushed = self.pushed[:-1]
        elif name in ("cd", "pushd"):
            target = next((a for a in arguments if a == "-" or not a.startswith("-")), "~")
            if f"cd: {target}: " in output or f"no such file or directory: {target}" in output:
                return
            if name == "pushd":
                self.pushed += (self.cwd,)
            self._move(self.previous if target == "-" else resolve(self.cwd, target))

    def set_options(self, arguments: Sequence[str]) -> None:
        on = True
        for word in arguments:
            if word.startswith(("-", "+")) and not word.startswith("--"):
                on = word[0] == "-"
                self.errexit = on if "e" in word else self.errexit
            elif word == "errexit":
                self.errexit = on
            elif word == "pipefail":
                self.pipefail = on

    def printed_by(self, step: Step) -> Word | None:
        """The value of `$(step)`, for the few commands where it is plain."""
        if step.argv == ("cat",) and step.stdin is not None and not step.outputs:
            return Word(step.stdin.rstrip("\n"), step.dynamic)
        if step.argv == ("pwd",):
            return Word(self.cwd or ".")
        if step.argv == ("git", "rev-parse", "--show-toplevel") and self.home:
            return Word(self.home, True)
        if step.program == "mktemp":
            return Word("/tmp/tmp.XXXXXXXXXX", True)  # the name is unknown, but it is scratch
        return None

    def _move(self, directory: str) -> None:
        self.previous, self.cwd = self.cwd, directory[:_LONGEST_PATH]
        self.variables["PWD"] = Word(self.cwd or ".")
