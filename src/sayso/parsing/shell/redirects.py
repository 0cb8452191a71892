"""Where a command's input comes from, and where its output goes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.model.shell import Output
from sayso.parsing.shell.heredocs import Source
from sayso.parsing.shell.words import Word, Words

if TYPE_CHECKING:
    from tree_sitter import Node

_STILL_SHOWN = frozenset({"/dev/stdout", "/dev/stderr", "/dev/tty"})
_DISCARDED = frozenset({"/dev/null", "$null", "NUL", "nul"})


class Redirects(Struct):
    stdin: str | None = None
    outputs: tuple[Output, ...] = ()  # of standard output only
    hidden: bool = False
    dynamic: bool = False
    words: tuple[Word, ...] = ()  # arguments after a redirect, which the grammar puts inside it


def read_redirects(nodes: Sequence[Node], words: Words, source: Source) -> Redirects:
    found = Redirects()
    for node in nodes:
        descriptor, operator = "1", ""
        targets = []
        for child in node.children:
            if child.type == "file_descriptor":
                descriptor = words.text(child.start_byte, child.end_byte)
            elif not operator:
                operator = child.type
            elif child.type != "comment":
                targets.append(child)
        if not targets:
            continue
        if heredoc := source.heredocs.get(targets[0].end_byte):
            body = words.expand(heredoc.body) if heredoc.expands else Word(heredoc.body)
            found.stdin = body.text
            found.dynamic |= body.dynamic
        elif operator == "<<<":
            word = words.value(targets[0])
            found.stdin = word.text + "\n"
            found.dynamic |= word.dynamic
        elif ">" in operator and descriptor == "1":
            _send(found, operator, words.value(targets[0]), targets[0].type)
        found.words += tuple(word for extra in targets[1:] for word in words.fields(extra))
    return found


def _send(found: Redirects, operator: str, target: Word, kind: str) -> None:
    to_stream = operator == ">&" and target.text.isdigit()
    if to_stream or target.text in _STILL_SHOWN or kind == "process_substitution":
        return
    found.hidden = True
    if target.text not in _DISCARDED:
        found.outputs += (Output(target.text, append=">>" in operator),)
        found.dynamic |= target.dynamic
