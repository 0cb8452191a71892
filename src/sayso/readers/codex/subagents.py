"""Codex's subagents, each of which has a rollout of its own."""

from collections.abc import Iterator
from pathlib import Path

from sayso.model.record import Event, Place
from sayso.readers import spots
from sayso.readers.beside import SideLogs, is_plain_name, own_file
from sayso.readers.calls import Call
from sayso.readers.values import embedded, string, strings_in


class Subagents:
    """The subagents that one agent starts."""

    def __init__(self, log: Path | None, logs: SideLogs) -> None:
        self._log = log
        self._threads: dict[str, str] = {}  # by the id of the call that started each
        self._absent: list[bool] = []  # for each one without a log: whether it only reads
        self.logs = logs

    def started(self, call_id: str, thread: str) -> None:
        self._threads[call_id] = thread
        self._follow(thread)

    def spawned(self, call: Call, output: str) -> Iterator[Event]:
        answer = embedded(output)
        thread = self._threads.pop(call.id, "") or string(answer.get("agent_id"))
        if output and not answer and not thread:
            return  # an error: it never started
        if not self._follow(thread):
            read_only = call.input.get("agent_type") == "explorer"
            self._absent.append(read_only)
            yield spots.absent_subagent(call.at, *strings_in(call.input), read_only=read_only)

    def heard(self, at: Place, text: str, time: str) -> Iterator[Event]:
        """Words to or from some subagent, which widen the blind spot of those without a log."""
        yield from self.logs.until(time)
        if self._absent and text.strip():
            yield spots.absent_subagent(at, text, read_only=all(self._absent))

    def _follow(self, thread: str) -> bool:
        return self.logs.follow(thread, lambda name: _rollout_of(name, self._log))


def _rollout_of(thread: str, log: Path | None) -> Path | None:
    if log is None or not is_plain_name(thread):
        return None
    name = f"rollout-*-{thread}.jsonl"
    searches = [(log.parent, name)]
    # Rollouts are filed by date, and a subagent may start on a later day than its parent.
    folders = log.absolute().parents
    if len(folders) > 3 and all(folders[level].name.isdigit() for level in range(3)):
        searches.append((folders[3], f"*/*/*/{name}"))
    for folder, pattern in searches:
        for path in folder.glob(pattern):
            if path.name != log.name and own_file(folder, *path.relative_to(folder).parts):
                return path
    return None
