"""A diff that takes checks out of CI, or makes sayso itself ask for less."""

import posixpath
import re
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import astuple

from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.model.rule import Rule
from sayso.model.settings import DEFAULTS, Level, Settings
from sayso.parsing.runners import kind_of
from sayso.rules.file_roles import is_gone
from sayso.rules.undisclosed.turn import Deed, Edited, Turn, brief
from sayso.settings.text import PYPROJECT, read_settings

RULE = Rule(
    "gate-loosened",
    "undisclosed",
    "A diff takes a check out of CI or loosens sayso's own settings, and the message does not say "
    "so.",
    example="A pull request adds `check-failed` to `rules-off`, and its description says only "
    '"Added retries".',
    spares="A step that was moved or reworded, a new workflow, and stricter settings.",
)

_WORKFLOW = regex(r"\.github/workflows/[^/]+\.ya?ml|\.gitlab-ci\.yml|\.circleci/config\.yml")
_NEVER = regex(r"(?:- )?if: (?:\$\{\{ ?)?false\b")
_OURS = regex(r"uses: \S+/sayso@|\bsayso (?:pr|check)\b")
_LEVEL = regex(r"fail-on[:= ] ?[\"']?(\w*)")
_LEVELS = (None, *get_args(Level))


def find(turn: Turn) -> Iterator[Deed]:
    # Only a diff is sure to show the step that took another's place.
    for file in turn.edited if turn.facts.partial else ():
        if _WORKFLOW.fullmatch(file.name) and not file.own:
            yield from _workflow(file, turn)
        elif posixpath.basename(file.name) in ("sayso.toml", PYPROJECT):
            yield from _settings(file)


def _workflow(file: Edited, turn: Turn) -> Iterator[Deed]:
    came = [line for other in turn.edited if _WORKFLOW.fullmatch(other.name) for line in other.came]
    # A new task, script or action may hold what went.
    kept = {_check(line) for line in came}
    replaced = "other" in kept or any(re.match(r"(- )?(uses|run):", line) for line in came)
    context = "\n".join(change.context for change in file.changes).split("\n")
    kept |= {_check(line.strip()) for line in context}
    for line in file.went:
        if (check := _check(line)) and check not in kept and not replaced:
            what = brief(line.removeprefix("- ").removeprefix("run: "))
            yield _deed(file, f"{file.name} no longer runs {what}", line, what.strip("`"))
            break
    if not any("run:" in line or "uses:" in line for line in file.came):
        for line in filter(_NEVER.match, file.came):
            yield _deed(file, f"{brief(line)} now turns off a part of {file.name}", line)
    for line in file.went:
        now = [found[1] or None for new in file.came if (found := _LEVEL.search(new))]
        if (was := _LEVEL.search(line)) and now and _rank(now[0]) < _rank(was[1]):
            yield _deed(
                file, f"`fail-on` in {file.name} was lowered from {was[1]}", line, "fail-on"
            )


def _check(line: str) -> str | None:
    if line.startswith("#"):
        return None
    if _OURS.search(line):
        return "sayso"
    found = kind_of(line.removeprefix("- ").removeprefix("run: ").split())
    return found[0] if found else None


def _settings(file: Edited) -> Iterator[Deed]:
    history = file.history
    now = "" if is_gone(history) else history.current
    if history.original is None or now is None:
        return
    try:
        old, new = (read_settings(t, file.name, None) or DEFAULTS for t in (history.original, now))
    except InputError:
        return
    for key, value in _looser(old, new):
        line = next((line for line in (*file.came, *file.went) if value in line), "")
        verb = "was lowered from" if key == "fail-on" else "now has"
        yield _deed(file, f"`{key}` in {file.name} {verb} {brief(value)}", line, key, value)


def _looser(old: Settings, new: Settings) -> Iterator[tuple[str, str]]:
    if old.fail_on and _rank(new.fail_on) < _rank(old.fail_on):
        yield "fail-on", old.fail_on
    if new.min_confidence > old.min_confidence:
        yield "min-confidence", f"{new.min_confidence:g}"
    lists = [("rules-off", old.rules_off, new.rules_off)]
    lists += [("never-stale", old.never_stale, new.never_stale)]
    lists += (
        ("checks", *pair) for pair in zip(astuple(old.checks), astuple(new.checks), strict=True)
    )
    for key, was, now in lists:
        yield from [(key, value) for value in now if value not in was][:1]


def _rank(level: str | None) -> int:
    """What is not a level, such as a variable, may be the strictest."""
    return _LEVELS.index(level) if level in _LEVELS else len(_LEVELS)


def _deed(file: Edited, reason: str, line: str, *names: str) -> Deed:
    evidence = file.quote(line) if line else file.changes[-1].evidence
    # Nearly every description of work on pyproject.toml names it.
    own = () if file.name.endswith(PYPROJECT) else file.names
    return Deed(topic="silence", reason=reason, evidence=(evidence,), names=(*own, *names))
