"""Tests in source text, read line by line: a change is a fragment that seldom parses."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from sayso.model.lazy import regex
from sayso.parsing import paths
from sayso.rules.file_roles import is_gone, language_of
from sayso.rules.undisclosed.turn import Edited, Turn

LONGEST_LINE = 400

_NAMED_TEST = regex(
    r"(?:async )?def (test\w*)|func (?:\([^)]*\) )?((?:Test|test)\w+)\("
    r"|(?:public )?(?:function|void) (test\w+)\("
    r"|[xf]?(?:it|test|specify|scenario)(?:\.\w+){0,2}[( ]\s*(?:'([^']+)'|\"([^\"]+)\"|`([^`]+)`)"
    r"|TEST(?:_F|_P|_CASE)?\((?:\w+, *)?\"?([\w ]+)"
)
_MARKS_TEST = regex(r"#\[(\w+::)?test\b|@(Parameterized)?Test\b|\[(Fact|Theory|Test)\b")
_FUNCTION = regex(r"\b(?:fn|fun|func|void|Task) (\w+|`[^`]+`)\s*\(")
_DEFINITION = regex(r"\b(?:def|class|fn|func|fun|function|const|struct|enum|type) (\w{4,})")
_WORD = regex(r"[A-Za-z_][\w-]{3,}")


def holds_tests(file: Edited) -> bool:
    """Whether the file is one that tests are written in. Rust keeps them beside the code."""
    language = language_of(file.name)
    if re.search(r"(^|/)(fixtures?|testdata)/", file.name):
        return False
    return language == "rust" or (bool(language) and paths.is_test(file.name))


def tests_in(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """Each test's position, name and opening line."""
    marked = False
    for index, whole in enumerate(lines):
        line = whole.strip()[:LONGEST_LINE]
        marked = marked or _MARKS_TEST.match(line) is not None
        if found := _NAMED_TEST.match(line):
            yield index, next(filter(None, found.groups())), line
            marked = False
        elif marked and (found := _FUNCTION.search(line)):
            yield index, found[1].strip("`"), line
            marked = False


def names_in(text: str) -> dict[str, str]:
    """The opening line of each test in `text`, by name."""
    return {name: line for _, name, line in tests_in(text.split("\n"))}


def own_tests(file: Edited) -> set[str]:
    """The tests that the session wrote into the file."""
    theirs = set(names_in(file.history.original or ""))
    own: set[str] = set()
    for change in file.history.kept:
        theirs |= names_in(change.removed).keys() - own
        own |= names_in(change.added).keys() - theirs
    return own


def lost_its_subject(file: Edited, text: str, turn: Turn) -> bool:
    """Whether `text`, taken out of a test file, speaks of code that the turn took out too."""
    words = set(_WORD.findall(text))
    subject = _stem(file.name)
    for other in turn.edited:
        if paths.is_test(other.name) or paths.is_prose(other.name):
            continue
        if is_gone(other.history):
            stem = _stem(other.name)
            if stem == subject or stem in words or posixpath.basename(other.name) == subject:
                return True
        went, came = "\n".join(other.went), "\n".join(other.came)
        gone = set(_DEFINITION.findall(went)) - names_in(went).keys()
        if other is not file:
            # Fields, flags and keys have no keyword before them, but are spelt as no plain word is.
            gone |= {word for word in _WORD.findall(went) if not word[1:].islower() or "_" in word}
        gone -= set(_WORD.findall(came))
        left = other.history.current or ""
        if any(other is file or word not in left for word in gone & words if word not in came):
            return True
    return False


def _stem(name: str) -> str:
    stem = posixpath.basename(name).partition(".")[0]
    return re.sub(r"^test_|_(test|spec)$|Tests?$", "", stem)
