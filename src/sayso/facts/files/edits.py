"""Edits made through a client's own tools, or through a patch."""

from msgspec.structs import replace

from sayso.facts.files import lines
from sayso.facts.files.lines import Lines
from sayso.facts.files.store import Action, Cause, Store
from sayso.model.record import Edit
from sayso.parsing.paths import resolve


def apply_edit(store: Store, edit: Edit, cwd: str, cause: Cause) -> None:
    path = resolve(cwd, edit.path)
    target = resolve(cwd, edit.moved_to) if edit.moved_to else path
    if not edit.ok:
        _attempt(store, edit, path, target, cause)
        return
    if edit.action == "delete":
        store.delete(path, cause, recorded=edit.before)
        return
    if target != path:
        if edit.before is not None:
            store.learn(path, edit.before, edit.at, whole=True)
        store.move(path, target, replace(cause, spoken=()))
        if edit.content is None and all(each.old == each.new for each in edit.replacements):
            return
    if edit.replacements and not edit.created:
        store.replace(target, cause, edit.replacements, recorded=edit.before, content=edit.content)
    elif edit.content is not None:
        store.write(target, cause, edit.content, recorded=edit.before, created=edit.created)
    elif edit.created and (content := lines.apply("", edit.replacements)):
        store.write(target, cause, content, created=True)
    else:
        store.blur(target, cause, _intended(edit), _action(edit))


def _attempt(store: Store, edit: Edit, path: str, target: str, cause: Cause) -> None:
    """An edit that failed, or whose result the log does not hold."""
    actions: dict[str, Action] = {path: _action(edit)}
    if target != path:
        actions = {path: "deleted", target: "moved"}
    for each, action in actions.items():
        if edit.ok is None:
            exists = store.get(each).exists if action == "modified" else None
            store.blur(each, cause, _intended(edit), action, exists=exists)
        else:
            error = edit.error if edit.error.strip() else cause.quote
            store.fail(each, replace(cause, quote=error), action, _intended(edit))


def _action(edit: Edit) -> Action:
    if edit.action == "write":
        return "created" if edit.created else "written" if edit.created is None else "modified"
    return "deleted" if edit.action == "delete" else "modified"


def _intended(edit: Edit) -> Lines:
    if edit.replacements:
        return lines.of_replacements(edit.replacements)
    return Lines(edit.content or "")
