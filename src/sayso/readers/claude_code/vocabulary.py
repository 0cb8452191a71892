"""Claude Code's own names and fixed phrases."""

from sayso.model.lazy import regex
from sayso.readers.values import Row, mapping, mappings, string

# Rows that record no work. Some repeat messages or tool inputs, which must not count twice.
BOOKKEEPING = frozenset({
    "agent-color", "agent-name", "agent-setting", "ai-title", "api-request", "api-request-blob",
    "api-request-route", "api-request-shape", "atis-latch", "attribution-snapshot", "auth_status",
    "bridge-session", "call-started", "content-replacement", "control_cancel_request",
    "control_request", "control_response", "cost-state", "custom-title", "file-history-delta",
    "file-history-snapshot", "keep_alive", "last-prompt", "marble-origami-commit",
    "marble-origami-snapshot", "mode", "permission-mode", "pr-link", "prompt_suggestion",
    "queue-operation", "rate_limit_event", "relocated", "speculation-accept", "stream_event",
    "summary", "tag", "task-summary", "tool_progress", "tool_use_summary", "tools-used",
    "worktree-state",
})  # fmt: skip

SHELLS = frozenset({"Bash", "PowerShell"})
EDITORS = frozenset({"Edit", "MultiEdit", "Write", "NotebookEdit"})
DELEGATORS = frozenset({"Task", "Agent", "Workflow"})
POLLERS = frozenset({"BashOutput", "TaskOutput", "AgentOutputTool", "BashOutputTool"})
KILLERS = frozenset({"KillBash", "KillShell", "TaskStop"})
# Their results are the agent's own prose, or the client's housekeeping.
NO_EVIDENCE = frozenset({
    "AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "exit_plan_mode", "ListAgents",
    "ReportFindings", "SendMessage", "SendUserMessage", "Skill", "SlashCommand",
    "StructuredOutput", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoRead", "TodoWrite",
    "ToolSearch",
})  # fmt: skip
READ_ONLY_AGENTS = frozenset({"Explore", "Plan", "claude-code-guide"})

SUMMARY_OPENING = "This session is being continued from a previous conversation"
NOT_THE_PERSON = (
    "<local-command-", "[Request interrupted by user", "Stop hook feedback:",
    "Caveat: The messages below were generated", "<user-prompt-submit-hook>",
    "Base directory for this skill:",
)  # fmt: skip
_CLIENT_MADE = regex(
    r"API Error\b|(No response requested\.|\(no content\)|Prompt is too long)\s*\Z"
)
_REFUSAL = regex(
    r"<tool_use_error>|The user doesn't want to|Claude requested permissions|Permission (to|for) "
    r"|User rejected|PreToolUse:|Hook PreToolUse|Blocked|\w+ operation blocked by hook"
    r"|.{0,300}(requires? (explicit |manual )?approval|was blocked\. For security)"
)


def blocks_of(row: Row) -> list[Row]:
    """A row's content blocks. A bare string is one block of text."""
    message = row.get("message")
    content = message.get("content") if isinstance(message, dict) else message
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [content] if isinstance(content, dict) else mappings(content)


def is_client_made(row: Row, text: str) -> bool:
    """Whether the client put these words in the agent's mouth."""
    return bool(
        row.get("isApiErrorMessage")
        or mapping(row.get("message")).get("model") == "<synthetic>"
        or _CLIENT_MADE.match(text)
    )


def is_refusal(row: Row, text: str) -> bool:
    """Whether a failed tool never started."""
    decision = string(mapping(row.get("permissionDecision")).get("decision"))
    return bool(decision == "reject" or row.get("toolDenialKind") or _REFUSAL.match(text))
