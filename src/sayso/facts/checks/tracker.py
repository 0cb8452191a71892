"""The session's runs, kept up as its calls arrive."""

from bisect import bisect_left
from typing import Protocol

from sayso.facts.checks.own import own_checks
from sayso.facts.checks.runs import runs_of
from sayso.model.facts import Call, CheckRun
from sayso.model.settings import DEFAULTS, Settings


class Files(Protocol):
    def pristine_at(self, step: int) -> bool:
        """Whether the session's changes were stashed, or not yet made."""


class CheckTracker:
    """`runs` holds every check that ran, in the order of their steps."""

    def __init__(self, files: Files, settings: Settings = DEFAULTS) -> None:
        self.runs: list[CheckRun] = []
        self._files = files
        self._own = own_checks(settings.checks)

    def add(self, call: Call) -> None:
        """Take in a call. One that comes again replaces what was derived from it."""
        if not call.steps:
            return
        left, right = (
            bisect_left(self.runs, step, key=lambda run: run.step)
            for step in (call.step, call.step + len(call.steps))
        )
        refused = call.progress == "refused"
        self.runs[left:right] = [] if refused else runs_of(call, self._files.pristine_at, self._own)
