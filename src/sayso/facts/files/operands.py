"""The paths among a step's arguments."""

from collections.abc import Collection, Sequence

from sayso.model.lazy import regex
from sayso.model.shell import Step
from sayso.parsing.paths import resolve

_EXPANSION = regex(r"\$\([^)]*+\)?|\$\{[^}]*+\}?|\$[\w@*$]\w*+|`[^`]*+`?|\{[^}]*+\}?")
_STARS = regex(r"\*[*/]*\*/?|\?")


def operands(arguments: Sequence[str], valued: Collection[str] = ()) -> list[str]:
    """The arguments that are neither options nor the values of those in `valued`."""
    found: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            found += words
        elif word in valued:
            next(words, None)
        elif word and not word.startswith("-"):
            found.append(word)
    return found


def value_of(arguments: Sequence[str], *names: str) -> str:
    for index, word in enumerate(arguments):
        name, equals, value = word.partition("=")
        if name in names:
            return value if equals else "".join(arguments[index + 1 : index + 2])
    return ""


def has_flag(arguments: Sequence[str], letters: str, *names: str) -> bool:
    """Whether one of `letters` is among the short options, or one of `names` is given."""
    return any(
        word.partition("=")[0] in names
        or (word[:1] == "-" and word[1:].isalpha() and not set(letters).isdisjoint(word))
        for word in arguments
    )


def is_unknown(step: Step, word: str) -> bool:
    """Whether the word holds an expansion. `$id.tsx` is a plain name where it was quoted."""
    return step.dynamic and _EXPANSION.search(word) is not None


def is_glob(word: str) -> bool:
    """Brackets are left out: they name more routes than they match files."""
    return "*" in word or "?" in word


def reach_of(step: Step, word: str, cwd: str) -> str:
    """A path or glob that takes in whatever `word` may have named."""
    if step.dynamic or is_glob(word):
        anywhere = step.dynamic and word.startswith(("$", "`"))
        word = _STARS.sub("*", _EXPANSION.sub("*", word))
        if word.count("*") > 4:
            word = word.partition("*")[0] + "*"
        if anywhere and word.startswith("*/"):
            return "*" + word[1:]
    return resolve(cwd, word).removesuffix("/*") or "/"
