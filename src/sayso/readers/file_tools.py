"""Calls of file tools, as edits and reads."""

from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import BlindSpot, Edit, Event, Read, Replacement
from sayso.parsing.patches import read_patch
from sayso.readers.calls import Call
from sayso.readers.tools import Kind, Result, argument
from sayso.readers.values import Row, bounded, integer, mappings, strings_in

_RANGES = ("offset", "limit", "view_range", "start_line", "end_line")
_EVERYWHERE = ("replace_all", "replaceAll", "allow_multiple")


def path_of(call: Call) -> str:
    return argument(call.input, "file_path", "filePath", "path", "absolute_path") or ""


def edits(kind: Kind, call: Call, result: Result | None) -> Iterator[Event]:
    attempts = tuple(_attempts(kind, call, result.path if result else ""))
    for edit in attempts:
        if result is None or result.progress in ("unknown", "interrupted"):
            yield replace(edit, ok=None)
        elif result.failed:
            yield replace(edit, ok=False, error=result.text)
        else:
            yield edit if kind == "patch" else _recorded(edit, result)
    if not attempts and not (result and result.failed):
        yield BlindSpot(
            at=call.at,
            reason="an edit does not say which file it changed",
            hides=frozenset({"changes"}),
            about=bounded("\n".join(strings_in(call.input))) or None,
        )


def read(call: Call, shown: Result) -> Read:
    whole = not shown.cut and not any(call.input.get(name) for name in _RANGES)
    return Read(at=shown.at, path=path_of(call), cwd=call.cwd, content=shown.text, whole=whole)


def _attempts(kind: Kind, call: Call, recorded_path: str) -> Iterator[Edit]:
    given = call.input
    base = Edit(at=call.at, path=recorded_path or path_of(call), cwd=call.cwd, action="replace")
    if kind == "patch":
        patch = argument(given, "patchText", "patch", "input") or ""
        yield from read_patch(patch, call.at, call.cwd)
    elif not base.path:
        return
    elif kind == "delete":
        yield replace(base, action="delete")
    elif kind == "write":
        content = argument(given, "content", "contents", "file_text", "fileText")
        yield replace(base, action="write", content=content)
    elif argument(given, "old_string", "oldString") == "":  # how these tools make a file
        yield replace(base, action="write", content=_replacement(given).new)
    else:
        changes = map(_replacement, mappings(given.get("edits")) or [given])
        yield replace(base, replacements=tuple(c for c in changes if c.old or c.new))


def _recorded(edit: Edit, result: Result) -> Edit:
    """Clients match loosely, so what they recorded outranks what was asked for."""
    changes = result.hunks or edit.replacements
    action = edit.action
    if action == "replace" and not changes and result.after is not None:
        action = "write"
    return replace(
        edit,
        action=action,
        content=edit.content if result.after is None else result.after,
        before=None if result.created else result.before,
        created=result.created,
        replacements=changes if action == "replace" else (),
    )


def _replacement(given: Row) -> Replacement:
    many = (integer(given.get("expected_replacements")) or 1) > 1
    return Replacement(
        argument(given, "old_string", "oldString", "old_str", "oldText") or "",
        argument(given, "new_string", "newString", "new_str", "newText", "insert_text") or "",
        many or any(given.get(name) is True for name in _EVERYWHERE),
    )
