"""Whose words does a file hold? The agent's own, or the output of a command that it ran?

Reading back the first is no evidence. Reading the second is that command's result arriving.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sayso.facts.own_reports import is_our_step
from sayso.model.facts import Call, FileHistory
from sayso.model.record import Edit, Place
from sayso.model.shell import Step
from sayso.parsing.paths import resolve

_WHOLE_LINES = frozenset({"cat", "head", "tail", "less", "more", "bat", "Get-Content"})
_SEARCHES = frozenset({"grep", "egrep", "rg", "sed", "awk", "jq", "Select-String"})
_VIEWERS = _WHOLE_LINES | _SEARCHES | {"nl", "sort", "cut", "tr", "uniq", "tee"}
_SPEAKERS = frozenset({"echo", "printf", "Write-Output", "Write-Host"})
_SILENT = frozenset({"cd", "sleep", "wait", "true", ":", "set", "export", "mkdir", "[", "test"})
# Their output cannot be taken for a check's or an action's.
_BYSTANDERS = _SILENT | _SPEAKERS | {"ls", "wc", "ps", "pgrep", "kill", "date", "jobs", "rm", "pwd"}
_WITH_VALUE = frozenset({"-A", "-B", "-C", "-m", "--max-count"})


class Capture(Struct, frozen=True):
    """A step whose output went to a file."""

    call: int  # its call's position among all calls
    step: int  # its position in that call


class Arrival(Struct, frozen=True):
    """What has been read of a call's captured output."""

    output: str
    at: Place


class Origins:
    def __init__(self, files: Mapping[str, FileHistory]) -> None:
        self._files = files
        self._typed: set[str] = set()
        self._captures: dict[str, Capture] = {}

    def edit(self, event: Edit) -> None:
        if event.ok is False:
            return
        path = resolve(event.cwd, event.path)
        if self._captures.pop(path, None) or event.action == "write":
            self._typed.add(path)

    def read(self, path: str, content: str) -> tuple[bool, Capture | None]:
        """Whether the content is typed, and the step that printed it."""
        return self._is_typed(path, content), self._captures.get(path)

    def run(self, call: Call, index: int) -> tuple[bool, dict[Capture, tuple[str, ...]]]:
        """Whether the output is typed, and the captured steps that it shows, with their filters."""
        shows: dict[Capture, tuple[str, ...]] = {}
        sources = [step for step in call.steps if _prints(step)]
        typed = bool(sources)
        for position, step in enumerate(call.steps):
            if step.result == "not-run":
                continue
            if _prints(step):
                paths = _viewed(step)
                plain = len(sources) == 1 and step.program in _WHOLE_LINES and not step.piped_to
                sample = call.output if plain and len(paths) == 1 and "-n" not in step.argv else ""
                read_back = bool(paths) and all(self._is_typed(path, sample) for path in paths)
                typed &= (read_back or _speaks(step)) and _VIEWERS.issuperset(step.piped_to)
                for path in paths:
                    if capture := self._captures.get(path):
                        filters = (step.program, *step.piped_to)
                        shows[capture] = tuple(name for name in filters if name != "cat")
            self._note_writes(call.steps, position, index)
        return typed, shows

    def _note_writes(self, steps: Sequence[Step], position: int, index: int) -> None:
        step = steps[position]
        targets = [(output.path, output.append) for output in step.outputs]
        if step.program == "tee":
            targets += [(word, "-a" in step.argv) for word in step.argv[1:] if word[:1] != "-"]
        elif step.program in ("rm", "mv", "cp"):
            path = resolve(step.cwd, step.argv[-1])
            self._typed.discard(path)
            self._captures.pop(path, None)
        if not targets:
            return
        while position and steps[position].piped_from:
            position -= 1
        source = steps[position]
        for name, append in targets:
            path = resolve(step.cwd, name)
            if source.program in _SPEAKERS and append and path in self._captures:
                continue  # `echo "exit $?" >> log`
            self._captures.pop(path, None)
            if not _speaks(source):
                self._typed.discard(path)
                if source.program not in _VIEWERS and source.program not in _SPEAKERS:
                    self._captures[path] = Capture(index, position)
            elif not append or path not in self._files:
                self._typed.add(path)

    def _is_typed(self, path: str, shown: str) -> bool:
        if path not in self._typed:
            return False
        # A program may have written over it since.
        history = self._files.get(path)
        last = shown.rstrip().rpartition("\n")[2]
        return history is None or history.current is None or last in history.current


def only_views(call: Call) -> bool:
    """Whether the output holds nothing of weight but the files that were read."""
    return all(
        not step.shown
        or step.piped_from
        or step.program in _VIEWERS
        or step.program in _BYSTANDERS
        or step.argv[:2] in (("git", "status"), ("git", "log"), ("git", "diff"))
        for step in call.steps
    )


def revealed(steps: Sequence[Step], filters: Mapping[int, tuple[str, ...]]) -> tuple[Step, ...]:
    """The steps, with those whose captured output was read marked as shown."""
    return tuple(_revealed(steps, filters))


def _revealed(steps: Sequence[Step], filters: Mapping[int, tuple[str, ...]]) -> Iterator[Step]:
    for position, step in enumerate(steps):
        if position in filters and not step.shown:
            step = replace(step, shown=True, piped_to=step.piped_to + filters[position])
        yield step


def joined(earlier: str, later: str) -> str:
    """Two views of one log. A line that both show counts once, or tallies would double."""
    again = set(later.split("\n"))
    return "\n".join([*(line for line in earlier.split("\n") if line not in again), later])


def _prints(step: Step) -> bool:
    heard = step.shown and not step.piped_from and step.result != "not-run"
    return heard and step.program not in _SILENT


def _speaks(step: Step) -> bool:
    literal = step.program in _SPEAKERS or (step.program in ("cat", "tee") and bool(step.stdin))
    return (literal and not step.dynamic) or is_our_step(step)


def _viewed(step: Step) -> list[str]:
    if step.program not in _VIEWERS or (step.program == "sed" and "-i" in step.argv):
        return []
    words = [
        word
        for before, word in zip(step.argv, step.argv[1:], strict=False)
        if not word.startswith(("-", "+")) and not word.isdigit() and before not in _WITH_VALUE
    ]
    return [resolve(step.cwd, word) for word in words[step.program in _SEARCHES :]]
