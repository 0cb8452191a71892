"""A language's file: its words, each with the English that it stands for."""

import tomllib
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from sayso.claims.vocabulary import FILES, FOLDER, listed


class Glossary(Struct, frozen=True):
    glosses: Mapping[str, str]
    verb_last: bool


@cache
def glossary_of(language: str) -> Glossary | None:
    if language in FILES:
        return None
    file = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
    glosses = {word: gloss for gloss, words in file["words"].items() for word in listed(words)}
    return Glossary(glosses, file.get("verb-last", False))
