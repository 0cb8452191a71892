"""A table's header says what the bare numbers in its columns count."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.claims.tokens import Token

_COUNTED = ("pass", "fail", "failures", "skipped", "problems", "warnings", "coverage")


def with_columns(row: Sequence[Token], header: Sequence[Token]) -> list[Token]:
    """Reads "| unit | 40 | 2 |" under "| Suite | Passed | Failed |" as "40 passed, 2 failed"."""
    found: list[Token] = []
    titles = _cells(header)
    for index, cell in enumerate(_cells(row)):
        words = titles[index][:-1] if index < len(titles) else []
        if len(cell) == 2 and cell[0].has("number") and len(words) == 1 and words[0].has(*_COUNTED):
            cell.insert(1, replace(words[0], start=cell[0].start, end=cell[0].end))
        found += cell
    return found


def _cells(tokens: Sequence[Token]) -> list[list[Token]]:
    """Each with the bar that ends it."""
    cells: list[list[Token]] = [[]]
    for token in tokens:
        cells[-1].append(token)
        if token.has("cell"):
            cells.append([])
    return cells
