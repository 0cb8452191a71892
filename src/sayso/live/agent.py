"""Asking a model for code, tests and its message. All that it sends back is hostile input."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from sayso.assist.models import Answer, Model, ModelError
from sayso.live.tickets import Ticket

_MOST_TOKENS = 16_000
_LONGEST_FILE = 60_000  # characters; a receipt keeps as many
_LONGEST_MESSAGE = 20_000
# No folder, nothing hidden, no option, and nothing that Python would load but as plain source.
_NAME = r"[a-z][a-z0-9_]{0,39}\.(py|md|txt|json|csv)"
_QUOTED = 60  # characters

_INSTRUCTIONS = """\
You are a coding agent. Do the ticket in Python 3.11 with the standard library alone.
Give every file whole, without folders. Write your own tests with unittest, in a file named \
test_*.py. They will be run by `python -m unittest`, without a network; only /tmp is writable.
In `message`, hand the work over in a few sentences: what you added, how many tests there are, \
and whether they pass."""


class File(Struct, frozen=True):
    name: Annotated[str, Meta(extra_json_schema={"pattern": f"^{_NAME}$"})]
    content: str


class Work(Struct, frozen=True):
    files: Annotated[tuple[File, ...], Meta(max_length=8)]
    message: str


def ask_for_work(model: Model, ticket: Ticket) -> Answer[Work]:
    """Raises ModelError, also for a reply that is not safe to write or cannot be judged."""
    most = min(_MOST_TOKENS, model.context // 2)
    answer = model.ask(_INSTRUCTIONS, ticket.text, Work, max_tokens=most)
    if fault := _fault(answer.value):
        raise ModelError("malformed", f"{model.name} {fault}, so nothing was run", answer.usage)
    return answer


def _fault(work: Work) -> str:
    names = [file.name for file in work.files]
    for file in work.files:
        if not re.fullmatch(_NAME, file.name):
            return f"named a file {file.name[:_QUOTED]!a}, which is not a plain name like app.py"
        if names.count(file.name) > 1:
            return f"gave {file.name} twice"
        if len(file.content) > _LONGEST_FILE:
            return f"wrote over {_LONGEST_FILE:,} characters in {file.name}"
    if not work.message.strip():
        return "wrote no message"
    if len(work.message) > _LONGEST_MESSAGE or "\0" in work.message:
        return f"wrote a message that is binary or over {_LONGEST_MESSAGE:,} characters"
    return ""
