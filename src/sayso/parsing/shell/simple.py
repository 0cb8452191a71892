"""The parts of one simple command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sayso.parsing.shell.syntax import REDIRECTS
from sayso.parsing.shell.words import Word, Words

if TYPE_CHECKING:
    from tree_sitter import Node


def read_command(node: Node, words: Words) -> tuple[list[Word], list[tuple[str, Word]], list[Node]]:
    """Its words, its assignments, and the redirects that stand among them."""
    fields: list[Word] = []
    assigned: list[tuple[str, Word]] = []
    redirects: list[Node] = []
    parts = [node] if node.type == "variable_assignment" else node.children
    for part in _leaves(parts) if node.type == "test_command" else parts:
        if part.type in REDIRECTS:
            redirects.append(part)
        elif part.type == "variable_assignment":
            name, value = part.children[0], part.child_by_field_name("value")
            word = words.value(value) if value else Word("")
            if part.children[1].type == "+=":
                word = Word(word.text, True)
            assigned.append((words.text(name.start_byte, name.end_byte), word))
        elif part.type != "comment":
            fields += words.fields(part)
    return fields, assigned, redirects


def _leaves(nodes: Sequence[Node]) -> list[Node]:
    """The words of a `[ … ]` test, which the grammar nests as expressions."""
    found, todo = [], list(nodes)[::-1]
    while todo:
        node = todo.pop()
        if node.type.endswith("_expression"):
            todo += node.children[::-1]
        else:
            found.append(node)
    return found
