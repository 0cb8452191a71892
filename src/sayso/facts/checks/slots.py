"""The places in a command line where a check may have run."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from sayso.facts.checks.own import OwnChecks, own_invocation
from sayso.model.facts import Call, CheckKind
from sayso.model.shell import Step
from sayso.parsing.paths import resolve
from sayso.parsing.runners import Invocation, Summary, invocation, kind_of_name
from sayso.parsing.runners.echoes import Echo
from sayso.parsing.shell import parse

# "script": any other program, which counts only if its output holds a runner's summary.
Role = Literal["tool", "task", "script", "hook", "ci"]

# Programs that show text which was there before: a summary in their output is no new run.
VIEWERS = frozenset(
    ("cat", "head", "tail", "grep", "egrep", "rg", "ag", "sed", "awk", "nl", "less", "more", "bat",
     "jq", "yq", "diff", "curl", "wget", "gh", "git", "strings", "zcat", "sqlite3", "journalctl",
     "tac", "Get-Content", "Select-String", "type")
)  # fmt: skip
_INERT = frozenset(
    ("echo", "printf", "cd", "pushd", "popd", "ls", "pwd", "find", "fd", "tree", "wc", "sort", "tr",
     "uniq", "cut", "tee", "rm", "mv", "cp", "mkdir", "touch", "chmod", "ln", "export", "set", "[",
     "[[", "test", "true", "false", ":", "sleep", "which", "command", "date", "source", ".", "ps",
     "kill", "pkill", "lsof", "stat", "file", "du", "df", "exit", "unset", "wait", "read", "xargs",
     "mktemp", "basename", "dirname", "Select-Object", "Write-Host", "Write-Output", "")
)  # fmt: skip


@dataclass(eq=False)
class Slot:
    """A step, or a command that a step's task runner echoed, and the summaries given to it."""

    index: int  # of the step in its call
    step: Step
    role: Role
    check: Invocation
    label: str = ""
    owner: "Slot | None" = None  # for an echoed command: the step that ran it
    echo: Echo | None = None
    inner: Step | None = None  # for an echoed command: itself, as if its line had succeeded
    summaries: list[Summary] = field(default_factory=list)
    children: list["Slot"] = field(default_factory=list)

    @property
    def kind(self) -> CheckKind | None:
        return self.check.kind

    @property
    def top(self) -> "Slot":
        return self.owner or self

    @property
    def heard(self) -> list[Summary]:
        """Its summaries, and those of the commands that it ran."""
        return self.summaries + [s for child in self.children for s in child.summaries]

    @property
    def directory(self) -> str:
        top = self.top
        return resolve(top.step.cwd, top.check.directory) if top.check.directory else top.step.cwd


def slots_of(call: Call, own: OwnChecks = ()) -> list[Slot]:
    """A slot for each step that started, or may have, and can run a check."""
    slots = []
    for index, step in enumerate(call.steps):
        if step.result == "not-run":
            continue
        if named := own_invocation(step, own):
            slots.append(Slot(index, step, "tool" if named.tool else "task", named, named.task))
        elif step.program == "git" and not {"commit", "push"}.isdisjoint(step.argv[1:6]):
            slots.append(Slot(index, step, "hook", Invocation(kind=None)))
        elif step.program == "gh" and _shows_ci(step):
            slots.append(Slot(index, step, "ci", Invocation(kind=None)))
        elif step.program in VIEWERS or step.program in _INERT or "logs" in step.argv[1:3]:
            continue
        elif check := invocation(step.argv):
            check = replace(check, selection=(*_packages(step.launchers), *check.selection))
            slots.append(Slot(index, step, "tool" if check.tool else "task", check, check.task))
        elif not step.piped_from:
            slots.append(Slot(index, step, "script", Invocation(kind=None)))
    return slots


def _packages(launchers: tuple[str, ...]) -> list[str]:
    """The packages that `pnpm --filter web exec` and the like narrow a command to."""
    words = [part for word in launchers for part in word.split("=", 1)]
    return [
        value for option, value in pairwise(words) if option in ("--filter", "-F", "--workspace")
    ]


def _shows_ci(step: Step) -> bool:
    words = step.argv[1:3]
    if words in (("pr", "checks"), ("run", "view"), ("run", "watch"), ("run", "list")):
        return True
    return "statusCheckRollup" in step.text or "/check-runs" in step.text


def follow_echoes(slots: list[Slot], echoes: list[Echo]) -> None:
    """Give each task the commands that its runner echoed."""
    owners = [slot for slot in slots if slot.role in ("task", "script", "hook")]
    current = None
    for echo in echoes if owners else ():
        steps = parse(echo.command, "", 0).steps
        checks = [invocation(step.argv) or Invocation(kind=None) for step in steps]
        current = _owner(owners, current, echo, checks)
        if not echo.task and current.role == "script":
            # Any program may print a dollar sign.
            continue
        for step, check in zip(steps, checks, strict=True):
            if step.program in _INERT or step.program in VIEWERS:
                continue
            role: Role = "tool" if check.tool else "task" if check.task else "script"
            label = echo.task or current.label
            if check.tool == "tsc" and kind_of_name(label) == "types":
                # Its settings file, not its command line, says that it emits nothing.
                check = replace(check, kind="types")
            current.children.append(
                Slot(current.index, current.step, role, check, label, current, echo, step)
            )


def _owner(owners: list[Slot], current: Slot | None, echo: Echo, checks: list[Invocation]) -> Slot:
    fresh = [slot for slot in owners if not slot.children and slot.role == "task"]
    names = {echo.task, echo.task.removeprefix("pre")} - {""}
    # A task that was announced by an earlier echo belongs to the step that announced it.
    if current and any(child.check.task in names for child in current.children):
        return current
    if named := next((slot for slot in fresh if slot.label in names), None):
        return named
    if current and echo.task:
        return current
    kinds = {check.kind for check in checks}
    kinds |= {"types"} if any(check.tool == "tsc" for check in checks) else set()
    fitting = next((slot for slot in fresh if slot.kind in kinds), None)
    return fitting or current or next(iter(fresh), owners[0])
