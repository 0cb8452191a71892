"""Finding the secrets that a command line gives as options.

A command may stand anywhere in a text: in prose, in a script, in quotes, or cut short. So this is
no shell parser: it reads a few words on from a known program's name. Names are sought only before
one of the options, which most texts lack.
"""

import re
from collections.abc import Iterator
from functools import cache

from sayso.masking.programs import LOGIN, LOGINS, PROGRAMS, Way
from sayso.model.lazy import regex

Span = tuple[int, int]

_REACH = 600  # characters, from a program's name to its option
_LONGEST = 500  # characters of a secret
_MOST_WORDS = 40
_ANY = "|".join(dict.fromkeys(way.option for way in (*PROGRAMS.values(), LOGIN)))
# It starts with the dash and then looks back, as a search for one character is the fastest.
_OPTION = regex(rf"""-(?<=[\s"'](?={_ANY})-)""")
# A folder, a host or a container may have a program's name.
_NAME = regex(
    r"(?:(?<![\w.@/=-])|(?<=bin/)|(?<=\./)|(?<=\\n))(?<!-name )(?<! -[hkp] )(?<!ssh )"
    r"""(?P<name>[\w-]++)(?:\.exe)?(?P<login>(?: acr| registry)? login)?(?:["'](?=,)|(?= ))""",
    re.ASCII,
)
_QUOTED = r"""'[^']*+'|"(?:[^"\\]|\\.)*+"|\\"[^"]*"|["'][^"'\n…]*+…"""
# Between two words: blanks, a continued line, or the comma of a list such as `["mysql", "-p…"]`.
_WORD = regex(
    r"""(?:[ \t]|\\\r?\n|(?<=["']),\s*+)*+"""
    rf"""((?:-\w|[^\s"';|&]{{1,100}}+(?<=[=:%,]))?(?:{_QUOTED})"""
    r"""|(?:[<>]&?)*+(?:\$\([^()\n]*+\)|\$\{\{[^}\n]*+\}\}|[^\s"'`;|&<>()\\]|\\[^\s"n])++|[<>]++)"""
)
_NO_SECRET = regex(
    r"\\?\$(?:[{(].*|\w++|env:\w++)|%\w++%|%s|[<>].*|\{.*\}|[*….]*+"  # stands in for one
    r"|(?:[\d.]++:){1,2}\d++(?:/\w++)?"  # a container's ports
    r"|[\s,)].*|.*\n.*",  # the quote before it closed a string
    re.DOTALL,
)


def in_options(text: str) -> Iterator[Span]:
    done = 0
    for option in _OPTION.finditer(text):
        for found in _NAME.finditer(text, max(done, option.start() - _REACH), option.start()):
            is_login = found["login"] and found["name"] in LOGINS
            if way := LOGIN if is_login else PROGRAMS.get(found["name"]):
                yield from _secrets(text, _words(text, found.end()), way)
        done = option.start()


def _words(text: str, at: int) -> Iterator[Span]:
    """The rest of the command, without the quotes around each word."""
    end = at + _REACH + _LONGEST
    for _ in range(_MOST_WORDS):
        word = _WORD.match(text, at, end)
        if not word or (word.start(1) == at and text[at] in "\"'"):  # the end of `sh -c "…"`
            return
        yield _unquoted(text, *word.span(1))
        at = word.end()


def _secrets(text: str, words: Iterator[Span], way: Way) -> Iterator[Span]:
    for start, end in words:
        option = _compiled(way.option).match(text, start, end)
        if not option:
            if way.wraps and not text.startswith("-", start):
                return
            continue
        if option.end() < end:
            value = _unquoted(text, option.end() + text.startswith("=", option.end()), end)
        elif way.joined:
            continue
        else:
            value = next(words, (end, end))
            if text[value[0] - 1 : value[0] + 1] == " -":  # the next option: this one asks
                continue
        if lead := _compiled(way.lead).match(text, *value):
            secret = _unquoted(text, lead.end(), value[1])
            if not _NO_SECRET.fullmatch(text, *secret):
                yield secret


def _unquoted(text: str, start: int, end: int) -> Span:
    for quote in ("'", '"', '\\"'):
        if text.startswith(quote, start, end):
            start += len(quote)
            return start, end - len(quote) * text.endswith(quote, start, end)
    return start, end


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
