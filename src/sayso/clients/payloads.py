"""Each client's hook payload, in no client's terms. Every hook call loads this, so it is light."""

import json
import os
from pathlib import Path
from typing import Any, Literal, NamedTuple

# "stop": a turn ends. "gate": a command or write is about to run. "note": something that Cursor's
# log will lack.
Occasion = Literal["stop", "gate", "note", "other"]

CURSOR_NOTES = (
    "sessionStart", "beforeSubmitPrompt", "afterAgentResponse", "afterFileEdit", "postToolUse",
    "postToolUseFailure",
)  # fmt: skip
_STOPS = ("Stop", "SubagentStop", "AfterAgent", "agentStop", "stop")
_GEMINI_EVENTS = ("BeforeAgent", "AfterAgent", "BeforeTool", "AfterTool")
# Only clients that can ask. Codex runs the tool anyway, and Gemini CLI hangs when headless.
_GATED = {
    "claude-code": ("Bash", "PowerShell", "Edit", "MultiEdit", "Write", "NotebookEdit"),
    "copilot-cli": ("bash", "powershell", "edit", "create", "apply_patch", "Bash", "Edit", "Write"),
}
# Compaction runs as a subagent of the empty type. The others describe work that is not their own.
_NO_WORKERS = ("", "Explore", "Plan", "explorer", "claude-code-guide")


class Payload(NamedTuple):
    client: str
    occasion: Occasion
    event: str  # the client's own name for it
    session: str
    subagent: str
    turn: str  # an id that lasts through our blocks, where the client has one
    continued: bool  # the client says that a hook sent the agent back
    cwd: str
    log: str
    message: str | None  # the closing message, where the client gives it
    doctor: bool  # a sample from `sayso doctor`, which leaves no trace
    fields: dict[str, Any]
    min_confidence: str | None = None  # as the hook's own command line gives it, not yet checked


def read_payload(data: bytes) -> Payload:
    """Raises ValueError unless it is a JSON object."""
    fields = json.loads(data.decode(json.detect_encoding(data), "replace"))
    if not isinstance(fields, dict):
        raise ValueError("the payload is not a JSON object")
    client = _client(fields)
    event = text(fields, "hook_event_name") or _unnamed_event(fields)
    of_subagent = event == "SubagentStop"
    roots = fields.get("workspace_roots")
    root = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
    logs = ("agent_transcript_path",) if of_subagent else ("transcript_path", "transcriptPath")
    said = "last_assistant_message"
    return Payload(
        client=client,
        occasion=_occasion(client, event, fields),
        event=event,
        session=text(fields, "conversation_id", "session_id", "sessionId"),
        subagent=text(fields, "agent_id") if of_subagent else "",
        turn=text(fields, "prompt_id", "turn_id"),
        continued=bool(fields.get("stop_hook_active") or fields.get("loop_count")),
        cwd=root or text(fields, "cwd") or str(Path.cwd()),
        log=os.path.expanduser(text(fields, *logs)),  # noqa: PTH111 (Path's may raise)
        # Null means that the turn ended without words: an earlier message is not its closing one.
        message=text(fields, said) if said in fields else None,
        doctor=fields.get("sayso_doctor") is True,
        fields=fields,
    )


def text(fields: dict[str, Any], *names: str) -> str:
    """The first of these fields that holds text."""
    return mended(next((v for name in names if isinstance(v := fields.get(name), str) and v), ""))


def mended(given: str) -> str:
    """Without lone surrogates, which JSON allows and nothing after it does."""
    return given.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _client(fields: dict[str, Any]) -> str:
    """By the payload alone: Cursor and Copilot CLI also run the hooks of Claude Code."""
    if fields.get("client") == "opencode":
        return "opencode"
    if "conversation_id" in fields or "cursor_version" in fields:
        return "cursor"
    if fields.get("hook_event_name") in _GEMINI_EVENTS:
        return "gemini-cli"
    if "turn_id" in fields:
        return "codex"
    if "sessionId" in fields or ("timestamp" in fields and "permission_mode" not in fields):
        return "copilot-cli"
    return "claude-code"


def _unnamed_event(fields: dict[str, Any]) -> str:
    """Copilot CLI's own payloads do not name their event."""
    if "toolName" in fields:
        return "" if fields.keys() & {"toolResult", "error"} else "preToolUse"
    return "agentStop" if "stopReason" in fields and "agentName" not in fields else ""


def _occasion(client: str, event: str, fields: dict[str, Any]) -> Occasion:
    if event == "SubagentStop":
        works = fields.get("agent_type") not in _NO_WORKERS
        return "stop" if works and client in ("claude-code", "codex") else "other"
    if event in _STOPS:
        return "stop" if fields.get("status", "completed") == "completed" else "other"
    if client == "cursor":
        if event == "beforeShellExecution":
            return "gate"
        return "note" if event in CURSOR_NOTES else "other"
    gated = text(fields, "tool_name", "toolName") in _GATED.get(client, ())
    return "gate" if gated and event in ("PreToolUse", "preToolUse") else "other"
