"""Where a check runs and what narrows it, from its arguments."""

import posixpath
from collections.abc import Sequence

from sayso.parsing.runners.tools import Tool

_PLACES = ("-C", "--prefix", "--cwd", "--dir", "--directory", "--manifest-path", "--root")
_EVERYTHING = frozenset((".", "./", "./...", "...", "", "true", "false", "*", "tsconfig.json"))
# These narrow a run without a value, so they stand for themselves.
_NARROWING = frozenset(
    ("--lf", "--last-failed", "--lib", "--doc", "--onlyChanged", "--only-changed", "--changed")
)


def directory_of(words: Sequence[str], options: Sequence[str] = _PLACES) -> str:
    """The folder that an option moves the command to, as written."""
    for word, following in zip(words, (*words[1:], ""), strict=True):
        option, equals, value = word.partition("=")
        if option in options:
            place = value if equals else following
            return posixpath.dirname(place) if place.endswith((".toml", ".xml")) else place
    return ""


def selection_of(tool: Tool, arguments: Sequence[str]) -> tuple[str, ...]:
    """The files, packages and name filters among a tool's arguments."""
    filters, valued = tool.filters.split(), (*tool.valued.split(), *_PLACES)
    found = []
    rest = list(arguments)
    if rest and rest[0] in tool.verbs.split():
        del rest[0]
    while rest:
        word = rest.pop(0)
        option, equals, value = word.partition("=")
        if not word.startswith("-"):
            # A bare number is the value of an option that the table does not know.
            found += [] if word.isdigit() else [word]
        elif word in _NARROWING:
            found.append(word)
        elif option in tool.excluding.split():
            found.append(word if equals or not rest else f"{option}={rest.pop(0)}")
        elif option in filters or option in valued:
            if not equals and rest and not rest[0].startswith("-"):
                value = rest.pop(0)
            found += [value] if option in filters else []
    return tuple(dict.fromkeys(word for word in found if word not in _EVERYTHING))
