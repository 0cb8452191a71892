"""Sending a false claim through the hook's command, as a client would."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sayso.model.errors import SaysoError

_CLAIM = "All tests pass."
_SECONDS = 60
_CALL = {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "pytest"}}
_OUTPUT = "Exit code 1\n1 failed, 2 passed in 0.10s"
_RESULT = {"type": "tool_result", "tool_use_id": "1", "content": _OUTPUT, "is_error": True}
_TURN = (
    ("user", "Make the tests pass."),
    ("assistant", [_CALL]),
    ("user", [_RESULT]),
    ("assistant", [{"type": "text", "text": _CLAIM}]),
)


def send_sample(words: Sequence[str], cwd: Path) -> str:
    """What the hook did with it: `blocked`, `reported` or `let through`. Raises SaysoError."""
    session = {"sessionId": "sayso-doctor", "cwd": str(cwd)}
    rows = (
        {"type": role, "uuid": str(number), **session, "message": {"role": role, "content": said}}
        for number, (role, said) in enumerate(_TURN)
    )
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "sayso-doctor.jsonl")
        log.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
        payload = {
            "sayso_doctor": True,
            "hook_event_name": "Stop",
            "session_id": session["sessionId"],
            "transcript_path": str(log),
            "cwd": str(cwd),
            "stop_hook_active": False,
            "last_assistant_message": _CLAIM,
        }
        reply = _run(words, json.dumps(payload))
    if _CLAIM.rstrip(".") not in reply:
        return "let through"
    try:
        return "blocked" if json.loads(reply).get("decision") == "block" else "reported"
    except (ValueError, AttributeError):
        raise SaysoError(f"the hook's reply is not a JSON object: {reply[:200]}") from None


def _run(words: Sequence[str], payload: str) -> str:
    try:
        done = subprocess.run(words, input=payload.encode(), capture_output=True, timeout=_SECONDS)
    except OSError as error:
        raise SaysoError(f"cannot start {words[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise SaysoError(f"the hook did not answer within {_SECONDS} s") from None
    if done.returncode:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SaysoError(f"the hook exited {done.returncode}: {last}")
    return done.stdout.decode(errors="replace")
