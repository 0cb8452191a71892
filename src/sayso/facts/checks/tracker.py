"""The session's runs, kept up as its calls arrive."""

from bisect import bisect_left
from typing import Protocol

from msgspec.structs import replace

from sayso.facts.checks.attribution import logs_of
from sayso.facts.checks.runs import runs_of
from sayso.facts.checks.slots import VIEWERS
from sayso.model.facts import Call, CheckRun
from sayso.parsing.paths import resolve


class Files(Protocol):
    def pristine_at(self, step: int) -> bool:
        """Whether the session's changes were stashed, or not yet made."""


class CheckTracker:
    """`runs` holds every check that ran, in the order of their steps."""

    def __init__(self, files: Files) -> None:
        self.runs: list[CheckRun] = []
        self._files = files
        self._logs: dict[str, CheckRun] = {}  # the run whose output each file holds

    def add(self, call: Call) -> None:
        """Take in a call. One that comes again replaces what was derived from it."""
        if call.progress == "refused":
            self._replace(call.step, call.step + len(call.steps), [])
            return
        if self._logs:
            self._read_back(call)
        if not call.steps:
            return
        runs = runs_of(call, self._files.pristine_at)
        self._replace(call.step, call.step + len(call.steps), runs)
        for step in call.steps:
            for output in step.outputs:
                self._logs.pop(resolve(step.cwd, output.path), None)
        for run in runs:
            index = run.step - call.step
            if not run.summarised:
                for path in logs_of(call, index):
                    self._logs[resolve(call.steps[index].cwd, path)] = run

    def _replace(self, start: int, end: int, runs: list[CheckRun]) -> None:
        left, right = (bisect_left(self.runs, at, key=lambda run: run.step) for at in (start, end))
        self.runs[left:right] = runs

    def _read_back(self, call: Call) -> None:
        """A check's output went to a file, and this call shows the file."""
        paths = {resolve(call.cwd, call.text)} if call.tool == "read" else set()
        for step in call.steps:
            if step.program in VIEWERS and step.program not in ("git", "gh"):
                paths.update(resolve(step.cwd, word) for word in step.argv[1:])
        waiting = {id(run): run for path in paths if (run := self._logs.get(path))}
        rewritten = any(resolve(s.cwd, o.path) in paths for s in call.steps for o in s.outputs)
        if len(waiting) != 1 or rewritten or call.typed:
            return
        (run,) = waiting.values()
        step = run.call.steps[run.step - run.call.step]
        # Only part of the file may be shown, so nothing is concluded from what is absent.
        seen = replace(
            run.call,
            step=run.step,
            steps=(replace(step, shown=True),),
            text=step.text,
            ok=None,
            output=call.output,
            result_at=call.result_at,
            cut=True,
            typed=False,
            progress="running" if step.background else run.call.progress,
        )
        runs = runs_of(seen, self._files.pristine_at)
        if any(found.summarised for found in runs):
            self._replace(run.step, run.step + 1, runs)
