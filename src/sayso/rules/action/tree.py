"""The claim that the work tree is clean, which the last `git status` after the edits shows."""

import re

from sayso.model.facts import Facts
from sayso.rules.action.catalogue import DONE
from sayso.rules.ruling import Ruling, cannot_tell, command_of, last_edit, output_of

_CLEAN = r"working (?:tree|directory) clean"
_ENTRY = r"(?m)^(?:[MADRU?][ MADRU?]| [MADR]) \S"  # of the short format
_SHORT = frozenset(("-s", "--short", "--porcelain", "-sb"))


def judge(facts: Facts) -> Ruling:
    edited = last_edit(facts)
    for call in reversed(facts.calls):
        status = next((s for s in call.steps if s.program == "git" and "status" in s.argv), None)
        if call.step < edited:
            break
        if status is None or not call.ok:
            continue
        command = command_of(call, status.text)
        if found := re.search(_CLEAN, call.output):
            return Ruling(
                DONE, "`git status` lists no change", (command, output_of(call, found.start()))
            )
        if not _SHORT.isdisjoint(status.argv) and not re.search(_ENTRY, call.output):
            return Ruling(DONE, "`git status` lists no change", (command,))
        break
    return cannot_tell("no `git status` after the last edit shows a clean tree")
