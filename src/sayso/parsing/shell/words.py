"""The values of shell words: quotes removed, and known variables filled in."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.model.lazy import regex

if TYPE_CHECKING:
    from tree_sitter import Node

_BARE_ESCAPE = regex(r"\\\n|\\(.)")
_QUOTED_ESCAPE = regex(r'\\\n|\\([$`"\\])')
_ANSI_ESCAPE = regex(r"\\(.)")
_ANSI = {"n": "\n", "t": "\t", "r": "\r", "'": "'", '"': '"', "\\": "\\"}
_VARIABLE = regex(r"\$(?:(\w++)|\{(\w++)\})")
_IN_HEREDOC = regex(r"\\\n|\\([$`\\])|\$(?:(\w++)|\{(\w++)\})|\$[({]|`")
_BRACES = regex(r"\{([^{},]*+(?:,[^{},]*+)++)\}")
_EXPANSIONS = frozenset({"simple_expansion", "expansion"})
_SUBSTITUTIONS = frozenset({"command_substitution", "process_substitution"})
_LONGEST_BRACED = 500


class Word(Struct, frozen=True):
    text: str
    dynamic: bool = False  # `text` still holds an expansion


class Words(Struct):
    """Reads the words of one source."""

    source: bytes
    variables: Mapping[str, Word]
    substitute: Callable[[Node], Word | None]  # runs `$(…)`, and gives its output where known

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def fields(self, node: Node) -> list[Word]:
        """The arguments that one word becomes."""
        if node.type == "command_name" and node.child_count:
            node = node.children[0]
        word = self.value(node)
        if node.type in _EXPANSIONS and not word.dynamic:
            return [Word(part) for part in word.text.split()]
        if node.type == "concatenation" and len(word.text) < _LONGEST_BRACED:
            opens = any(self.source[c.start_byte : c.end_byte] == b"{" for c in node.children)
            if opens and (braces := _BRACES.search(word.text)):
                head, tail = word.text[: braces.start()], word.text[braces.end() :]
                return [Word(head + part + tail, word.dynamic) for part in braces[1].split(",")]
        return [word]

    def value(self, node: Node) -> Word:
        kind = node.type
        if kind == "concatenation":
            return _join([self.value(child) for child in node.children])
        if kind == "string":
            return self._string(node)
        text = self.text(node.start_byte, node.end_byte)
        if kind == "raw_string":
            return Word(text[1:-1])
        if kind == "ansi_c_string":
            return Word(_ANSI_ESCAPE.sub(lambda m: _ANSI.get(m[1], m[0]), text[2:-1]))
        if kind in _SUBSTITUTIONS:
            return self.substitute(node) or Word(text.lstrip(), True)
        if kind in _EXPANSIONS:
            name = _VARIABLE.fullmatch(text.lstrip())
            known = self.variables.get(name[1] or name[2]) if name else None
            return known or Word(text.lstrip(), True)
        if kind in ("arithmetic_expansion", "brace_expression", "array"):
            return Word(text, True)
        return Word(self._unescape(_BARE_ESCAPE, text))

    def expand(self, body: str) -> Word:
        """The body of a here-document whose delimiter is not quoted."""
        dynamic = False

        def fill(match: re.Match[str]) -> str:
            nonlocal dynamic
            if match[0][0] == "\\":
                return match[1] or ""
            word = self.variables.get(match[2] or match[3] or "") or Word(match[0], True)
            dynamic |= word.dynamic
            return word.text

        return Word(_IN_HEREDOC.sub(fill, body), dynamic)

    def _string(self, node: Node) -> Word:
        parts = []
        at = self.source.find(b'"', node.start_byte) + 1
        for child in node.named_children:
            if child.type != "string_content":
                # The grammar counts the spaces before an expansion as part of it.
                raw = self.source[child.start_byte : child.end_byte]
                start = child.end_byte - len(raw.lstrip())
                parts += [self._quoted(at, start), self.value(child)]
                at = child.end_byte
        return _join([*parts, self._quoted(at, node.end_byte - 1)])

    def _quoted(self, start: int, end: int) -> Word:
        return Word(self._unescape(_QUOTED_ESCAPE, self.text(start, end)))

    def _unescape(self, escape: re.Pattern[str], text: str) -> str:
        return escape.sub(r"\1", text) if "\\" in text else text


def _join(parts: list[Word]) -> Word:
    if len(parts) == 1:
        return parts[0]
    return Word("".join(part.text for part in parts), any(part.dynamic for part in parts))
