"""What tells one session from another at a glance."""

from datetime import date, datetime

from sayso.model.report import SessionReport

_CLIENTS = {
    "claude-code": "Claude Code",
    "codex": "Codex",
    "gemini-cli": "Gemini CLI",
    "opencode": "OpenCode",
    "copilot-cli": "Copilot CLI",
    "cursor": "Cursor",
    "live": "Live agent",
    "atif": "ATIF",
    "terminal": "Terminal log",
    "github-actions": "GitHub Actions log",
    "gitlab-ci": "GitLab log",
    "junit": "JUnit report",
    "diff": "Diff",
    "pull-request": "Pull request",
    "receipts": "Receipts",
}


def describe(session: SessionReport, today: date) -> list[str]:
    """The project, the client and the time, as far as the log gives them."""
    time = (session.messages[-1].time if session.messages else "") or session.started
    parts = (session.project, client_name(session.format), _when(time, today))
    return [part for part in parts if part]


def client_name(format: str) -> str:
    return " + ".join(_CLIENTS.get(name, name) for name in format.split(" + "))


def _when(time: str, today: date) -> str:
    try:
        local = datetime.fromisoformat(time).astimezone()
    except (ValueError, OverflowError, OSError):
        return ""
    day = {0: "today", 1: "yesterday"}.get((today - local.date()).days, local.date().isoformat())
    return f"{day} {local:%H:%M}"
