"""Masking a command's arguments, where a secret and its label may be separate words."""

import os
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
    line = " ".join(words).encode(errors="replace").decode()
    masker.learn(line)
    line = masker.fill(line)
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return tuple(line[at : at + len(word)] for at, word in zip(starts, words, strict=False))
