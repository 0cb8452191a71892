"""Definitions, and those that came, went and changed."""

from collections import defaultdict
from functools import lru_cache

from sayso.parsing.syntax import text as by_text
from sayso.parsing.syntax import trees
from sayso.parsing.syntax.comments import without_comments
from sayso.parsing.syntax.languages import language_of, parse
from sayso.parsing.syntax.outline import Definition, Difference, Entry, Outline


def definitions(path: str, text: str) -> tuple[Definition, ...]:
    """What `text` defines, in order. Local variables are left out."""
    return tuple(entry.definition for entry in _outline(path, text).entries)


def compare(path: str, before: str, after: str) -> Difference:
    old, new = _outline(path, before), _outline(path, after)
    old_nodes, new_nodes = old.nodes, new.nodes
    clean = _parses(path, before) and _parses(path, after)
    if not clean:
        # Count both sides the same way, or the change of method would show as a change of code.
        old_nodes, new_nodes = (by_text.outline(path, side).nodes for side in (before, after))
    waiting: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in old.entries:
        waiting[entry.owner * clean, entry.definition.name].append(entry)
    # Overloads share a name, so equal bodies are paired first.
    unpaired = []
    for entry in new.entries:
        namesakes = waiting[entry.owner * clean, entry.definition.name]
        if twin := next((other for other in namesakes[:50] if other.body == entry.body), None):
            namesakes.remove(twin)
        else:
            unpaired.append((entry, namesakes))
    came, changed = [], []
    for entry, namesakes in unpaired:
        if namesakes:
            namesakes.pop(0)
            changed.append(entry.definition)
        else:
            came.append(entry.definition)
    went = [entry.definition for namesakes in waiting.values() for entry in namesakes]
    return Difference(
        came=tuple(came),
        went=tuple(sorted(went, key=lambda definition: definition.first_line)),
        changed=tuple(changed),
        nodes_came=frozenset(word for word, _ in new_nodes - old_nodes),
        nodes_went=frozenset(word for word, _ in old_nodes - new_nodes),
    )


def _parses(path: str, text: str) -> bool:
    root = parse(path, text)
    return root is None or not root.has_error


@lru_cache(maxsize=16)
def _outline(path: str, text: str) -> Outline:
    root, language = parse(path, text), language_of(path)
    if root is None or language is None:
        return by_text.outline(path, text)
    tree = trees.outline(root, language)
    # An indented start is a piece from within a definition, where variables are not constants.
    inner = text.lstrip("\r\n").startswith((" ", "\t"))
    entries = [
        entry
        for entry in tree.entries
        if not (inner and entry.definition.kind == "constant" and _is_local(entry, text))
    ]
    if root.has_error:
        names = {entry.definition.name for entry in entries}
        guessed = by_text.outline(path, without_comments(path, text)).entries
        entries += [entry for entry in guessed if entry.definition.name not in names]
        entries.sort(key=lambda entry: entry.definition.first_line)
    return Outline(tuple(entries), tree.nodes)


def _is_local(entry: Entry, text: str) -> bool:
    number = entry.definition.first_line
    line = text.split("\n", number)[number - 1]
    return line.startswith((" ", "\t")) and not entry.definition.name.isupper()
