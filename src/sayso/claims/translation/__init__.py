"""Other languages, word for word and in English order, so that one grammar reads them all.

A line is cut into words (`spelling`), each word becomes its English gloss (`glossing`), and the
clauses are rearranged (`order`). A token keeps the place in the message that its word had.
"""

from collections.abc import Sequence

from sayso.claims.grounding import Grounding
from sayso.claims.markdown import Line, read_lines
from sayso.claims.tokens import Token, read_tokens
from sayso.claims.translation.detection import ENGLISH, is_in, language_of
from sayso.claims.translation.glossary import glossary_of
from sayso.claims.translation.glossing import doubted, glossed
from sayso.claims.translation.spelling import respelt
from sayso.claims.vocabulary import english


def in_english(lines: Sequence[Line], message: str, ground: Grounding) -> dict[Line, list[Token]]:
    language = language_of(lines)
    return {line: _tokens(line, language, message, ground) for line in lines}


def is_partly_read(message: str) -> bool:
    """Whether the message is mainly in another language than English."""
    return language_of(read_lines(message)) != ENGLISH


def _tokens(line: Line, language: str, message: str, ground: Grounding) -> list[Token]:
    if language == ENGLISH:
        return read_tokens(line, message, english(), ground)
    glossary = glossary_of(language)
    if glossary is None:
        # Any word here, or in the heading above, may be a "not" or a "will".
        return [doubted(token) for token in read_tokens(line, message, english(), ground)]
    if not is_in(line, glossary):
        return read_tokens(line, message, english(), ground)
    from sayso.claims.translation.order import ordered  # the hook's start-up is spared it

    tokens = read_tokens(respelt(line, glossary), message, english(), ground)
    return ordered(glossed(tokens, glossary), glossary, line.form)
