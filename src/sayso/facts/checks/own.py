"""The check commands that a project's settings name."""

import posixpath
from typing import get_args

from msgspec.structs import replace

from sayso.model.facts import CheckKind
from sayso.model.settings import Checks
from sayso.model.shell import Step
from sayso.parsing.runners import Invocation, invocation
from sayso.parsing.runners.arguments import selection_of
from sayso.parsing.runners.tools import SCRIPT
from sayso.parsing.shell import parse

OwnChecks = tuple[tuple[tuple[str, ...], CheckKind], ...]


def own_checks(checks: Checks) -> OwnChecks:
    """Each command's words and kind, the longest first: it is the closest match."""
    found = [
        (words, kind)
        for kind in get_args(CheckKind)
        for command in getattr(checks, kind)
        for step in parse(command, "", 0).steps
        if (words := _words(step))
    ]
    return tuple(sorted(found, key=lambda check: -len(check[0])))


def own_invocation(step: Step, own: OwnChecks) -> Invocation | None:
    """The named command is the whole check, so only the arguments after it can narrow it."""
    for words, kind in own:
        if _words(step)[: len(words)] == words:
            known = invocation(step.argv) or Invocation(kind=kind, task=step.program)
            selection = selection_of(SCRIPT, list(step.argv[len(words) :]))
            return replace(known, kind=kind, selection=selection)
    return None


def _words(step: Step) -> tuple[str, ...]:
    """`./bin/gate` and `bin/gate` are one program."""
    return (posixpath.normpath(step.argv[0]), *step.argv[1:]) if step.argv else ()
