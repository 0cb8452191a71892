"""Where Claude Code keeps a session's other files."""

from functools import cached_property
from pathlib import Path

from sayso.readers.beside import own_file, saved_text
from sayso.readers.values import embedded, string


class Folder:
    """Finds nothing for a log that is not a file."""

    def __init__(self, log: Path | None) -> None:
        self._log = log
        self.session_id = ""

    def saved_output(self, name: str) -> Path | None:
        return self._find("tool-results", name)

    def subagent_log(self, agent: str) -> Path | None:
        name = f"agent-{agent}.jsonl"
        if self._log is None or name == self._log.name:
            return None
        # Version 2.0 keeps these among the sessions.
        return self._find("subagents", name) or own_file(self._log.parent, name)

    def subagent_of(self, call_id: str) -> str:
        """The id of the subagent that a call started, where the client noted it."""
        return self._subagents.get(call_id, "") if call_id else ""

    @cached_property
    def _subagents(self) -> dict[str, str]:
        if self._log is None:
            return {}
        found = {}
        for note in (self._log.parent / self._log.stem / "subagents").glob("agent-*.meta.json"):
            path = self._find("subagents", note.name)
            if saved := saved_text(path) if path else None:
                agent = note.name.removeprefix("agent-").removesuffix(".meta.json")
                found[string(embedded(saved[0]).get("toolUseId"))] = agent
        return found

    def _find(self, kind: str, name: str) -> Path | None:
        if self._log is None:
            return None
        # The file's own name comes first: a copy keeps its folder's name but not always its id.
        beside = self._log.parent
        return own_file(beside / self._log.stem, kind, name) or own_file(
            beside, self.session_id, kind, name
        )
