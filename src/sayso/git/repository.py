"""Running git in a repository whose settings an agent may have written."""

import os
import subprocess
from pathlib import Path

from sayso.model.errors import SaysoError, UsageError

_SECONDS = 120
_SETTINGS = {"core.fsmonitor": "false", "core.hooksPath": os.devnull, "protocol.allow": "never"}
# These take no setting that turns them off.
_DIFF_OPTIONS = ("--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty")


class Repository:
    """The work tree that holds `folder`. Every method raises SaysoError if git fails."""

    def __init__(self, folder: Path) -> None:
        self.top = folder
        self._settings = dict(_SETTINGS)
        self.top = Path(self.line("rev-parse", "--show-toplevel"))
        # Comparing the work tree would pipe each file through its filter's program.
        for name in self.fields("config", "--list", "--name-only", "-z"):
            if name.startswith("filter."):
                self._settings[name] = ""

    def run(
        self, command: str, *words: str, stdin: bytes = b"", index: Path | None = None
    ) -> bytes:
        """git's output. Pass a person's revision through `commit` first."""
        env = os.environ | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
        # Not `-c`, which would split a filter's name at `=`.
        env["GIT_CONFIG_COUNT"] = str(len(self._settings))
        for number, (name, value) in enumerate(self._settings.items()):
            env |= {f"GIT_CONFIG_KEY_{number}": name, f"GIT_CONFIG_VALUE_{number}": value}
        if index:
            env["GIT_INDEX_FILE"] = str(index)
        options = _DIFF_OPTIONS if command in ("diff", "log", "show") else ()
        argv = ["git", "-C", str(self.top), command, *options, *words]
        try:
            done = subprocess.run(argv, input=stdin, capture_output=True, env=env, timeout=_SECONDS)
        except OSError as error:
            raise SaysoError(f"cannot run git: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise SaysoError(f"git {command} took over {_SECONDS} seconds") from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise SaysoError(f"git: {cause.removeprefix('fatal: ') or f'{command} failed'}")
        return done.stdout

    def line(self, command: str, *words: str) -> str:
        return os.fsdecode(self.run(command, *words)).removesuffix("\n")

    def fields(self, command: str, *words: str, index: Path | None = None) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.run(command, *words, index=index)).split("\0")[:-1]

    def commit(self, revision: str) -> str:
        """The hash that `revision` names. It goes in as data, so it is never an option."""
        asked = os.fsencode(revision) + b"^{commit}\n"
        answer = self.run("cat-file", "--batch-check", stdin=asked).decode(errors="replace").split()
        if len(answer) != 3 or answer[1] != "commit" or not revision.isprintable():
            raise UsageError(f"{revision!r} is not a commit of the repository at {self.top}")
        return answer[0]
