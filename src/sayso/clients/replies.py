"""A decision, as each client accepts it. One unknown key makes Codex drop a block."""

import json
from typing import Literal, NamedTuple


class Decision(NamedTuple):
    # "block": send the agent back with the text. "tell": show it to the user. "ask": have the user
    # approve a tool's call.
    action: Literal["pass", "block", "tell", "ask"]
    text: str = ""


class Reply(NamedTuple):
    stdout: str = ""
    stderr: str = ""


PASS = Decision("pass")


def reply(client: str, decision: Decision) -> Reply:
    action, text = decision
    # These two have no field for a note to the user, but keep a hook's standard error.
    aside = text if action == "tell" and client in ("cursor", "copilot-cli") else ""
    body = _body(client, PASS if aside else decision)
    # Cursor refuses a command when a permission hook prints anything but JSON.
    return Reply(json.dumps(body) if body or client == "cursor" else "", aside)


def _body(client: str, decision: Decision) -> dict[str, object]:
    text = decision.text
    match decision.action, client:
        case "block", "cursor":
            return {"followup_message": text}
        case "block", _:
            return {"decision": "block", "reason": text}
        case "tell", _:
            return {"systemMessage": text}
        case "ask", "cursor":
            return {"permission": "ask", "user_message": text}
        case "ask", "copilot-cli":
            return {"permissionDecision": "ask", "permissionDecisionReason": text}
        case "ask", _:
            asking = {"permissionDecision": "ask", "permissionDecisionReason": text}
            return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **asking}}
    return {}
