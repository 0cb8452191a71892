"""Claude Code's tools that edit and read files."""

import re

from msgspec.structs import replace

from sayso.model.lazy import regex
from sayso.model.record import Edit, Read, Replacement
from sayso.readers.calls import Call
from sayso.readers.claude_code.results import Result
from sayso.readers.values import Row, integer, mapping, mappings, optional_string, string, tagged

_NUMBERED = regex(r"^ *\d+[→\t](.*)$", re.MULTILINE)
_MOST_LINES = 2000  # the client shows no more unless it is asked to


def path_of(call: Call) -> str:
    given = call.input
    return string(given.get("file_path") or given.get("notebook_path") or given.get("path"))


def edit(call: Call, result: Result | None) -> Edit:
    attempt = _attempt(call, result.details if result else {})
    if result is None:
        return replace(attempt, ok=None)
    if result.failed:
        return replace(
            attempt, ok=False, error=tagged(result.text, "tool_use_error") or result.text
        )
    details = result.details
    before = optional_string(details.get("originalFile", details.get("originalFileContents")))
    if attempt.action == "replace":
        # An empty original cannot have held the old text: the client left the content out.
        hollow = not before and any(change.old for change in attempt.replacements[:1])
        return replace(attempt, before=None if hollow else before)
    if details.get("type") == "create" or result.text.startswith("File created"):
        return replace(attempt, created=True)
    existed = details.get("type") == "update" or before or "has been updated" in result.text[:600]
    if call.name == "Edit":
        return replace(attempt, created=True if before == "" else None)
    return replace(attempt, before=before or None, created=False if existed else None)


def read(call: Call, result: Result) -> Read | None:
    """None for a picture, a notebook, or a note that the file is unchanged."""
    shown = mapping(result.details.get("file"))
    if isinstance(content := shown.get("content"), str):
        count, total = integer(shown.get("numLines")), integer(shown.get("totalLines"))
        whole = shown.get("startLine", 1) in (0, 1) and count is not None and count == total
    elif result.details or not result.text:
        return None
    elif lines := _NUMBERED.findall(result.text):
        content = "\n".join(lines)
        ranged = call.input.get("offset") or call.input.get("limit")
        whole = not ranged and result.text.count("\n") < len(lines) < _MOST_LINES
    else:
        content, whole = result.text, False
    return Read(at=result.at, path=path_of(call), cwd=call.cwd, content=content, whole=whole)


def recovered_call(result: Result, cwd: str) -> Call | None:
    """The call of a result whose own row was lost, where the details say enough."""
    details = result.details
    path = details.get("filePath")
    if "oldString" in details:
        name = "Edit"
    elif "edits" in details:
        name = "MultiEdit"
    elif details.get("type") in ("create", "update"):
        name = "Write"
    else:
        name, path = "Read", mapping(details.get("file")).get("filePath")
    if not string(path):
        return None
    return Call(at=result.at, id="", name=name, input={**details, "file_path": path}, cwd=cwd)


def _attempt(call: Call, details: Row) -> Edit:
    given = call.input
    base = Edit(at=call.at, path=path_of(call), cwd=call.cwd, action="replace")
    if call.name == "Write":
        # The person may change a proposed edit before accepting it.
        source = details if details.get("userModified") and "content" in details else given
        return replace(base, action="write", content=optional_string(source.get("content")))
    if call.name == "NotebookEdit":
        return replace(base, replacements=(Replacement("", string(given.get("new_source"))),))
    if call.name == "MultiEdit":
        return replace(base, replacements=tuple(map(_replacement, mappings(given.get("edits")))))
    change = _replacement(given)
    if "oldString" in details:  # what was really replaced, after the client matched quotes
        old, new = string(details["oldString"]), string(details.get("newString"))
        change = Replacement(old, new, change.everywhere or details.get("replaceAll") is True)
    if given.get("old_string") == "":  # how the tool is asked to make a file
        return replace(base, action="write", content=change.new)
    return replace(base, replacements=(change,))


def _replacement(given: Row) -> Replacement:
    many = (integer(given.get("expected_replacements")) or 1) > 1
    everywhere = many or given.get("replace_all") in (True, "true")
    return Replacement(string(given.get("old_string")), string(given.get("new_string")), everywhere)
