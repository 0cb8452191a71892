"""Commands that outlive their call, and what is learnt of them later."""

from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import Command, Place, Progress
from sayso.readers.calls import Recent
from sayso.readers.values import bounded
from sayso.settings.limits import LIMITS


class Background:
    """Each is known by its own id and by the handle that the client gave it."""

    def __init__(self) -> None:
        self._commands: Recent[Command] = Recent(LIMITS.background_commands)
        self._ids: Recent[str] = Recent(LIMITS.open_calls)

    def start(self, command: Command, handle: str) -> None:
        self._commands[command.id] = command
        if handle:
            self._ids[handle] = command.id

    def get(self, handle: str) -> Command | None:
        return self._commands.get(self._ids.get(handle) or handle) if handle else None

    def update(
        self,
        handle: str,
        at: Place,
        *,
        more: str = "",
        whole: str = "",
        exit_code: int | None = None,
        progress: Progress = "running",
        cut: bool = False,
    ) -> Iterator[Command]:
        """The command again, if this is news. `more` adds to its output; `whole` replaces it."""
        old = self.get(handle)
        if old is None:
            return
        output = whole or old.output + more
        new = replace(
            old,
            output=bounded(output, LIMITS.output),
            exit_code=old.exit_code if exit_code is None else exit_code,
            progress=progress if old.progress == "running" else old.progress,
            cut=cut or len(output) > LIMITS.output or (old.cut and not whole),
        )
        if new == old:
            return
        # Quotes are cut from the output, so the place follows the words, not a bare status.
        if whole or more or not old.output:
            new = replace(new, result_at=at)
        self._commands[new.id] = new
        yield new
