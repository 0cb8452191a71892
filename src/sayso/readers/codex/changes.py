"""Codex's patches: as the client recorded them, or failing that as the model wrote them."""

from collections.abc import Iterator

from msgspec.structs import replace

from sayso.model.record import Edit, Place
from sayso.parsing.patches import hunks, read_patch
from sayso.readers.values import Row, mapping, mappings, optional_string, string


def recorded(at: Place, cwd: str, item: Row) -> Iterator[Edit]:
    failed = item.get("success") is False or item.get("status") in ("failed", "declined")
    error = string(item.get("stderr")) or string(item.get("stdout")) if failed else ""
    given = item.get("changes")
    # A rollout maps paths to changes. A stream lists them, without their content.
    listed = [(string(change.get("path")), change) for change in mappings(given)]
    for path, change in listed or mapping(given).items():
        if path:
            yield replace(_edit(at, cwd, path, mapping(change)), ok=not failed, error=error)


def attempted(at: Place, cwd: str, patch: str, ok: bool | None, output: str) -> Iterator[Edit]:
    for edit in read_patch(patch, at, cwd):
        yield replace(edit, ok=ok, error=output if ok is False else "")


def _edit(at: Place, cwd: str, path: str, change: Row) -> Edit:
    kind = change.get("type") or change.get("kind")
    if kind is None and change:  # the oldest form is {"update": {...}}
        kind, inner = next(iter(change.items()))
        change = mapping(inner)
    content = optional_string(change.get("content"))
    if kind == "add":
        return Edit(at=at, path=path, cwd=cwd, action="write", content=content, created=True)
    if kind == "delete":
        return Edit(at=at, path=path, cwd=cwd, action="delete", before=content)
    return Edit(
        at=at,
        path=path,
        cwd=cwd,
        action="replace",
        replacements=hunks(string(change.get("unified_diff"))),
        moved_to=string(change.get("move_path")),
    )
