"""Masking that remembers.

An excerpt can cut a secret off from the prefix or label that gives it away, and a message can
repeat a password bare. So the masker is shown the log's text whole, and later hides whatever it
saw there, also in part.
"""

from collections.abc import Iterator

from sayso.masking.options import Span
from sayso.masking.patterns import SHORTEST_RANDOM, find_secrets, looks_random
from sayso.model.lazy import regex

CUT = "…"
FILLER = "*"
MOST_REMEMBERED = 200_000  # characters
SHORTEST_PIECE = 4  # a shorter piece gives little away, and turns up by chance
_EDGE = "\0"
_BEFORE_CUT = regex(r"(?<![^\s…])[^\s…]++(?=…|\Z)")
_AFTER_CUT = regex(r"(?:\A|(?<=…))[^\s…]++")
_LONGEST_PIECE = 400
_MOST_SCANNED = 20_000  # texts


class Masker:
    def __init__(self) -> None:
        self._known: set[str] = set()
        self._joined = _EDGE  # the same, each between two edges, to search for pieces
        self._scanned: set[int] = set()  # hashes of texts: logs repeat paths and whole files

    def learn(self, text: str) -> None:
        """Remember the secrets in a text that may later be quoted in part."""
        if len(text) < SHORTEST_RANDOM or hash(text) in self._scanned:
            return
        if len(self._scanned) >= _MOST_SCANNED:
            self._scanned.clear()
        self._scanned.add(hash(text))
        for start, end in find_secrets(text):
            secret = text[start:end]
            # A password such as `postgres` is hidden where it is labelled, not everywhere.
            is_new = secret not in self._known and looks_random(secret)
            if is_new and len(self._joined) + len(secret) <= MOST_REMEMBERED:
                self._known.add(secret)
                self._joined += secret + _EDGE

    def fill(self, text: str) -> str:
        """The text with a filler of the same length for each secret, so that spans hold."""
        return self._replace(text, same_length=True)

    def cut(self, text: str) -> str:
        """The text with `…` for each secret."""
        return self._replace(text, same_length=False)

    def _replace(self, text: str, *, same_length: bool) -> str:
        pieces: list[str] = []
        done = 0
        for start, end in sorted([*find_secrets(text), *self._whole(text), *self._severed(text)]):
            if end <= done:
                continue
            if start > done:
                pieces.append(text[done:start])
            if same_length:
                pieces.append(FILLER * (end - max(start, done)))
            elif not (pieces and pieces[-1].endswith(CUT)) and not text.startswith(CUT, end):
                pieces.append(CUT)
            done = end
        return "".join(pieces) + text[done:]

    def _whole(self, text: str) -> Iterator[Span]:
        for secret in self._known:
            at = text.find(secret)
            while at >= 0:
                yield at, at + len(secret)
                at = text.find(secret, at + len(secret))

    def _severed(self, text: str) -> Iterator[Span]:
        """The start of a known secret before a cut, its end after one, or its middle."""
        if not self._known:
            return
        for word in _BEFORE_CUT.finditer(text):
            for size in _sizes(word[0], sure=word.end() < len(text)):
                if _EDGE + word[0][-size:] in self._joined:
                    yield word.end() - size, word.end()
                    break
        for word in _AFTER_CUT.finditer(text):
            if word.start() and len(word[0]) >= 2 * SHORTEST_PIECE and word[0] in self._joined:
                yield word.span()
            for size in _sizes(word[0], sure=word.start() > 0):
                if word[0][:size] + _EDGE in self._joined:
                    yield word.start(), word.start() + size
                    break


def _sizes(word: str, *, sure: bool) -> range:
    """Longest first. A text's own ends may be cuts too, but most are not, so more must match."""
    shortest = SHORTEST_PIECE if sure else 2 * SHORTEST_PIECE
    return range(min(len(word), _LONGEST_PIECE), shortest - 1, -1)
