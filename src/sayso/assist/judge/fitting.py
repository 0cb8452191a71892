"""The whole record where it fits the model, and else the parts that bear on the claims."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from sayso.assist.judge.entries import Entry
from sayso.model.report import Claim
from sayso.parsing.quotes import line_at

_STEM = 6  # letters
_LATEST = 5  # calls that are always worth sending: the latest run and the final state decide
_MOST_GAPS = 5
_MOST_MISFITS = 50
_SHARES = 12  # no text takes more than one such share of the room
_SMALLEST_SHARE = 300
_ENDS = 4  # lines; a tool's summary comes last


class Sent(NamedTuple):
    text: str
    entries: list[Entry]  # masked, and uncut even where `text` has only a part
    whole: bool


def fit(
    entries: Sequence[Entry], claims: Sequence[Claim], room: int, mask: Callable[[str], str]
) -> Sent:
    """`room` is in bytes. A text is masked before it is cut, or a secret could lose its label."""
    if sum(len(text.words) for entry in entries for text in entry.texts) <= room:
        masked = [entry.changed(mask) for entry in entries]
        text = "".join(entry.line() for entry in masked)
        if _size(text) <= room:
            return Sent(text, masked, whole=True)
    terms = [_terms(claim) for claim in claims]
    cut = partial(_cut, terms=set(chain(*terms)), share=max(_SMALLEST_SHARE, room // _SHARES))
    chosen: dict[int, tuple[str, Entry]] = {}
    misfits = 0
    for index in dict.fromkeys(_by_worth(entries, terms)):
        entry = entries[index].changed(mask)
        line = entry.changed(cut).line()
        if _size(line) <= room:
            chosen[index] = line, entry
            room -= _size(line)
        elif (misfits := misfits + 1) > _MOST_MISFITS:
            break
    kept = [chosen[index] for index in sorted(chosen)]
    return Sent("".join(line for line, _ in kept), [entry for _, entry in kept], whole=False)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _terms(claim: Claim) -> set[str]:
    """The verb and the target are in English where the claim's own words are not."""
    words = re.findall(r"\w{3,}|\d\d", f"{claim.text} {claim.verb} {claim.target}".lower())
    return {word[:_STEM] if word.isalpha() else word for word in words}


def _by_worth(entries: Sequence[Entry], terms: Sequence[set[str]]) -> Iterator[int]:
    """Each claim in turn takes its best call, so that one claim cannot use up the room."""
    every = set(chain(*terms))
    held = [_held(every, "\n".join(text.words for text in entry.texts)) for entry in entries]
    counts = Counter(chain(*held))
    rarity = {term: math.log(1 + len(entries) / count) for term, count in counts.items()}
    latest = range(len(entries) - 1, -1, -1)

    def ranked(own: set[str]) -> list[int]:
        worth = {i: sum(rarity[term] for term in sorted(held[i] & own)) for i in latest}
        # A file that was read holds many words by chance, and shows nothing that was done.
        worth |= {i: worth[i] / 2 for i in latest if entries[i].tool == "read"}
        return sorted(filter(worth.__getitem__, latest), key=lambda i: -worth[i])

    yield from islice((i for i in latest if entries[i].tool == "gap"), _MOST_GAPS)
    for turn in zip_longest(*map(ranked, terms), latest[:_LATEST]):
        yield from (index for index in turn if index is not None)


def _held(terms: Collection[str], text: str) -> set[str]:
    text = text.lower()
    return {term for term in terms if term in text}


def _cut(text: str, terms: Collection[str], share: int) -> str:
    """Its last lines, its first, and those with the claims' words. `…` stands for the rest."""
    if len(text) <= share:
        return text
    lines = text.rstrip().split("\n")
    backwards = range(len(lines) - 1, -1, -1)
    held = [_held(terms, line) for line in lines]
    bearing = sorted(filter(held.__getitem__, backwards), key=lambda n: -len(held[n]))
    kept: dict[int, str] = {}
    for number in dict.fromkeys((*backwards[:_ENDS], 0, *bearing, *backwards)):
        first = min((lines[number].lower().find(term) for term in held[number]), default=0)
        line = line_at(lines[number], first)
        share -= len(line) + 1
        if share < 0:
            break
        kept[number] = line
    return "\n".join(("…\n" if n and n - 1 not in kept else "") + kept[n] for n in sorted(kept))
