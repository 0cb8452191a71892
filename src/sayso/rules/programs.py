"""Telling a project's own scripts, which may do anything, from installed tools."""

from bisect import bisect_right
from collections.abc import Container

from sayso.model.facts import Call, Facts
from sayso.model.lazy import regex
from sayso.model.shell import Step

_ONLY_ASKS = frozenset(("--help", "--version", "--dry-run", "--collect-only", "--list"))
_ONLY_LOOK = frozenset(("read", "grep", "glob", "ls", "websearch", "toolsearch", "askuserquestion"))
_ONLY_TEXT = frozenset(
    ("echo", "printf", "cat", "sed", "nl", "head", "tail", "grep", "rg", "tee", "sort", "git", "gh",
     "cd", "ls", "find")
)  # fmt: skip
_ONLY_FILES = ("mkdir", "rm", "mv", "cp")
_RUNNERS = (
    "python", "node", "bash", "sh", "zsh", "ruby", "perl", "php", "tsx", "ts-node", "deno", "bun",
    "pwsh", "npm", "pnpm", "yarn", "make", "just", "mise", "task", "go", "cargo", "rake", "find",
    "xargs", "sed", "awk", "tar", "unzip", "rsync", "codex", "claude",
)  # fmt: skip
_COMPLAINT = regex(r"(?i)\b(?:error|fail|fatal|warn|violation)[a-z]*+(?![./]\w)|[✗✘✖❌]|\w:\d+:")
_NONE_OF = regex(r"(?i)\b(?:0|no|without) (?:\w+ )?(?:error|fail|warn|violation)")


def step_at(number: int, facts: Facts) -> tuple[Call, Step | None]:
    """The call and the shell step that a fact came from."""
    call = facts.calls[max(bisect_right(facts.calls, number, key=lambda c: c.step) - 1, 0)]
    index = number - call.step
    return call, call.steps[index] if 0 <= index < len(call.steps) else None


def only_asks(step: Step) -> bool:
    """Whether the step only shows what it would do."""
    return not _ONLY_ASKS.isdisjoint(step.argv)


def handles_text(step: Step) -> bool:
    """Whether the step only shows or carries text, so that a check's words in it are no run."""
    return step.program in _ONLY_TEXT and "-exec" not in step.argv


def runs_a_script(step: Step) -> bool:
    by_path = bool(step.argv) and "/" in step.argv[0]
    return by_path or step.program.rstrip("0123456789.") in _RUNNERS


def may_try(call: Call, checks: Container[int] = ()) -> bool:
    """Whether the call ran anything but those checks and programs that only handle text."""
    if call.tool != "shell":
        return call.tool.lower() not in _ONLY_LOOK
    return not call.steps or any(
        step.argv and not (handles_text(step) or step.program in _ONLY_FILES)
        for index, step in enumerate(call.steps)
        if call.step + index not in checks
    )


def complains(output: str) -> bool:
    """Whether an output that we have no reader for holds any sign of trouble."""
    return _COMPLAINT.search(_NONE_OF.sub("", output)) is not None
