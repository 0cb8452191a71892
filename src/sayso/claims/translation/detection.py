"""Which language a message is in. Code, names and quotations do not count."""

from collections.abc import Sequence

from sayso.claims.markdown import Line
from sayso.claims.translation.glossary import (
    Glossary,
    glossary_of,
    languages,
    telling,
    words_of_unread,
)
from sayso.claims.translation.spelling import is_unspaced, words_of
from sayso.claims.vocabulary import english
from sayso.model.lazy import regex

ENGLISH = "en"
_UNKNOWN = "und"
_QUOTED = regex(r"""["“„«「『][^"“”„«»「」『』]{0,200}["“”»」』]|(?<!\w)'[^']{0,200}'(?!\w)""")
# Other scripts run on into Latin words without a space, so each kind is matched apart.
_WORD = regex(r"[\u0370-\u1dff\u3040-\ud7af]+|[0-9A-Za-z_\u00c0-\u024f\u1e00-\u1eff./@]+")
_OTHER_SCRIPT = "\u0370"
# Other languages borrow English nouns and bare verbs, but not these.
_GRAMMAR = frozenset(
    ("determiner", "preposition", "be", "have", "self", "modal", "and", "but", "negation", "filler")
)
_INFLECTED = frozenset(("past", "gerund"))
_SURE_SIGNS = 3
_LONG_SENTENCE = 12  # in words; so many without an English one are not English


def language_of(lines: Sequence[Line]) -> str:
    """A language's code; "und" for one that is neither English nor recognised."""
    by_line = [_prose(line) for line in lines]
    words = [word for line in by_line for word in line]
    latin = [word for word in words if not _is_other_script(word)]
    other = [
        word
        for line in by_line
        if not _is_english_sentence(line)
        for word in line
        if _is_other_script(word)
    ]
    if sum(map(_weight, other)) > sum(map(_is_english, latin)) + len(latin) / 8:
        return _of_other_script(other)
    return _of_latin_script(latin, max(map(len, by_line), default=0))


def is_in(line: Line, glossary: Glossary) -> bool:
    """Whether a line of a message in that language is in it too, and not in English."""
    if glossary.unspaced:
        return not all(piece.text.isascii() for piece in line.pieces if piece.kind == "text")
    words = _prose(line)
    against = sum(_is_english(word) and word not in glossary.words for word in words)
    return against <= sum(word in glossary.words and word not in english().tags for word in words)


def _prose(line: Line) -> list[str]:
    text = " ".join(piece.text for piece in line.pieces if piece.kind == "text")
    words = (word.rstrip(".") for word in _WORD.findall(_QUOTED.sub(" ", text)))
    return [
        word.lower()
        for word in words
        if _is_other_script(word) or (word.isalpha() and (word[1:].islower() or word.islower()))
    ]


def _is_other_script(word: str) -> bool:
    return word >= _OTHER_SCRIPT and not "\u1e00" <= word[0] <= "\u1eff"


def _weight(word: str) -> float:
    """How many words a run of letters is worth. A lone Greek letter is a symbol."""
    return len(word) / 2 if is_unspaced(word) else min(len(word) - 1, 1 + len(word) / 8)


def _is_english(word: str) -> bool:
    tags = english().tags.get(word)
    if tags is None:
        return word.endswith("ing") and word.isascii()
    return not tags.isdisjoint(_GRAMMAR) or (not tags.isdisjoint(_INFLECTED) and "base" not in tags)


def _is_english_sentence(words: Sequence[str]) -> bool:
    """Another script in such a line is a name or a sample: "Renamed the label to 保存"."""
    return bool(words) and _is_english(words[0]) and sum(map(_is_english, words)) > 1


def _of_latin_script(words: Sequence[str], longest_line: int) -> str:
    unknown = [word for word in words if word not in english().tags]
    # Most messages end here, before a glossary is loaded. "A", "no" and "in" are in many languages.
    if not unknown or 4 * sum(len(w) > 2 and _is_english(w) for w in words) > len(unknown) + 1:
        return ENGLISH
    language, own, signs = _likeliest(words)
    told = sum(word in signs for word in unknown)
    fitting = sum(word in own for word in unknown)
    against = sum(_is_english(word) and word not in own for word in words)
    if told and fitting > against and (told >= _SURE_SIGNS or 2 * fitting >= len(unknown)):
        return language
    strange = len(unknown) > 3 * (len(words) - len(unknown)) and 10 * against < len(words)
    accented = sum(not word.isascii() for word in unknown) >= max(2, len(words) / 6)
    long = longest_line >= _LONG_SENTENCE and not against
    return _UNKNOWN if strange and (accented or long) else ENGLISH


def _of_other_script(words: Sequence[str]) -> str:
    runs = [word for word in words if is_unspaced(word)]
    if 2 * len(runs) < len(words):
        language, own, _ = _likeliest(words)
        return _UNKNOWN if own.isdisjoint(words) else language
    return max(languages(unspaced=True), key=lambda name: _covered(runs, glossary_of(name)))


def _covered(runs: Sequence[str], glossary: Glossary | None) -> int:
    if glossary is None:
        return 0
    return sum(len(w) for run in runs for w in words_of(run, glossary) if w in glossary.signs)


def _likeliest(words: Sequence[str]) -> tuple[str, frozenset[str], frozenset[str]]:
    """The language that has most of these words: its code, all its words, and its signs."""
    read = ((name, glossary_of(name)) for name in languages(unspaced=False))
    choices = [(name, one.words, one.signs) for name, one in read if one]
    choices += [(name, own, telling(own)) for name, own in words_of_unread().items()]
    unknown = [word for word in words if word not in english().tags]
    return max(choices, key=lambda choice: sum(word in choice[1] for word in unknown))
