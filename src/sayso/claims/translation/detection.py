"""Which language each line of a message is in."""

from collections.abc import Sequence

from sayso.claims.markdown import Line
from sayso.model.lazy import regex

_SIGNS = {
    "ja": regex(r"[ぁ-ヿ]"),
    "fr": regex(r"\b(?:les|des|une|est|dans|pour|avec|sont|été|j'ai|pas|passent)\b|é\b"),
}


def languages_of(lines: Sequence[Line]) -> list[str]:
    text = " ".join(piece.text for line in lines for piece in line.pieces).lower()
    found = (name for name, signs in _SIGNS.items() if len(list(signs.finditer(text))) >= 3)
    return [next(found, "en")] * len(lines)
