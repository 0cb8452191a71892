"""The lines in which a task runner says which command it is about to run."""

from msgspec import Struct

from sayso.parsing.runners.commands import known_tool
from sayso.parsing.runners.streams import Stream
from sayso.parsing.runners.summary import pattern


class Echo(Struct, frozen=True):
    command: str
    offset: int
    task: str = ""  # empty where the runner does not name it
    stream: str = ""


# npm and pnpm name the script on the line before; bun, yarn and mise use a dollar.
_ECHO = r"^(?:> (?:\S*@\S*+ )?([\w:.-]++)(?: \S.*+)?\n> |\$ )(\S.{0,2000})"
_RECIPE = r"^(?:cd \S++ && )?([\w./-]++(?: .{1,500})?)$"


def echoes(found: list[Stream], recipes: bool = False) -> list[Echo]:
    """The echoed commands, in order. With `recipes`, also the bare ones of make and just."""
    result = []
    for stream in found:
        task = stream.name.rpartition(" ")[2]
        if "> " in stream.text or "$ " in stream.text:
            for match in pattern(_ECHO).finditer(stream.text):
                at = stream.origin(match.start(2))
                result.append(Echo(match[2], at, match[1] or task, stream.name))
        if recipes:
            for match in pattern(_RECIPE).finditer(stream.text):
                if known_tool(match[1].split()) and not pattern(r" v?\d++\.\d|: ").search(match[1]):
                    result.append(Echo(match[0], stream.origin(match.start()), task, stream.name))
    return sorted(result, key=lambda echo: echo.offset)
