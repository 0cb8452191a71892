"""Where a shell that lasts from one command to the next has got to."""

from sayso.model.lazy import regex
from sayso.model.record import Command
from sayso.parsing.paths import resolve, within

_CD = regex(r"""(?:^|&&|[;\n])[ \t]*(?:cd|Set-Location)[ \t]+("[^"]*"|'[^']*'|[^\s;&|]+)""")


def cwd_after(ran: Command, root: str) -> str:
    """Where the next command starts, for logs whose rows do not say.

    The client keeps the folder only of a command that succeeded, and only inside the project.
    """
    cwd = ran.cwd
    if ran.exit_code != 0 or not cwd:
        return cwd
    # What follows either mark may be a subshell or another program's text.
    for found in _CD.finditer(ran.command.partition("<<")[0].partition("(")[0]):
        target = found[1].strip("\"'")
        cwd = root if target == "-" or "$" in target else resolve(cwd, target)
    return cwd if within(resolve("", cwd), resolve("", root)) else root
