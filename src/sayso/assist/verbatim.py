"""Finding a model's quote in the text that it is said to come from."""

import re
from collections.abc import Iterator

# ASCII only, as other scripts put no space between a word and a path or a number.
_INSIDE_A_WORD = re.compile(r"(?<=\w)(?=\w)|(?<=\d[.,])(?=\d)|(?<=\d)(?=[.,]\d)", re.ASCII)


def places_of(quote: str, text: str) -> Iterator[int]:
    """Where the quote stands word for word. "2 passed" is not in "42 passed"."""
    at = text.find(quote) if quote else -1
    while at >= 0:
        if not (_INSIDE_A_WORD.match(text, at) or _INSIDE_A_WORD.match(text, at + len(quote))):
            yield at
        at = text.find(quote, at + 1)


def holds(text: str, quote: str) -> bool:
    return next(places_of(quote, text), None) is not None
