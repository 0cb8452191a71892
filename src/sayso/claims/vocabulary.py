"""The English words, and the tags that the grammar knows them by.

Each of its files has `[words]`, from space-separated tags to comma-separated phrases, and may
have `[verbs]`, whose entries are inflected as English verbs are.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

FOLDER = Path(__file__).with_name("languages")
FILES = ("tools", "en")  # the other files there are glossaries: see `translation`
_FORMS = ("base", "present", "past", "gerund")


class Vocabulary(Struct, frozen=True):
    tags: Mapping[str, frozenset[str]]
    openers: frozenset[str]  # the first words of phrases


@cache
def english() -> Vocabulary:
    files = [tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8")) for name in FILES]
    tags: dict[str, frozenset[str]] = {}
    for file in files:
        for phrase, labels in _entries(file):
            tags[phrase] = tags[phrase] | labels if phrase in tags else labels
    return Vocabulary(tags, frozenset(phrase.split()[0] for phrase in tags if " " in phrase))


def _entries(file: dict[str, Any]) -> Iterator[tuple[str, frozenset[str]]]:
    for labels, phrases in file["words"].items():
        yield from dict.fromkeys(listed(phrases), frozenset(labels.split())).items()
    for labels, phrases in file.get("verbs", {}).items():
        tags = {form: frozenset((*labels.split(), form)) for form in _FORMS}
        for phrase in listed(phrases):
            verb, space, particle = phrase.partition(" ")
            for form, word in _inflections(verb, file["irregular"]):
                yield word + space + particle, tags[form]


def listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


def _inflections(verb: str, irregular: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Both "fixed" and "fixxed": a form that does not exist is never met."""
    stems = (verb[:-1],) if verb.endswith("e") else (verb, verb + verb[-1])
    soft = verb[:-1] + "ie" if verb[-1] == "y" and verb[-2:-1] not in "aeiou" else None
    yield "base", verb
    yield "present", (soft or verb + "e" * verb.endswith(("s", "x", "sh", "ch", "o"))) + "s"
    regular = [soft + "d"] if soft else [stem + "ed" for stem in stems]
    yield from (("past", word) for word in listed(irregular.get(verb, "")) or regular)
    yield from (("gerund", stem + "ing") for stem in stems)
