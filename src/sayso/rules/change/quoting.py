"""Evidence and reasons for a change that was found."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.model.facts import Evidence, Facts, FileChange
from sayso.parsing.quotes import line_at
from sayso.parsing.syntax import Definition, Difference, compare
from sayso.rules.programs import step_at
from sayso.rules.ruling import code
from sayso.rules.texts import find, identifier

_MOST_LISTED = 6
_SHORTEST_QUOTE = 8


def difference(path: str, facts: Facts) -> Difference:
    """What came and went in a file over the session: from its content, else from the fragments."""
    history = facts.files[path]
    if history.original is not None and history.current is not None:
        return compare(path, history.original, history.current)
    exact = [change for change in history.kept if change.exact]
    return compare(path, "\n".join(c.removed for c in exact), "\n".join(c.added for c in exact))


def evidence_of(change: FileChange, facts: Facts, name: str = "", gone: bool = False) -> Evidence:
    """The change's evidence, quoting the line that holds `name` where there is one."""
    lines = change.removed if gone else change.added
    at = find(name, lines) if name else -1
    quote = line_at(lines, at) if at >= 0 else ""
    changed = difference(change.path, facts)
    return replace(
        change.evidence,
        quote=quote
        if len(quote) >= _SHORTEST_QUOTE and _is_logged(quote, change, facts)
        else change.evidence.quote,
        came=_listed(changed.came, name) or tuple(sorted(changed.nodes_came)),
        went=_listed(changed.went, name) or tuple(sorted(changed.nodes_went)),
    )


def _is_logged(line: str, change: FileChange, facts: Facts) -> bool:
    """A line that was put together from pieces, or that the shell unescaped, is not in the log."""
    if not change.exact and facts.calls and line not in step_at(change.step, facts)[0].text:
        return False
    return change.evidence.basis != "replayed" or change.action != "modified"


def described(name: str, listed: Sequence[str]) -> str:
    """ "function `retry`" where the syntax tree knows the name, else just the name."""
    ending = f" `{identifier(name)}`"
    return next((entry for entry in listed if entry.endswith(ending)), code(name))


def _listed(found: Sequence[Definition], name: str) -> tuple[str, ...]:
    ordered = sorted(found, key=lambda definition: definition.name != identifier(name))
    return tuple(f"{one.kind} `{one.name}`" for one in ordered[:_MOST_LISTED])
