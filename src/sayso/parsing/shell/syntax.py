"""The grammar's tree, regrouped as the shell groups it.

The grammar lets a trailing redirect wrap a whole list, so `a && b 2>&1 | c` comes out as
`(a && b) | c`. Its order of commands and operators is right, and only that is used.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from tree_sitter import Language, Node

REDIRECTS = frozenset({"file_redirect", "herestring_redirect"})
_FLATTENED = frozenset({"list", "pipeline", "redirected_statement", "negated_command", "ERROR"})
_STATEMENTS = frozenset({
    "command", "declaration_command", "unset_command", "test_command", "variable_assignment",
    "variable_assignments", "subshell", "compound_statement", "if_statement", "while_statement",
    "for_statement", "c_style_for_statement", "case_statement", "function_definition",
})  # fmt: skip
_ONE_LINE = frozenset({"command", "file_redirect", "redirected_statement"})
_REPAIRS = 8


class Unit(Struct):
    """A simple or compound command, with the redirects that follow it."""

    node: Node
    redirects: list[Node]


class Pipeline(Struct):
    units: list[Unit]
    after: str  # the operator that joins it to the one before: "&&", "||" or ""
    negated: bool


class Chain(Struct):
    """Pipelines joined by `&&` and `||`."""

    pipelines: list[Pipeline]
    background: bool = False


@cache
def _language() -> Language:
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


def tree(source: bytes) -> tuple[Node, bool]:
    """The root, and whether all of the source was understood."""
    from tree_sitter import Parser

    parser = Parser(_language())
    text = bytearray(source + b"\n")
    for _ in range(_REPAIRS):
        root = parser.parse(bytes(text)).root_node
        if b"\n" not in source or source.count(b"|") < 2 or not _part_lines(root, text):
            return root, not root.has_error
    return root, False


def _part_lines(root: Node, text: bytearray) -> bool:
    """After `a | b | c`, the grammar can take the next line for arguments. Put `;` between."""
    found = False
    todo = [root]
    while todo:
        node = todo.pop()
        if node.start_point[0] == node.end_point[0]:
            continue
        children = node.children
        todo += children
        if node.type not in _ONE_LINE:
            continue
        for left, right in pairwise(child for child in children if child.type != "comment"):
            start, end = left.end_byte, right.start_byte
            end += text[end : end + 1] == b"\n"
            if b"\n" in text[start:end].replace(b"\\\n", b""):
                text[start:end] = b";".ljust(end - start)
                found = True
    return found


def chains(nodes: Iterable[Node]) -> list[Chain]:
    """The statements among `nodes`. Keywords and brackets are passed over."""
    found: list[Chain] = []
    last: Unit | None = None
    operator, negated = "", False
    todo = list(nodes)[::-1]
    while todo:
        node = todo.pop()
        kind = node.type
        bare = kind == "redirected_statement" and node.children[0].type in REDIRECTS
        if kind in _STATEMENTS or bare:
            last = Unit(node, [])
            if found and operator in ("|", "|&"):
                found[-1].pipelines[-1].units.append(last)
            elif found and operator:
                found[-1].pipelines.append(Pipeline([last], operator, negated))
            else:
                found.append(Chain([Pipeline([last], "", negated)]))
            operator, negated = "", False
        elif kind in _FLATTENED:
            todo += node.children[::-1]
        elif kind in REDIRECTS and last:
            last.redirects.append(node)
        elif kind in ("&&", "||", "|", "|&"):
            operator = kind
        elif kind == "!":
            negated = True
        elif kind == "&" and found:
            found[-1].background = True
    return found
