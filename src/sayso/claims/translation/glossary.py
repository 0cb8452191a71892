"""A language's file: its words, each with the English that it stands for.

docs/languages.md describes the format, and the marks that a gloss may carry.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from sayso.claims.vocabulary import FILES, FOLDER

_UNREAD = "others"  # the file of languages that are recognised and not read


class Glossary(Struct, frozen=True, kw_only=True):
    glosses: Mapping[str, str]
    before_noun: Mapping[str, str]
    before_verb: Mapping[str, str]
    patterns: tuple[tuple[str, str], ...]  # a gloss, and the unlisted words that it is for
    words: frozenset[str]  # those of phrases too
    signs: frozenset[str]  # the words that give the language away
    longest: int  # the longest entry, in characters
    verb: Literal["early", "late", "last"]
    unspaced: bool
    decimal_comma: bool
    separators: str


@cache
def languages(unspaced: bool) -> tuple[str, ...]:
    """The languages that do without spaces, or the others. Only each file's head is parsed."""
    names = sorted({path.stem for path in FOLDER.glob("*.toml")} - {*FILES, _UNREAD})
    heads = {name: tomllib.loads(_text(name).partition("\n[")[0]) for name in names}
    return tuple(name for name in names if heads[name].get("unspaced", False) == unspaced)


@cache
def words_of_unread() -> Mapping[str, frozenset[str]]:
    file = tomllib.loads(_text(_UNREAD))
    return {name: frozenset(words.split()) for name, words in file.items()}


@cache
def glossary_of(language: str) -> Glossary | None:
    if not (FOLDER / f"{language}.toml").is_file():
        return None
    file = tomllib.loads(_text(language))
    glosses = dict(_conjugated(file)) | _by_word(file["words"])
    words = frozenset(" ".join(glosses).split())
    return Glossary(
        glosses=glosses,
        before_noun=_by_word(file.get("before-noun", {})),
        before_verb=_by_word(file.get("before-verb", {})),
        patterns=tuple(file.get("patterns", {}).items()),
        words=words,
        signs=telling(words.difference(_listed(file.get("also-english", "")))),
        longest=max(map(len, glosses)),
        verb=file.get("verb", "early"),
        unspaced=file.get("unspaced", False),
        decimal_comma=file.get("decimal-comma", False),
        separators=file.get("separators", ""),
    )


def gloss_by_shape(word: str, glossary: Glossary) -> str | None:
    return next((gloss for gloss, shape in glossary.patterns if re.fullmatch(shape, word)), None)


def telling(words: frozenset[str]) -> frozenset[str]:
    """Two ASCII letters may be an abbreviation in any language."""
    return frozenset(word for word in words if len(word) > 2 or not word.isascii())


def _text(name: str) -> str:
    return (FOLDER / f"{name}.toml").read_text("utf-8")


def _listed(phrases: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases.split(",") if phrase.strip()]


def _by_word(table: Mapping[str, str]) -> dict[str, str]:
    return {word: gloss for gloss, words in table.items() for word in _listed(words)}


def _conjugated(file: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Every stem with every ending of its class: a form that does not exist is never met."""
    for name, verbs in file.get("verbs", {}).items():
        endings = _by_word(file["endings"][name])
        for stem, verb in _by_word(verbs).items():
            head, space, rest = stem.partition(" ")
            for ending, template in endings.items():
                yield head + ending + space + rest, template.replace("_", verb)
