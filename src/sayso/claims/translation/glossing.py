"""Replaces a language's words by English ones, with their marks among the tags."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sayso.claims.tokens import Token
from sayso.claims.translation.glossary import Glossary, gloss_by_shape
from sayso.claims.vocabulary import english

_LONGEST_PHRASE = 6
_LONGEST_WORD = 40
_AS_WRITTEN = "~"
_NOT_NOUNS = (
    "punctuation", "number", "all", "filler", "preposition", "and", "but", "because", "condition",
    "be", "have", "modal", "negation", "mark", "+verb",
)  # fmt: skip


def glossed(tokens: Sequence[Token], glossary: Glossary) -> list[Token]:
    found: list[Token] = []
    # Backwards, since the sense of a word may depend on the next.
    for token, phrase, gloss in reversed(list(_entries(tokens, glossary))):
        if found and found[-1].has("+verb"):
            gloss = glossary.before_verb.get(phrase, gloss)
        elif found and is_noun(found[-1]):
            gloss = glossary.before_noun.get(phrase, gloss)
        found += [token] if gloss is None else reversed(_words(gloss, token))
    return found[::-1]


def said(gloss: str, at: Token) -> Token:
    """An English word in the place of `at`."""
    return _words(gloss, at)[0]


def in_form(verb: Token, form: str) -> Token:
    """Verbs are glossed in the past tense. This gives another: "base" or "gerund"."""
    return replace(verb, tags=verb.tags - {"past", "base"} | {form})


def doubted(token: Token) -> Token:
    """A sentence with such a token can be backed, and raises no alarm."""
    return replace(token, tags=token.tags | {"untranslated"})


def is_noun(token: Token) -> bool:
    """Whether a noun phrase may begin with it."""
    return bool(token.text) and not token.has(*_NOT_NOUNS)


def _entries(
    tokens: Sequence[Token], glossary: Glossary
) -> Iterator[tuple[Token, str, str | None]]:
    """Each word or longest known phrase as one token, with its spelling and its gloss."""
    index = 0
    while index < len(tokens):
        token, phrase, gloss, length = tokens[index], "", None, 1
        spelt: list[str] = []
        for part in tokens[index : index + _LONGEST_PHRASE]:
            if part.has("mention", "quote"):
                break
            spelt.append(part.text.lower())
            if (known := glossary.glosses.get(" ".join(spelt))) is not None:
                phrase, gloss, length = " ".join(spelt), known, len(spelt)
        if gloss is None and token.has("unknown") and len(token.text) <= _LONGEST_WORD:
            gloss = gloss_by_shape(token.text, glossary)
        yield replace(token, end=tokens[index + length - 1].end), phrase, gloss
        index += length


def _words(gloss: str, at: Token) -> list[Token]:
    """A gloss of marks alone gives a token without text, which lasts until the order is settled."""
    marks = frozenset(word for word in gloss.split() if word[0] == "+")
    texts = [word for word in gloss.split() if word[0] != "+"]
    if not texts or " ".join(texts) in english().tags:
        texts = [" ".join(texts)]
    words = [_word(text, at) for text in texts]
    head = next((i for i, w in enumerate(words) if w.has("past") and not w.has("be", "have")), -1)
    words[head] = replace(words[head], tags=words[head].tags | marks)
    if "+base" in marks:
        words[head] = in_form(words[head], "base")
    return words


def _word(text: str, at: Token) -> Token:
    if text == _AS_WRITTEN:
        text, tags = at.text, frozenset(("word", "unknown"))
    elif text.isdigit():
        tags = frozenset(("number",))
    elif text in (",", ";"):
        tags = frozenset(("punctuation",))
    else:
        tags = english().tags.get(text, frozenset(("unknown",) if text else ())) | {"word"}
    return Token(text, at.start, at.end, tags, int(text) if text.isdigit() else 0, aside=at.aside)
