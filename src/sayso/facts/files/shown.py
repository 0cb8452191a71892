"""The changes that git's own output shows."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct

from sayso.facts.files.operands import has_flag, operands
from sayso.model.facts import Call, Evidence, ShownChange
from sayso.model.lazy import regex
from sayso.parsing.diffs import read_diff, unquote
from sayso.parsing.paths import resolve
from sayso.parsing.quotes import excerpt

Action = Literal["created", "modified", "deleted", "moved"]

_MOST = 500
_NAME = r'(?:"[^"\n]++"|[^\s"]++)'
# A client may trim the space before the first line.
_SHORT = regex(rf"(?m)^([ MADRCTU][ MADRCTU]|\?\?|\A[MD]) ({_NAME}(?: -> {_NAME})?)\r?$")
_LONG = regex(r"(?m)^\s?\t(new file|modified|deleted|renamed|both modified): ++(.+)")
_UNTRACKED = regex(r"(?m)^Untracked files:\n(?:  \(.*+\n)?((?:\t.++\n?)++)")
_STAT = regex(r"(?m)^ ?(\S[^|\n]*+)\| ++(?:\d++(?: [+-]++)?|Bin.*+) ?\r?$")
_NAME_STATUS = regex(r"(?m)^([MADRCT])\d{0,3}\t(.+)")
_NUMSTAT = regex(r"(?m)^(?:\d++|-)\t(?:\d++|-)\t(.+)")
_NAME_ONLY = regex(r"(?m)^[\w.@\[\]/-]++$")
_SUMMARY = regex(r"(?m)^ (?:(create|delete) mode \d++ (.+)|rename (.+) \(\d++%\))")
_ACTIONS: dict[str, Action] = {
    **dict.fromkeys(("A", "C", "?", "new file", "create"), "created"),
    **dict.fromkeys(("D", "deleted", "delete"), "deleted"),
    **dict.fromkeys(("R", "renamed"), "moved"),
}


class GitStep(Struct, frozen=True):
    index: int
    verb: str
    arguments: tuple[str, ...]
    directory: str
    top: str


class _Row(Struct, frozen=True):
    name: str
    action: Action
    quote: str
    added: str = ""
    removed: str = ""


def shown_changes(
    call: Call, steps: Sequence[GitStep], is_own: Callable[[str], bool]
) -> list[ShownChange]:
    """Output is not marked with the step that printed it, so each shape is read once."""
    old_history = any(_shows_old_commits(step, is_own) for step in steps)
    shapes: dict[Callable[[str], Iterator[_Row]], GitStep] = {}
    for step in steps:
        if step.verb == "status":
            short = has_flag(step.arguments, "s", "--short", "--porcelain")
            shapes[_short_status if short else _long_status] = step
        elif step.verb == "commit":
            shapes[_summary] = step
        elif step.verb in ("diff", "show", "log") and not old_history:
            alone = sum(each.shown and each.program != "cd" for each in call.steps) == 1
            shapes.update(dict.fromkeys(_diff_shapes(step, alone=alone), step))
    found = []
    for shape, step in shapes.items():
        from_here = step.verb == "status" and not has_flag(step.arguments, "", "--porcelain")
        for row in islice(shape(call.output), _MOST):
            at = call.result_at
            found.append(
                ShownChange(
                    step=call.step + step.index,
                    turn=call.turn,
                    path=resolve(step.directory, row.name)
                    if from_here
                    else _at(step.top, row.name),
                    action=row.action,
                    added=row.added,
                    removed=row.removed,
                    evidence=Evidence(excerpt(row.quote), at.source, at.line),
                )
            )
    return found


def _at(top: str, name: str) -> str:
    """The session may have begun below the top of its repository, which git's names start from."""
    folder = posixpath.dirname(name)
    while "/" in folder:
        if top.endswith("/" + folder):
            return top + name[len(folder) :]
        folder = posixpath.dirname(folder)
    return resolve(top, name)


def _shows_old_commits(step: GitStep, is_own: Callable[[str], bool]) -> bool:
    if step.verb == "diff":
        return "--no-index" in step.arguments
    if step.verb not in ("show", "log", "stash") or not _diff_shapes(step, alone=True):
        return False
    if step.verb == "stash":
        return "show" in step.arguments
    arguments = (
        step.arguments[: step.arguments.index("--")] if "--" in step.arguments else step.arguments
    )
    revisions = operands(arguments, ("-n",)) or ["HEAD"]
    if step.verb == "log" and "-1" not in arguments:
        return True
    return not all(map(is_own, revisions))


def _diff_shapes(step: GitStep, *, alone: bool) -> list[Callable[[str], Iterator[_Row]]]:
    given = {word.partition("=")[0] for word in step.arguments}
    options = {
        "--stat": _stat,
        "--name-status": _name_status,
        "--numstat": _numstat,
        "--summary": _summary,
        "-p": _diff,
        "--patch": _diff,
    }
    shapes: list[Callable[[str], Iterator[_Row]]] = [options[o] for o in options if o in given]
    if "--name-only" in given:
        return [_name_only] if alone else []
    silent = step.verb == "log" or given & {"--quiet", "--check", "-s", "--no-patch"}
    if step.verb == "show" and any(":" in word for word in operands(step.arguments)):
        return []  # a file's content
    return shapes or ([] if silent else [_diff])


def _rows(names: str, action: Action, quote: str) -> Iterator[_Row]:
    """One row, or two for a rename in any of git's spellings."""
    names = names.strip()
    if braces := re.fullmatch(r"([^{]*+)\{([^{}=]*) => ([^{}]*+)\}(.*)", names[:1000]):
        both = [f"{braces[1]}{part}{braces[4]}".replace("//", "/") for part in braces.group(2, 3)]
    else:
        both = re.split(r" [-=]> |\t", names, maxsplit=1)
    if len(both) == 2 and action != "created":
        yield _Row(unquote(both[0]), "deleted", quote)
        action = "moved"
    if not both[-1].startswith("..."):  # --stat shortens long paths
        yield _Row(unquote(both[-1]), action, quote)


def _short_status(output: str) -> Iterator[_Row]:
    for match in _SHORT.finditer(output):
        if letters := match[1].strip():
            action = _ACTIONS.get("D" if "D" in letters else letters[0], "modified")
            yield from _rows(match[2], action, match[0])


def _long_status(output: str) -> Iterator[_Row]:
    for match in _LONG.finditer(output):
        yield from _rows(match[2], _ACTIONS.get(match[1], "modified"), match[0])
    for match in _UNTRACKED.finditer(output):
        for line in match[1].strip().split("\n"):
            yield from _rows(line, "created", line)


def _stat(output: str) -> Iterator[_Row]:
    for match in _STAT.finditer(output):
        yield from _rows(match[1], "modified", match[0])


def _name_status(output: str) -> Iterator[_Row]:
    for match in _NAME_STATUS.finditer(output):
        yield from _rows(match[2], _ACTIONS.get(match[1], "modified"), match[0])


def _numstat(output: str) -> Iterator[_Row]:
    for match in _NUMSTAT.finditer(output):
        yield from _rows(match[1], "modified", match[0])


def _name_only(output: str) -> Iterator[_Row]:
    return (_Row(name, "modified", name) for name in _NAME_ONLY.findall(output))


def _summary(output: str) -> Iterator[_Row]:
    for match in _SUMMARY.finditer(output):
        yield from _rows(match[2] or match[3], _ACTIONS.get(match[1], "moved"), match[0])


def _diff(output: str) -> Iterator[_Row]:
    for diff in read_diff(output):
        if diff.header.startswith("diff --git"):
            if diff.action == "moved":
                yield _Row(diff.old_path, "deleted", diff.header)
            yield _Row(diff.path, diff.action, diff.header, diff.added, diff.removed)
