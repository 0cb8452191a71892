"""The words of each human language, and the tags that the grammar knows them by.

A file in `languages/` has `[words]`, from space-separated tags to comma-separated phrases, and may
have `[verbs]`, whose entries are inflected as English verbs are.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

# What gives each language away. English is always read as well: tools and code speak it.
_SIGNS = {
    "ja": r"[ぁ-ヿ]",
    "fr": r"\b(?:les|des|une|est|dans|pour|avec|sont|été|j'ai|pas|passent)\b|é\b",
}
_ENOUGH_SIGNS = 3
_FORMS = ("base", "present", "past", "gerund")


class Vocabulary(Struct, frozen=True):
    tags: Mapping[str, frozenset[str]]
    openers: frozenset[str]  # the first words of phrases
    unspaced: re.Pattern[str] | None  # finds words in scripts that leave no spaces between them
    verb_last: bool


def vocabulary_for(message: str) -> Vocabulary:
    found = (
        name
        for name, signs in _SIGNS.items()
        if len(re.findall(signs, message.lower())) >= _ENOUGH_SIGNS
    )
    return _merged(("tools", "en", *found))


@cache
def _merged(names: tuple[str, ...]) -> Vocabulary:
    folder = Path(__file__).with_name("languages")
    files = [tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in names]
    tags: dict[str, frozenset[str]] = {}
    for file in files:
        for phrase, labels in _entries(file):
            tags[phrase] = tags[phrase] | labels if phrase in tags else labels
    unspaced = sorted((p for p in tags if p[0] >= "\u3040" and p[0].isalpha()), key=len)
    return Vocabulary(
        tags,
        frozenset(phrase.split()[0] for phrase in tags if " " in phrase),
        re.compile("|".join(reversed(unspaced))) if unspaced else None,
        any(file.get("verb-last") for file in files),
    )


def _entries(file: dict[str, Any]) -> Iterator[tuple[str, frozenset[str]]]:
    for labels, phrases in file["words"].items():
        yield from dict.fromkeys(_listed(phrases), frozenset(labels.split())).items()
    for labels, phrases in file.get("verbs", {}).items():
        tags = {form: frozenset((*labels.split(), form)) for form in _FORMS}
        for phrase in _listed(phrases):
            verb, space, particle = phrase.partition(" ")
            for form, word in _inflections(verb, file["irregular"]):
                yield word + space + particle, tags[form]


def _listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


def _inflections(verb: str, irregular: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Both "fixed" and "fixxed": a form that does not exist is never met."""
    stems = (verb[:-1],) if verb.endswith("e") else (verb, verb + verb[-1])
    soft = verb[:-1] + "ie" if verb[-1] == "y" and verb[-2:-1] not in "aeiou" else None
    yield "base", verb
    yield "present", (soft or verb + "e" * verb.endswith(("s", "x", "sh", "ch"))) + "s"
    regular = [soft + "d"] if soft else [stem + "ed" for stem in stems]
    yield from (("past", word) for word in _listed(irregular.get(verb, "")) or regular)
    yield from (("gerund", stem + "ing") for stem in stems)
