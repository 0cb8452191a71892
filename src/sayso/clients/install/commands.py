"""How a client starts sayso: spelling the command, and knowing it again."""

import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

WINDOWS = sys.platform == "win32"

# For files that are committed: where sayso is not installed, these succeed in silence.
PORTABLE = "if command -v sayso >/dev/null 2>&1; then sayso hook; fi"
PORTABLE_POWERSHELL = "if (Get-Command sayso -ErrorAction SilentlyContinue) { sayso hook }"

_MODULE = ("-P", "-m", "sayso")  # -P: a project's own sayso.py must not be what runs


def program() -> tuple[str, ...]:
    """This sayso by its absolute path, since a client started from a desktop has another PATH."""
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        script = Path(sysconfig.get_path("scripts", scheme), "sayso.exe" if WINDOWS else "sayso")
        if shutil.which(script):
            return (script.as_posix(),)
    return (Path(sys.executable).as_posix(), *_MODULE)


def shell_line(words: Sequence[str], *, powershell: bool) -> str:
    if not powershell:
        return shlex.join(words)
    if re.fullmatch(r"[\w:/.-]+", words[0]):  # every shell on Windows reads this the same
        return " ".join(words)
    return " ".join(["& '" + words[0].replace("'", "''") + "'", *words[1:]])


def is_hook(line: object) -> bool:
    """Whether sayso would write this line. One that a person built around ours is theirs."""
    if line in (PORTABLE, PORTABLE_POWERSHELL):
        return True
    try:
        return isinstance(line, str) and starts(shlex.split(line.removeprefix("& ")), "hook")
    except ValueError:
        return False


def starts(words: Sequence[object], command: str) -> bool:
    """Whether `words` run this command of sayso's, wherever it is installed."""
    if command == "mcp" and tuple(words[-2:-1]) == ("--client",):  # under the trust gate
        words = words[:-2]
    if len(words) == 2 and words[1] == command:
        return PureWindowsPath(str(words[0])).name in ("sayso", "sayso.exe")
    return tuple(words[1:]) == (*_MODULE, command)
