"""Cmdlets, as the POSIX programs that do the same. All words here are POSIX words."""

import re
from collections.abc import Sequence

from sayso.model.lazy import regex
from sayso.parsing.shell.powershell.tokens import UNKNOWN

Argument = list[str]  # several words where commas join them

_PROGRAMS = {
    name: program
    for program, names in {
        "cd": "set-location cd sl chdir",
        "pushd": "push-location pushd",
        "popd": "pop-location",
        "pwd": "get-location",
        "ls": "get-childitem gci dir",
        "cat": "get-content gc cat type",
        "grep": "select-string sls",
        "echo": "write-output write-host write echo",
        "sleep": "start-sleep",
        "rm": "remove-item rm ri del erase rd rmdir",
        "mv": "move-item mv mi move",
        "rename": "rename-item ren rni",
        "cp": "copy-item cp cpi copy",
        "new": "new-item ni",
        "mkdir": "mkdir md",
        "write": "set-content out-file",
        "append": "add-content ac",
        "tee": "tee-object tee",
        "whole": "out-string out-host",
        "discard": "out-null",
        "Select-Object": "select-object select",
        "ForEach-Object": "foreach-object foreach %",
        "Where-Object": "where-object where ?",
    }.items()
    for name in names.split()
}
_SWITCHES = frozenset({
    "force", "recurse", "append", "nonewline", "raw", "passthru", "whatif", "verbose", "wait",
    "simplematch", "casesensitive", "notmatch", "quiet", "noclobber", "r", "f", "rf", "p",
})  # fmt: skip
_SAME = {
    "literalpath": "path", "filepath": "path", "inputobject": "value", "object": "value",
    "newname": "destination", "type": "itemtype", "totalcount": "first", "head": "first",
    "tail": "last", "r": "recurse", "rf": "recurse", "f": "force",
}  # fmt: skip
_SECOND = dict.fromkeys(("mv", "cp", "rename"), "destination")
_LOOKING = regex(r"(?:get|test|format|measure|sort|group|convert\w*+|join|split|write)-\w++")
_REFUSED = regex(r"(?m)^([\w-]{2,20}) ?:(?s:.{0,500}?)(?:path|file)\s'([^']{1,500})'")


def refusals(output: str) -> set[tuple[str, str]]:
    """The programs and file names of the cmdlets' errors, which do not end a script."""
    return {
        (_PROGRAMS[name.lower()], _leaf(path))
        for name, path in _REFUSED.findall(output[-100_000:])
        if name.lower() in _PROGRAMS
    }


def posix_command(name: str, arguments: Sequence[Argument], refused: set[tuple[str, str]]) -> str:
    program = _PROGRAMS.get(name.strip("'").lower(), "")
    words = [",".join(argument) for argument in arguments]
    if not program or program.endswith("-Object"):
        if program:
            words = [word.title() if word.startswith("-") else word for word in words]
        name = "test" if _LOOKING.fullmatch(name.lower()) else name
        return " ".join([program or re.sub(r"(?i)\.(?:exe|cmd|bat)(?='?$)", "", name), *words])
    given = _bound(program, arguments)
    paths = [path for path in given.get("path", []) if (program, _leaf(path)) not in refused]
    if "whatif" in given:
        return "true"
    if given.get("path") and not paths:
        return "false"
    return " ".join(_call(program, paths, given))


def _bound(program: str, arguments: Sequence[Argument]) -> dict[str, Argument]:
    """The arguments by their parameters' names."""
    given: dict[str, Argument] = {}
    unnamed = []
    rest = iter(arguments)
    for argument in rest:
        if option := re.fullmatch(r"-([A-Za-z]++)(?::(.*+))?", argument[0]):
            name = option[1].lower()
            value = [option[2]] if option[2] else [] if name in _SWITCHES else next(rest, [])
            if value or name in _SWITCHES:
                given[_SAME.get(name, name)] = value
        else:
            unnamed.append(argument)
    order = {"echo": ["value"], "grep": ["pattern", "path"]}.get(program)
    free = [name for name in order or ("path", _SECOND.get(program, "value")) if name not in given]
    for index, argument in enumerate(unnamed if free else ()):
        given.setdefault(free[min(index, len(free) - 1)], []).extend(argument)
    return given


def _call(program: str, paths: list[str], given: dict[str, Argument]) -> list[str]:
    values, target = given.get("value", []), given.get("destination", ["."])
    match program:
        case "echo":
            return ["echo", *values]
        case "whole" | "discard":
            return ["cat", "> /dev/null"] if program == "discard" else ["cat"]
        case "cat" if ends := sorted(given.keys() & {"first", "last"}):
            return ["head" if ends[0] == "first" else "tail", "-n", *given[ends[0]], *paths]
        case "grep":
            flags = "-iv" if "notmatch" in given else "-i"
            return ["grep", flags, "'|'".join(given.get("pattern", [])), *paths]
        case "rm":
            flags = "r" * ("recurse" in given) + "f" * ("force" in given)
            return ["rm", f"-{flags}" * bool(flags), *(paths + values or [UNKNOWN])]
        case "rename" if paths:  # the new name lies in the old one's folder
            beside = "" if re.search(r"[/\\]", target[0]) else f"{paths[0]}/../"
            return ["mv -T", paths[0], beside + target[0]]
        case "mv" | "cp" | "rename":
            verb = "mv" if program != "cp" else "cp -r" if "recurse" in given else "cp"
            return [verb, *(paths or [UNKNOWN]), *target]
        case "new":
            path = "/".join(paths[:1] + given.get("name", [])) or UNKNOWN
            if "dir" in "".join(given.get("itemtype", [])).lower():
                return ["mkdir", path]
            return ["printf %s", *values, ">", path] if values else ["touch", path]
        case "write" | "append" | "tee":
            return _writing(program, paths, given)
    return [program, *paths]


def _writing(program: str, paths: list[str], given: dict[str, Argument]) -> list[str]:
    append = program == "append" or "append" in given
    if values := given.get("value"):
        form = "%s" if "nonewline" in given else r"'%s\n'"
        return ["printf", form, *values, ">>" if append else ">", *(paths[:1] or [UNKNOWN])]
    return ["tee -a" if append else "tee", *paths, "" if program == "tee" else "> /dev/null"]


def _leaf(path: str) -> str:
    return re.split(r"[/\\]", path.strip("'"))[-1]
