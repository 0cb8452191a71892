"""How each format is told from its first rows, so that only the reader that is needed is loaded."""

from collections.abc import Callable, Sequence

from sayso.readers.values import Row, mapping, string

_CODEX_ENVELOPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_CODEX_STREAM = ("thread.", "turn.", "item.", "session.created")
_COPILOT = ("session.", "user.", "assistant.", "tool.")


def _claude_code(row: Row) -> bool:
    kind = row.get("type")
    if kind in ("user", "assistant"):
        return "message" in row
    if kind in ("system", "result"):
        return "subtype" in row and ("session_id" in row or "sessionId" in row)
    return kind in ("file-history-snapshot", "queue-operation") or "leafUuid" in row


def _codex(row: Row) -> bool:
    kind = string(row.get("type"))
    return (
        (kind in _CODEX_ENVELOPES and "payload" in row)
        or kind.startswith(_CODEX_STREAM)
        # The first rollouts have no envelope, and the first streams have another.
        or "record_type" in row
        or (kind == "function_call" and "call_id" in row)
        or (not kind and row.keys() >= {"id", "timestamp", "instructions"})
        or ("id" in row and "type" in mapping(row.get("msg")))
    )


def _gemini_cli(row: Row) -> bool:
    kind = row.get("type")
    return (
        row.keys() >= {"sessionId", "projectHash"}
        or kind == "gemini"
        or (kind == "init" and "session_id" in row)
        or (kind == "tool_use" and "tool_id" in row)
    )


def _opencode(row: Row) -> bool:
    exported = "messages" in row and "id" in mapping(row.get("info"))
    return exported or row.keys() >= {"sessionID", "part"}


def _copilot_cli(row: Row) -> bool:
    return "data" in row and string(row.get("type")).startswith(_COPILOT)


def _cursor(row: Row) -> bool:
    kind = row.get("type")
    if kind == "system":  # it opens as Claude Code's stream does, with fewer fields
        return row.get("apiKeySource") in ("env", "flag", "login") and "tools" not in row
    if kind is None:
        return row.get("role") in ("user", "assistant") and "content" in mapping(row.get("message"))
    return kind in ("tool_call", "thinking") and "subtype" in row


def _pi(row: Row) -> bool:
    kind = row.get("type")
    if kind in ("message", "message_end"):
        return "role" in mapping(row.get("message"))
    return kind == "session" and row.keys() >= {"id", "cwd"}


def _mini_swe_agent(row: Row) -> bool:
    named = string(row.get("trajectory_format")).startswith("mini-swe-agent")
    return named or ("messages" in row and "exit_status" in mapping(row.get("info")))


def _atif(row: Row) -> bool:
    return string(row.get("schema_version")).startswith("ATIF")


# A format's reader is the module of the same name.
MARKS: dict[str, Callable[[Row], bool]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "gemini-cli": _gemini_cli,
    "opencode": _opencode,
    "copilot-cli": _copilot_cli,
    "cursor": _cursor,
    "pi": _pi,
    "mini-swe-agent": _mini_swe_agent,
    "atif": _atif,
}


def formats_of(head: Sequence[Row]) -> list[str]:
    """The formats that these rows could open, the likeliest first."""
    found = [name for name, is_mark in MARKS.items() if any(map(is_mark, head))]
    # Cursor's stream shares rows with Claude Code's, and has its own besides.
    return sorted(found, key=lambda name: name != "cursor")
