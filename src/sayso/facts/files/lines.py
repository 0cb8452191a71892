"""Which lines differ between two texts, and which survive an edit."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from msgspec import Struct

from sayso.model.lazy import regex
from sayso.model.record import Replacement

_CONTEXT = 3
_MOST_PAIRS = 250_000  # difflib's work grows at least with the product of the lengths
_WORD = regex(r"\w{3,}")


class Lines(Struct, frozen=True):
    added: str = ""
    removed: str = ""
    context: str = ""


def difference(before: str, after: str) -> Lines:
    old, new = _split(before), _split(after)
    if not old or not new:
        return Lines(after, before)
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while end < shorter - start and old[-1 - end] == new[-1 - end]:
        end += 1
    old_middle, new_middle = old[start : len(old) - end], new[start : len(new) - end]
    old_kept, new_kept = _common(old_middle, new_middle)
    came = [start + i for i in range(len(new_middle)) if i not in new_kept]
    went = [line for i, line in enumerate(old_middle) if i not in old_kept]
    edges = {start, len(new) - end, *came}
    near = {i for edge in edges for i in range(edge - _CONTEXT, edge + _CONTEXT + 1)} - set(came)
    context = (new[i] for i in sorted(near) if 0 <= i < len(new))
    return Lines(_join(new[i] for i in came), _join(went), _join(context) if came or went else "")


def of_replacements(replacements: Iterable[Replacement]) -> Lines:
    parts = [difference(each.old, each.new) for each in replacements]
    return Lines(
        "".join(_ended(part.added) for part in parts),
        "".join(_ended(part.removed) for part in parts),
        "".join(part.context for part in parts),
    )


def apply(text: str, replacements: Iterable[Replacement]) -> str | None:
    """The text afterwards, or None where a replacement does not fit in just one place."""
    for each in replacements:
        old, new = each.old, each.new
        if old.endswith("\n") and old not in text and text.endswith(old[:-1]):
            text += "\n"  # a patch ends every line, though the file may not
        if not old:
            if text:
                return None
            text = new
            continue
        count = text.count(old)
        if count == 0 or (count > 1 and not each.everywhere) or count * len(new) > 10_000_000:
            return None
        text = text.replace(old, new)
    return text


def surviving(seen: str, replacements: Iterable[Replacement]) -> str:
    """The pieces in `seen` that are surely still there, and the new text.

    Pieces overlap and may start within a line, so any line that may have been touched goes.
    """
    for each in replacements:
        removed = difference(each.old, each.new).removed
        if removed and seen:
            whole = each.old.strip().split("\n")
            edges = {line.strip() for line in (whole[0], whole[-1]) if line in removed} - {""}
            words = set(_WORD.findall(removed)) - set(_WORD.findall(each.new))
            seen = _join(
                line for line in _split(seen) if not _touched(line.strip(), removed, edges, words)
            )
        if each.new not in seen:
            seen += _ended(each.new)
    return seen


def _touched(line: str, removed: str, edges: set[str], words: set[str]) -> bool:
    if line in removed:
        return True
    for edge in edges:
        if edge in line:
            return True
    if not words or words.isdisjoint(_WORD.findall(line)):
        return False
    # A client may match loosely, and two parts of one line may overlap at their ends.
    tight = "".join(line.split())
    return tight in "".join(removed.split()) or any(_overlap(line, edge) for edge in edges)


def _overlap(one: str, other: str) -> bool:
    if other[:3] not in one and one[:3] not in other:
        return False
    sizes = range(3, min(len(one), len(other), 200) + 1)
    return any(one.endswith(other[:size]) or other.endswith(one[:size]) for size in sizes)


def _common(old: list[str], new: list[str]) -> tuple[set[int], set[int]]:
    """The positions, on each side, of the lines that stayed."""
    shared = set(old).intersection(new)
    left = [i for i, line in enumerate(old) if line in shared]
    right = [i for i, line in enumerate(new) if line in shared]
    a, b = [old[i] for i in left], [new[i] for i in right]
    if a == b:
        return set(left), set(right)
    if len(a) * len(b) <= _MOST_PAIRS:
        blocks = SequenceMatcher(None, a, b).get_matching_blocks()
        pairs = [(i + k, j + k) for i, j, size in blocks for k in range(size)]
    else:
        pairs = _in_step(a, b)
    return {left[i] for i, _ in pairs}, {right[j] for _, j in pairs}


def _in_step(a: list[str], b: list[str]) -> list[tuple[int, int]]:
    """Pair equal lines in one pass, skipping to the nearest place where three lines agree."""
    places: list[dict[tuple[str, ...], list[int]]] = [{}, {}]
    for side, found in zip((a, b), places, strict=True):
        for i in reversed(range(len(side))):
            found.setdefault(tuple(side[i : i + 3]), []).append(i)

    def distance(side: int, key: list[str], start: int) -> int:
        later = places[side].get(tuple(key), [])
        while later and later[-1] < start:
            later.pop()
        return later[-1] - start if later else len(a) + len(b)

    pairs, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
            continue
        skip_a, skip_b = distance(0, b[j : j + 3], i), distance(1, a[i : i + 3], j)
        i, j = i + (skip_a <= skip_b), j + (skip_b < skip_a or skip_a == len(a) + len(b))
    return pairs


def _split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _join(lines: Iterable[str]) -> str:
    kept = list(lines)
    return "\n".join(kept) + "\n" if kept else ""


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"
