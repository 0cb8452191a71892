"""The one object that the fold talks to."""

from itertools import takewhile

from msgspec.structs import replace

from sayso.facts.files.edits import apply_edit
from sayso.facts.files.git import WorkTree, run_git
from sayso.facts.files.pristine import Pristine
from sayso.facts.files.programs import run_program
from sayso.facts.files.redirects import write_outputs
from sayso.facts.files.repository import Repository
from sayso.facts.files.scene import Scene
from sayso.facts.files.scripts import is_interpreter, run_interpreter
from sayso.facts.files.shown import GitStep, shown_changes
from sayso.facts.files.store import Cause, Store
from sayso.facts.files.tools import tool_write
from sayso.facts.files.utilities import UTILITIES
from sayso.facts.files.views import VIEWERS, view
from sayso.model.facts import Call, FileHistory, OpaqueWrite, ShownChange
from sayso.model.lazy import regex
from sayso.model.record import Edit, Read
from sayso.model.shell import Step
from sayso.parsing.paths import resolve
from sayso.parsing.shell import git_command

_MOST_SHOWN = 16_000_000  # characters
_SLASH = regex(r"[/\\]")
_BRANCHES = regex(r"\|\||(?:^|[;&\n(]) *+(?:if|case|while|until) ")
_FAILS_ALOUD = frozenset(
    {*UTILITIES, "cd", "cat", "echo", "printf", "tee", "export", "set", "chmod"}
)


class FileTracker:
    def __init__(self) -> None:
        self.root = ""
        self._pristine = Pristine()
        self._store = Store(self._changed)
        self._repository = Repository(self._store)
        self._tree = WorkTree(self._repository, self._pristine)
        self._running: set[int] = set()
        self._shown_size = 0
        self.files: dict[str, FileHistory] = self._store.files
        self.opaque: list[OpaqueWrite] = []
        self.shown: list[ShownChange] = []

    def edit(self, event: Edit, step: int, turn: int) -> None:
        spoken = [text for each in event.replacements for text in (each.new, each.old)]
        cwd = event.cwd or self.root
        name = _as_written(event.path, cwd)
        cause = Cause(step, turn, event.at, name, tuple(spoken) or (event.content or "",))
        apply_edit(self._store, event, cwd, cause)

    def read(self, event: Read) -> None:
        path = resolve(event.cwd or self.root, event.path)
        self._store.learn(path, event.content, event.at, whole=event.whole)

    def add(self, call: Call) -> None:
        """Take in a command or another tool's call. An update of one changes no file again."""
        again = call.step in self._running
        if call.progress == "running":
            self._running.add(call.step)
        if call.progress == "refused":
            return
        if call.tool == "shell":
            self._command(call, again=again)
        elif call.tool != "read" and not again and (write := tool_write(call, self.root)):
            self._store.forget(write.reach)
            self.opaque.append(write)

    def pristine_at(self, step: int) -> bool:
        """Whether none of the session's changes to code were in the work tree as `step` began.

        A stash counts though it leaves new, untracked files behind.
        """
        return self._pristine.at(step)

    def _command(self, call: Call, *, again: bool) -> None:
        git_steps = []
        doubt = call.progress == "unknown"
        for index, step in enumerate(call.steps):
            if step.result == "not-run":
                continue
            sure = call.progress != "unknown"
            if step.result == "maybe":
                # In a plain chain, a step ran unless one before it could have failed unnoticed.
                sure = not doubt and not _BRANCHES.search(call.text.partition("<<")[0])
            doubt = doubt or _may_have_stopped(step, call)
            scene = Scene(
                store=self._store,
                opaque=self.opaque,
                root=self.root,
                call=call,
                index=index,
                step=step,
                cwd=step.cwd or call.cwd or self.root,
                sure=sure,
            )
            git = git_command(step)
            if not again:
                self._step(scene, git)
            if git and step.shown:
                where = replace(scene, cwd=resolve(scene.cwd, git[2]))
                git_steps.append(GitStep(index, git[0], git[1], where.cwd, self._tree.top(where)))
        if git_steps and call.output:
            self._show(call, shown_changes(call, git_steps, self._repository.is_own), again=again)

    def _step(self, scene: Scene, git: tuple[str, tuple[str, ...], str] | None) -> None:
        program = scene.step.program
        if git:
            step = replace(scene.step, argv=("git", *git[1]))
            run_git(self._tree, replace(scene, step=step, cwd=resolve(scene.cwd, git[2])), git[0])
        elif program in UTILITIES:
            UTILITIES[program](scene)
        elif is_interpreter(scene.step):
            run_interpreter(scene)
        elif program != "git":
            run_program(scene)
        write_outputs(scene)
        if program in VIEWERS:
            view(scene)

    def _show(self, call: Call, changes: list[ShownChange], *, again: bool) -> None:
        if again:
            steps = range(call.step, call.step + len(call.steps))
            self.shown[:] = [change for change in self.shown if change.step not in steps]
        for change in changes:
            self._note_origin(change)
        self.shown += changes
        self._shown_size += sum(map(_size, changes))
        if self._shown_size > _MOST_SHOWN:
            del self.shown[: len(self.shown) // 2]
            self._shown_size = sum(map(_size, self.shown))

    def _note_origin(self, change: ShownChange) -> None:
        """git's view tells what a revert would do to a file."""
        if not self._store.get(change.path).changes:
            self._repository.foreign.add(change.path)
        if change.evidence.quote.startswith("??"):
            self._repository.untracked.add(change.path)

    def _changed(self, history: FileHistory, step: int) -> None:
        self._repository.dirty[history.path] = None
        self._pristine.note(history, step, self.root)


def _as_written(path: str, cwd: str) -> str:
    """A client may have resolved the path. What lies past the shared folders is as it was given."""
    pairs = zip(resolve("", cwd).split("/"), _SLASH.split(path)[:-1], strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    return _SLASH.split(path, maxsplit=shared)[-1] if shared > 1 else path


def _may_have_stopped(step: Step, call: Call) -> bool:
    """Whether the line may have ended at this step."""
    if step.result == "succeeded":
        return False
    program = step.program
    if program == "git":
        return "fatal: " in call.output or "error: " in call.output or "commit" in step.argv
    if is_interpreter(step) and step.stdin is not None:
        return "Error" in call.output
    return program not in _FAILS_ALOUD or f"{program}: " in call.output


def _size(change: ShownChange) -> int:
    return 400 + len(change.added) + len(change.removed)
