"""Take here-documents out of a command line.

The grammar loses commands that follow `<<EOF` on its line, and reads some bodies as commands. So
it never sees one: each operator becomes a plain input redirect of the same length.
"""

import re

from msgspec import Struct

from sayso.model.lazy import regex

_TOKEN = regex(rb"""\\.|\$?\(\(|\$\(|\$'|<<<|<<|(?<![^\s;&|(])#|['"()\n]""", re.DOTALL)
_OPERATOR = regex(rb"""<<(-?)[ \t]*+((?:'[^'\n]*+'|"[^"\n]*+"|[^\s;&|<>()'"`])++)""")
_ANSI_REST = regex(rb"(?:[^'\\]|\\.)*+'?", re.DOTALL)


class Heredoc(Struct, frozen=True):
    body: str
    expands: bool  # its delimiter is not quoted


class Source(Struct, frozen=True):
    """A command line without its here-documents' bodies."""

    text: bytes
    masked: bytes  # for the grammar; as long as `text`
    heredocs: dict[int, Heredoc]  # by the offset of the operator's end
    cuts: tuple[int, ...] = ()  # where bodies were


def extract(raw: bytes) -> Source:
    if b"<<" not in raw:
        return Source(raw, raw, {})
    kept = bytearray()
    masks: list[tuple[int, int]] = []
    heredocs: dict[int, Heredoc] = {}
    cuts: list[int] = []
    waiting: list[re.Match[bytes]] = []
    inside: list[bytes] = []
    at = copied = 0
    while token := _TOKEN.search(raw, at):
        mark, at = token[0], token.end()
        context = inside[-1] if inside else b""
        if context == b'"':
            if mark == b'"':
                inside.pop()
            elif mark in (b"$(", b"$(("):
                inside += [b"(", b"(("][: len(mark) - 1]
        elif mark in (b'"', b"(", b"$("):
            inside.append(mark)
        elif mark.endswith(b"(("):
            inside += [b"(", b"(("]
        elif mark == b")":
            del inside[-1:]
        elif mark == b"'":
            at = raw.find(b"'", at) + 1 or len(raw)
        elif mark == b"$'" and (rest := _ANSI_REST.match(raw, at)):
            at = rest.end()
        elif mark == b"#":
            at = end if (end := raw.find(b"\n", at)) >= 0 else len(raw)
        elif mark == b"<<" and context != b"((" and (found := _OPERATOR.match(raw, at - 2)):
            waiting.append(found)
            at = found.end()
            masks.append((found.start() - copied + len(kept), at - copied + len(kept)))
        elif mark == b"\n" and waiting:
            kept += raw[copied:at]
            cuts.append(len(kept) - 1)
            for operator, (_, end) in zip(waiting, masks[-len(waiting) :], strict=True):
                heredocs[end], at = _body(raw, at, operator, nested=bool(inside))
            copied, waiting = at, []
    kept += raw[copied:]
    text = bytes(kept)
    for start, end in masks:
        kept[start:end] = b"<" + b"H" * (end - start - 1)
    return Source(text, bytes(kept), heredocs, tuple(cuts))


def _body(raw: bytes, start: int, operator: re.Match[bytes], nested: bool) -> tuple[Heredoc, int]:
    """The body that begins at `start`, and where the command line goes on."""
    delimiter = operator[2].translate(None, b"'\"\\")
    stop = after = len(raw)
    at = start
    while (at := raw.find(delimiter, at)) >= 0 and at < len(raw):
        line_start = max(start, raw.rfind(b"\n", 0, at) + 1)
        line_end = raw.find(b"\n", at) + 1 or len(raw)
        line = raw[line_start:line_end].rstrip(b"\r\n")
        line = line.lstrip(b"\t") if operator[1] else line
        if line == delimiter:
            stop, after = line_start, line_end
            break
        if nested and line.startswith(delimiter + b")"):
            stop, after = line_start, at + len(delimiter)
            break
        at = line_end
    body = raw[start:stop]
    if operator[1]:
        body = b"\n".join(line.lstrip(b"\t") for line in body.split(b"\n"))
    return Heredoc(body.decode(errors="replace"), delimiter == operator[2]), after
