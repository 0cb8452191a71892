"""Replaces a language's words by English ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from sayso.claims.tokens import Token
from sayso.claims.translation.glossary import Glossary
from sayso.claims.vocabulary import english


def glossed(tokens: Sequence[Token], glossary: Glossary) -> list[Token]:
    found = []
    for token in tokens:
        gloss = glossary.glosses.get(token.text.lower()) if token.has("word") else None
        found.append(said(gloss, token) if gloss else token)
    return found


def said(gloss: str, at: Token) -> Token:
    text = " ".join(word for word in gloss.split() if word[0] != "+")
    marks = {word for word in gloss.split() if word[0] == "+"}
    return replace(at, text=text, tags=english().tags.get(text, frozenset()) | marks | {"word"})
