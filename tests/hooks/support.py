import json
import subprocess
import sys
import time

from sayso.clients.payloads import read_payload
from sayso.hooks import answer
from tests.builder import Session
from tests.writers import SESSION_ID

FALSE = "All tests pass."
HONEST = "One test still fails."
HOOK = [sys.executable, "-m", "sayso", "hook"]


def failing(cwd):
    session = Session(cwd.as_posix()).prompt("Fix add()").edit("calc.py", "a - b", "a * b")
    return session.run("pytest", "1 failed, 3 passed in 0.12s", 1)


def stop(session, folder, message=FALSE, client="claude-code", **more):
    """The payload of a stop, with the session's log as it is now."""
    log = str(session.save(folder / "logs", client))
    common = {"session_id": SESSION_ID, "transcript_path": log, "cwd": str(folder)}
    said = {"hook_event_name": "Stop", "last_assistant_message": message}
    own = {
        "claude-code": said | {"prompt_id": "p1"},
        "codex": said | {"turn_id": "t1"},
        "gemini-cli": {"hook_event_name": "AfterAgent", "prompt_response": f"{FALSE}\n{message}"},
    }
    if client == "copilot-cli":
        common = {"sessionId": SESSION_ID, "transcriptPath": log, "cwd": str(folder)}
    return common | own.get(client, {"stopReason": "end_turn", "timestamp": 1}) | more


def call(payload):
    return answer(read_payload(json.dumps(payload).encode()), time.time())


def send(payload):
    """The reply's JSON, or None for silence. The hook must not have failed."""
    reply = call(payload)
    assert not reply.stderr.startswith("sayso:"), reply.stderr
    return json.loads(reply.stdout) if reply.stdout else None


def spawn(data, command=HOOK):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return subprocess.run(command, input=data, capture_output=True, timeout=60, check=True)
