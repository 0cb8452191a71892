"""A tool's result, as the model saw it and as the client recorded it."""

from msgspec import Struct

from sayso.model.record import Place
from sayso.readers.claude_code.vocabulary import is_refusal
from sayso.readers.values import Row, mapping, text_of


class Result(Struct, frozen=True, kw_only=True):
    at: Place
    text: str
    details: Row  # the client's own account; absent from hand-written logs and most subagents'
    failed: bool
    refused: bool


def read_result(at: Place, row: Row, block: Row, *, alone: bool) -> Result:
    """`alone`: the row holds no other result, so its details belong to this one."""
    text = without_reminders(text_of(block.get("content")))
    failed = block.get("is_error") is True
    return Result(
        at=at,
        text=text,
        details=mapping(row.get("toolUseResult") or row.get("tool_use_result")) if alone else {},
        failed=failed,
        refused=failed and is_refusal(row, text),
    )


def without_reminders(text: str) -> str:
    """Take off the notes to the model that the client appends."""
    end = len(text.rstrip())
    kept = len(text)
    while text.endswith("</system-reminder>", 0, end):
        start = text.rfind("<system-reminder>", 0, end)
        if start < 0:
            break
        end = start
        while end and text[end - 1] == "\n":
            end -= 1
        kept = end
    return text[:kept]
