"""Rows of untrusted text, as columns or as JSON."""

import json
from collections.abc import Iterable, Sequence

import msgspec

from sayso.reports.plain import printable


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [heading, *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in cells)


def listing(name: str, rows: Sequence[object]) -> str:
    return json.dumps({"schema": 1, name: msgspec.to_builtins(rows)}, indent=2) + "\n"
