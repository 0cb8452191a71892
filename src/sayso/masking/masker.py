"""Masking that remembers.

An excerpt can cut a secret off from the prefix or label that gives it away, and a message can
repeat a password bare. So the masker is shown the log's text whole, and later hides whatever it
saw there, also in part.
"""

import re
from collections.abc import Iterator

from sayso.masking.patterns import Span, find_secrets, looks_random

CUT = "…"
FILLER = "*"
MOST_REMEMBERED = 1_000_000  # characters
SHORTEST_PIECE = 4  # a shorter piece gives little away, and turns up by chance
_EDGE = "\0"
_BEFORE_CUT = re.compile(r"(?<![^\s…])[^\s…]++(?=…)")
_AFTER_CUT = re.compile(r"(?<=…)[^\s…]++")
_LONGEST_PIECE = 400


class Masker:
    def __init__(self) -> None:
        self._known: set[str] = set()
        self._room = MOST_REMEMBERED

    def learn(self, text: str) -> None:
        """Remember the secrets in a text that may later be quoted in part."""
        for start, end in find_secrets(text):
            secret = text[start:end]
            # A password such as `postgres` is hidden where it is labelled, not everywhere.
            if looks_random(secret) and secret not in self._known and len(secret) <= self._room:
                self._known.add(secret)
                self._room -= len(secret)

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
        if CUT not in text or not self._known:
            return
        known = _EDGE + _EDGE.join(self._known) + _EDGE
        for word in _BEFORE_CUT.finditer(text):
            for size in _sizes(word[0]):
                if _EDGE + word[0][-size:] in known:
                    yield word.end() - size, word.end()
                    break
        for word in _AFTER_CUT.finditer(text):
            if len(word[0]) >= 2 * SHORTEST_PIECE and word[0] in known:
                yield word.span()
            for size in _sizes(word[0]):
                if word[0][:size] + _EDGE in known:
                    yield word.start(), word.start() + size
                    break


def _sizes(word: str) -> range:
    return range(min(len(word), _LONGEST_PIECE), SHORTEST_PIECE - 1, -1)
