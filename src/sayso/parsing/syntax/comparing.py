"""Definitions, and those that came, went and changed."""

from collections import defaultdict
from functools import lru_cache

from sayso.parsing.syntax import text as by_text
from sayso.parsing.syntax import trees
from sayso.parsing.syntax.comments import without_comments
from sayso.parsing.syntax.languages import language_of, parse
from sayso.parsing.syntax.outline import Definition, Difference, Entry, Outline

_by_text = lru_cache(maxsize=16)(by_text.outline)


def definitions(path: str, text: str) -> tuple[Definition, ...]:
    """What `text` defines, in order. Local variables are left out."""
    return tuple(entry.definition for entry in _outline(path, text).entries)


@lru_cache(maxsize=32)  # claim after claim is about the same few files
def compare(path: str, before: str, after: str) -> Difference:
    clean = _parses(path, before) and _parses(path, after)
    old, new = _outlines(path, before, after, clean=clean)
    old_nodes, new_nodes = old.nodes, new.nodes
    if not clean:
        # Count both sides the same way, or the change of method would show as a change of code.
        old_nodes, new_nodes = (_by_text(path, side).nodes for side in (before, after))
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


def _outlines(path: str, before: str, after: str, *, clean: bool) -> tuple[Outline, Outline]:
    old, new, language = parse(path, before), parse(path, after), language_of(path)
    if old and new and language and clean and not (_is_inner(before) or _is_inner(after)):
        return trees.differing(old, new, language)
    return _outline(path, before), _outline(path, after)


def _is_inner(text: str) -> bool:
    """An indented start is a piece from within a definition, where variables are not constants."""
    return text.lstrip("\r\n").startswith((" ", "\t"))


def _parses(path: str, text: str) -> bool:
    root = parse(path, text)
    return root is None or not root.has_error


@lru_cache(maxsize=16)
def _outline(path: str, text: str) -> Outline:
    root, language = parse(path, text), language_of(path)
    if root is None or language is None:
        return by_text.outline(path, text)
    tree = trees.outline(root, language)
    inner = _is_inner(text)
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
