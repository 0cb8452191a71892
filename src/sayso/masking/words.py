"""Masking a command's arguments, where a secret and its label may be separate words."""

import os
import shlex
from collections.abc import Sequence
from itertools import accumulate

from sayso.masking.masker import Masker


def environment_masker() -> Masker:
    """It knows the environment's secrets, which a command may print without a label."""
    masker = Masker()
    for name, value in os.environ.items():
        masker.learn(f"{name}={value}")
    return masker


def masked_words(words: Sequence[str], masker: Masker) -> tuple[str, ...]:
    words = [word.encode(errors="replace").decode() for word in words]
    masker.learn(" ".join(words))
    # Bare, a label is next to its value. In quotes, a word with a blank or a `;` stays one word.
    for quotes in ([_quote_for(word) for word in words], [""] * len(words)):
        quoted = [quote + word + quote for quote, word in zip(quotes, words, strict=True)]
        line = masker.fill(" ".join(quoted))
        starts = accumulate((len(word) + 1 for word in quoted), initial=0)
        words = [
            line[at + len(quote) : at + len(quote) + len(word)]
            for at, quote, word in zip(starts, quotes, words, strict=False)
        ]
    return tuple(words)


def _quote_for(word: str) -> str:
    return "" if shlex.quote(word) == word else '"' if "'" in word else "'"
