"""Looking for a name in the record's text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sayso.model.facts import Facts
from sayso.model.lazy import regex
from sayso.parsing.paths import is_file_name

_NAME = regex(
    r"[@#.$:\"-]*([A-Za-z_][\w$-]*(?:(?:\.|::|->|#)[A-Za-z_][\w$-]*)*)\"?(?:$|\?|\(|<| ?[=:])"
)
_WORDS = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


@lru_cache(maxsize=256)  # it is asked again for every text that is searched
def identifier(written: str) -> str:
    """The one name that a piece of code is about, if any: `retry` in `api.retry(url)`."""
    found = None if is_file_name(written) else _NAME.match(written)
    return re.split(r"\.|::|->|#", found[1])[-1] if found else ""


def find(written: str, text: str) -> int:
    """Where `text` holds the code, or the name that it is about, as a whole word; else -1."""
    for needle in dict.fromkeys((written, identifier(written))):
        at = text.find(needle) if needle else -1
        while at >= 0:
            if _is_edge(text, at) and _is_edge(text, at + len(needle)):
                return at
            at = text.find(needle, at + 1)
    return -1


def holds(text: str, written: str) -> bool:
    return find(written, text) >= 0


def _is_edge(text: str, at: int) -> bool:
    if text[max(at - 2, 0) : at] in ("\\t", "\\n"):  # as a script writes an indented line
        return True
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) < 2 or not all(c.isascii() and (c.isalnum() or c == "_") for c in pair)


def words_of(text: str) -> list[str]:
    """`parseDate` and `parse_date` both give "parse" and "date"."""
    return [word.lower() for word in _WORDS.findall(text)]


def stem(word: str) -> str:
    return re.sub(r"(?:ing|ed|es|s|e)$", "", word) if len(word) > 4 else word


def everything(facts: Facts) -> Iterator[str]:
    """All the text that tools were given or gave back."""
    for history in facts.files.values():
        yield from (history.path, history.current or history.seen, history.original or "")
        for change in history.changes:
            if change.ok:
                yield from (change.added, change.removed)
    for call in facts.calls:
        yield from (call.text, call.output)


def is_nowhere(name: str, facts: Facts) -> bool:
    """Whether the record lacks the name in every spelling."""
    latest = (change for history in facts.files.values() for change in history.changes[-1:])
    if any(change.ok and name in change.added for change in latest):  # the usual case, and quick
        return False
    words = words_of(name)
    spelt = {joint.join(words) for joint in ("", "_", "-")} | {name.lower()}
    return not any(form in text for text in map(str.lower, everything(facts)) for form in spelt)
