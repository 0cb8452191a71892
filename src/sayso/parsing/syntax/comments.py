"""Telling code from its comments and layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tree_sitter import Node

from sayso.model.lazy import regex
from sayso.parsing.syntax.languages import NODE_WORDS, language_of, parse, suffix, text_of
from sayso.parsing.syntax.text import PROSE

_HASH, _SLASHES, _BLOCK = r"#(?!\[)[^\n]*+", r"//[^\n]*+", r"/\*[\s\S]*?(?:\*/|\Z)"
_MARKUP = r"<!--[\s\S]*?(?:-->|\Z)"
# A fragment may begin within a block comment. A product's second line has no two words in a row.
_STARRED = r"^[ \t]*+\*(?:/|[ \t]*+$| ++(?:@\w|[\w`'-]++[,:.]? [\w`(])[^\n]*+(?<![;{]))"
_DOCSTRING = r'^[ \t]*+"""(?=[^\n"])[\s\S]*?"""[ \t]*+$'
_STYLES = {
    ending: style
    for style, endings in {
        _HASH: ".pyi .rb .rake .gemspec .sh .bash .zsh .fish .yml .yaml .toml .cfg .ini .conf .env"
        " .mk .pl .r .ex .exs .ps1 .nix .cmake .properties makefile dockerfile justfile gemfile",
        f"{_HASH}|{_DOCSTRING}": ".py",
        f"{_SLASHES}|{_BLOCK}|{_STARRED}": ".js .jsx .mjs .cjs .ts .tsx .mts .cts .go .rs .java .c"
        " .h .cc .cpp .cxx .hh .hpp .hxx .cs .kt .kts .swift .scala .dart .zig .proto .gradle"
        " .scss .less .jsonc .sol",
        f"{_SLASHES}|{_BLOCK}|{_STARRED}|{_HASH}": ".php .tf",
        _BLOCK: ".css",
        rf"--[^\n]*+|{_BLOCK}": ".sql",
        r"--[^\n]*+": ".lua .hs",
        _MARKUP: ".html .xml .svg .md .mdx .csproj",
        f"{_MARKUP}|{_SLASHES}|{_BLOCK}": ".vue .svelte .astro",
    }.items()
    for ending in endings.split()
}
_STRING = r'"""[\s\S]*?(?:"""|\Z)|`[^`]*+`?|"(?:[^"\\\n]|\\.)*+"?' + r"|'(?:[^'\\\n]|\\.)*+'?"
_TOKEN = regex(rf"{_STRING}|\w++|[-+*/%<>=!&|^~?:.]++|\S")
# These change what is built or run.
_DIRECTIVE = regex(r"#!|//go:|// \+build|# frozen_string_literal|/// <reference|// @\w+-env")
_FREE_INDENT = frozenset({".json", ".jsonc", ".css", ".scss", ".sql", ".toml", ".html", ".xml"})


def without_comments(path: str, text: str) -> str:
    """`text` less its comments and docstrings. Every line keeps its number."""
    root = parse(path, text)
    if root is None or root.has_error:
        return _strip_by_text(path, text)
    source = text.encode(errors="replace")
    kept, position = [], 0
    for node in _comments(root):
        gone = source[node.start_byte : node.end_byte]
        kept += [source[position : node.start_byte], b"\n" * gone.count(b"\n")]
        position = node.end_byte
    return b"".join([*kept, source[position:]]).decode(errors="replace")


def only_cosmetic(path: str, before: str, after: str) -> bool:
    """Whether only comments, docstrings or layout differ. False when unsure.

    Two empty texts are unsure: that is how a change of unknown content looks.
    """
    if before == after:
        return bool(before)
    if suffix(path) in PROSE:
        return before.split() == after.split()
    old, new = parse(path, before), parse(path, after)
    if old and new and not old.has_error and not new.has_error:
        indented = suffix(path) in (".py", ".pyi")
        if indented and _margin(path, before) != _margin(path, after):
            return False  # a fragment that moved into or out of a block
        return list(_shape(old)) == list(_shape(new))
    sides = _tokens(path, before), _tokens(path, after)
    lines = [sum(token.startswith("\n") for token in side) for side in sides]
    wrapped = lines[0] != lines[1]
    return sides[0] == sides[1] or (wrapped and _unwrapped(sides[0]) == _unwrapped(sides[1]))


def _unwrapped(tokens: Sequence[str]) -> list[str]:
    """Less the line breaks, and the commas that come with them before a closing bracket."""
    kept = [token for token in tokens if not token.startswith("\n")]
    return [a for a, b in pairwise([*kept, ""]) if a != "," or b not in (")", "]", "}")]


def _is_comment(node: Node) -> bool:
    if NODE_WORDS.get(node.type) == "comment":
        return not _DIRECTIVE.match(text_of(node))
    if node.type != "expression_statement" or node.child_count != 1:
        return False
    # A lone string in single quotes may be a fragment's argument, or "use strict".
    return node.children[0].type == "string" and text_of(node).lstrip("r").startswith(
        ('"""', "'''")
    )


def _comments(root: Node) -> Iterator[Node]:
    stack = [root]
    while stack:
        node = stack.pop()
        if _is_comment(node):
            yield node
        else:
            stack += reversed(node.named_children)


def _shape(root: Node) -> Iterator[tuple[int, str]]:
    """The tree in reading order, less comments and the punctuation that formatters vary."""
    stack = [(root, 0)]
    while stack:
        node, depth = stack.pop()
        if _is_comment(node) or (node.type in (";", "\n") and _ends_statement(node)):
            continue
        if node.type == "," and _trails(node):
            continue
        if "string" in node.type or "heredoc" in node.type:
            yield depth, text_of(node)
        elif node.child_count or node is root:
            yield depth, node.type
            stack += [(child, depth + 1) for child in reversed(node.children)]
        else:
            yield depth, text_of(node).strip()


def _ends_statement(node: Node) -> bool:
    """Rust's semicolon decides whether a block has a value, but that shows in the tree's shape."""
    return node.next_sibling is None


def _trails(comma: Node) -> bool:
    following, parent = comma.next_sibling, comma.parent
    closes = following is not None and following.type in (")", "]", "}")
    return closes and parent is not None and parent.type != "subscript"


def _margin(path: str, text: str) -> list[int]:
    """The indentation of the first line of code, and of the least indented one."""
    lines = [line for line in without_comments(path, text).split("\n") if line.strip()]
    widths = [len(line) - len(line.lstrip()) for line in lines]
    return [widths[0], min(widths)] if widths else []


def _strip_by_text(path: str, text: str) -> str:
    style = _STYLES.get(suffix(path))
    if style is None:
        return text

    def blank(match: re.Match[str]) -> str:
        comment = match["comment"]
        if comment is None or _DIRECTIVE.match(comment):
            return match[0]
        if comment.startswith("/*") and not comment.endswith("*/") and comment[2:3] not in "* \n":
            return match[0]  # more likely a glob than a comment that was cut
        return "\n" * comment.count("\n")

    # Only after white space, so that an address or `$#` is not taken for a comment.
    strings = "" if style == _MARKUP else f"|{_STRING}"
    return re.sub(rf"(?m)(?<!\S)(?P<comment>{style}){strings}", blank, text)


def _tokens(path: str, text: str) -> list[str]:
    code = _strip_by_text(path, text)
    language = language_of(path)
    if suffix(path) in _FREE_INDENT and suffix(path) not in (".css", ".scss"):
        return _TOKEN.findall(code)
    lines = [line.rstrip() for line in code.split("\n") if line.strip()]
    if language is None and suffix(path) not in _FREE_INDENT:
        return lines  # any space may matter
    if language is None:
        return [" ".join(line.split()) for line in lines]
    indented = language.module == "python"
    return [
        token
        for line in lines
        for token in (
            "\n" + line[: len(line) - len(line.lstrip())] * indented,
            *_TOKEN.findall(line),
        )
    ]
