"""Which session is calling. Only proof counts: the newest log may be another agent's."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sayso.model.errors import InputError, SaysoError
from sayso.model.record import ToolUse
from sayso.readers import open_record
from sayso.sources.projects import project_of
from sayso.sources.sessions import stored_sessions
from sayso.sources.stores import STORES

PATIENCE = 2.0  # seconds: a client may write its log a moment after it calls
_PAUSE = 0.1
_ACTIVE = 3600  # seconds: a log that was last written before that is not the caller's
_TAIL = 8_000_000  # bytes: the call is among a log's last rows, and holds the whole message


def calling_log(meta: Mapping[str, object], message: str) -> str:
    """`meta` is the call's `_meta`. Raises SaysoError unless exactly one log is the caller's."""
    deadline = time.monotonic() + PATIENCE
    while True:
        logs, sign = _candidates(meta, message)
        if logs or time.monotonic() >= deadline:
            break
        time.sleep(_PAUSE)
    if len(logs) == 1:
        return str(logs[0])
    raise SaysoError(
        f"cannot tell which session is calling: {'more than one' if logs else 'no'} {sign}. "
        "Nothing was judged. Use `check` with a log's text, or `run_and_check`."
    )


def _candidates(meta: Mapping[str, object], message: str) -> tuple[list[Path], str]:
    if isinstance(call := meta.get("claudecode/toolUseId"), str) and call:
        return _claude_code(call), f"log in {STORES['claude-code'].folder()} holds this call's id"
    if isinstance(thread := meta.get("threadId"), str) and thread:
        store = STORES["codex"]
        # A thread can have several files. The newest is the one that went on.
        files = sorted((s.modified, s.path) for s in store.sessions(None) if s.id == thread)
        return [path for _, path in files[-1:]], f"log in {store.folder()} is this thread's"
    sessions = stored_sessions(project_of(Path.cwd()))
    logs = [s.path for s in sessions if _is_active(s.modified) and _awaits(s.path, message)]
    return logs, "log of this project shows this call, and the client names no session"


def _claude_code(call: str) -> list[Path]:
    """The variable is set once, when the server starts, so after `/clear` it names an old log."""
    named = os.environ.get("CLAUDE_CODE_SESSION_ID")
    found = [
        (session.id, log)
        for session in STORES["claude-code"].sessions(None)
        for log in (session.path, *session.path.with_suffix("").glob("subagents/**/*.jsonl"))
        if _ends_with_call(log, call)
    ]
    return [log for session, log in found if session == named] or [log for _, log in found]


def _ends_with_call(log: Path, call: str) -> bool:
    with suppress(OSError):
        status = log.stat()
        if _is_active(status.st_mtime):
            with log.open("rb") as file:
                file.seek(max(0, status.st_size - _TAIL))
                return f'"{call}"'.encode(errors="replace") in file.read()
    return False


def _awaits(log: Path, message: str) -> bool:
    """Whether the log holds a call with this very message that has no answer yet."""
    with suppress(InputError):
        return any(
            isinstance(event, ToolUse)
            and event.ok is None
            and event.name.endswith("check_session")
            and message in event.arguments
            for event in open_record(str(log)).events
        )
    return False


def _is_active(modified: float) -> bool:
    return time.time() - modified < _ACTIVE
