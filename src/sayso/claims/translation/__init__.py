"""Other languages, word for word and in English order, so that one grammar reads them all."""

from collections.abc import Sequence

from sayso.claims.grounding import Grounding
from sayso.claims.markdown import Line
from sayso.claims.tokens import Token, read_tokens
from sayso.claims.translation.detection import languages_of
from sayso.claims.translation.glossary import glossary_of
from sayso.claims.translation.glossing import glossed
from sayso.claims.translation.order import ordered
from sayso.claims.translation.spelling import respelt
from sayso.claims.vocabulary import english


def in_english(lines: Sequence[Line], message: str, ground: Grounding) -> dict[Line, list[Token]]:
    """Each line's tokens. A translated one has English text, and its place in the message."""
    found = {}
    for line, language in zip(lines, languages_of(lines), strict=True):
        if glossary := glossary_of(language):
            tokens = read_tokens(respelt(line, glossary), message, english(), ground)
            found[line] = ordered(glossed(tokens, glossary), glossary, line.form)
        else:
            found[line] = read_tokens(line, message, english(), ground)
    return found
