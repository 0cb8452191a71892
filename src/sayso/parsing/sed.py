"""sed's arguments and its simple scripts, replayed where that is safe and surely right.

A log's pattern runs only after translation into a subset without alternatives, back-references or
repeated groups, and only on text short enough for its worst case.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from sayso.model.lazy import regex

_LONGEST_SCRIPT = 20_000
_MOST_WORK = 30_000_000
_LARGEST_RESULT = 2_000_000
_ADDRESS = r"\d{1,9}|\$|/(?:[^/\\\n]|\\.)++/"
_HEAD = regex(rf"[\s;]*+(?:({_ADDRESS})(?:,({_ADDRESS}))?)? *+([sdaicp])")
_BRACKET = regex(r"\[(\^?+)(\]?+(?:\[:\w++:\]|[^\]\\])*+)\]")
_CLASSES = {"[:space:]": r"\s", "[:blank:]": r" \t", "[:digit:]": "0-9"}


class Invocation(Struct, frozen=True, kw_only=True):
    script: str = ""
    files: tuple[str, ...] = ()
    in_place: bool = False
    backup: str = ""
    quiet: bool = False
    extended: bool = False
    bsd: bool = False
    plain: bool = True  # no option changes how the script or the files are read


class Command(Struct, frozen=True):
    verb: str
    first: str = ""  # addresses, as written
    last: str = ""
    pattern: str = ""
    text: str = ""  # the replacement, or the lines to add
    flags: str = ""


class _UnsafeError(Exception):
    """The script is outside what can be replayed."""


def read_arguments(arguments: Sequence[str]) -> Invocation:
    scripts: list[str] = []
    operands: list[str] = []
    letters, backup, bsd = "", "", False
    long = {"--in-place": "-i", "--expression": "-e", "--regexp-extended": "-E", "--quiet": "-n"}
    words = list(reversed(arguments))
    while words:
        word = words.pop()
        if word.startswith("--") and word != "--":
            name, _, value = word.partition("=")
            word = long.get(name, "-?") + value * (name in long)
        if not word.startswith("-"):
            operands.append(word)
            continue
        for index, letter in enumerate(word[1:], 2):
            letters += letter
            rest = word[index:]
            if letter == "i":
                # BSD takes the backup's ending as a word of its own, which is mostly empty.
                bsd = not rest and bool(words) and bool(re.fullmatch(r"(\.\w+)?", words[-1]))
                backup = words.pop() if bsd else rest
            elif letter in "ef":
                scripts.append(rest or (words.pop() if words else ""))
            if letter in "ief":
                break
    return Invocation(
        script="\n".join(scripts or operands[:1]),
        files=tuple(operands if scripts else operands[1:]),
        in_place="i" in letters,
        backup=backup,
        quiet="n" in letters,
        extended="E" in letters or "r" in letters,
        bsd=bsd,
        plain=set(letters) <= set("ienErs-"),
    )


def read_script(script: str) -> tuple[Command, ...] | None:
    """The commands, or None if one of them is not `s`, `d`, `a`, `i`, `c` or `p`."""
    commands, at = [], 0
    script = script.rstrip("\n;") if len(script) <= _LONGEST_SCRIPT else "?"
    while script[at:].strip():
        head = _HEAD.match(script, at)
        if head is None:
            return None
        verb, at = head[3], head.end()
        pattern = text = flags = ""
        if verb == "s":
            mark = re.escape(script[at : at + 1] or "/")
            part = rf"((?:[^{mark}\\]|\\[\s\S])*+){mark}"
            parts = re.compile(rf"{mark}{part}{part}(\w*+) *+(?=[;\n]|$)").match(script, at)
            if parts is None:
                return None
            pattern, text, flags = parts.groups()
            if script[at] in "|+?(){}" and "\\" + script[at] in pattern:
                flags += "?"  # versions differ on an escaped delimiter that is also an operator
            at = parts.end()
        elif verb in "aic":
            lines = re.compile(r" *+(?:\\\n?)?((?:[^\\\n]|\\[\s\S])*+)").match(script, at)
            text, at = (lines[1], lines.end()) if lines else ("", at)
        commands.append(Command(verb, head[1] or "", head[2] or "", pattern, text, flags))
    return tuple(commands)


def outline(script: str) -> tuple[str, str]:
    """Roughly what a script adds and what it removes, for when it cannot be replayed."""
    commands = read_script(script)
    if commands is None:
        return script, script
    added = [_unescape(each.text) for each in commands]
    for index, each in enumerate(commands):
        if each.verb == "s":
            added[index] = _unescape(re.sub(r"\\\d", " ", each.text))
    removed = [
        _unescape(re.sub(r"\\[bB<>]|^\^|\$$", "", pattern))
        for each in commands
        for pattern in (each.pattern, each.first[1:-1] * (each.verb in "dc" and "/" in each.first))
    ]
    return "\n".join(filter(None, added)), "\n".join(filter(None, removed))


def replay(sed: Invocation, text: str) -> str | None:
    """The file after an edit in place, or None where that cannot be told safely."""
    commands = read_script(sed.script)
    if not commands or sed.quiet or not sed.plain:
        return None
    try:
        return _Run(sed, commands, text).result()
    except (_UnsafeError, re.error, IndexError):
        return None


def _unescape(text: str) -> str:
    return re.sub(r"\\([\s\S])", lambda m: {"n": "\n", "t": "\t"}.get(m[1], m[1]), text)


def _translate(pattern: str, sed: Invocation) -> tuple[str, int]:
    """Python's spelling of a pattern, and how many repeats it holds."""
    parts: list[str] = []
    repeats = at = 0
    repeatable = False
    while at < len(pattern):
        escaped = pattern[at] == "\\"
        char = pattern[at + escaped]
        end = at + escaped + 1
        operator = (char in "()|+?{}" and escaped != sed.extended) or (char == "*" and not escaped)
        gnu_only = escaped and (char in "bsSwWt<>" or (operator and char in "+?"))
        if (gnu_only and sed.bsd) or (operator and char in "|{}"):
            raise _UnsafeError
        if operator and char in "*+?":
            if not repeatable:
                raise _UnsafeError
            part, repeats, repeatable = char, repeats + 1, False
        elif operator:
            part, repeatable = char, False
        elif escaped and char in "b<>":
            part, repeatable = {"b": r"\b", "<": r"\b(?=\w)", ">": r"\b(?<=\w)"}[char], False
        elif escaped:
            if (char.isalnum() and not gnu_only) or char in "`'\n":
                raise _UnsafeError
            part, repeatable = "\\" + char if gnu_only else re.escape(char), True
        elif char == "[":
            part, end = _bracket(pattern, at)
            repeatable = True
        elif (char == "^" and at == 0) or (char == "$" and end == len(pattern)):
            part, repeatable = "^" if char == "^" else r"\Z", False
        elif char in "^$" and (sed.extended or parts[-1:] == ["("] or pattern[end:][:2] == r"\)"):
            raise _UnsafeError
        else:
            part, repeatable = char if char == "." else re.escape(char), True
        parts.append(part)
        at = end
    if not parts:
        raise _UnsafeError
    return "".join(parts), repeats


def _bracket(pattern: str, at: int) -> tuple[str, int]:
    match = _BRACKET.match(pattern, at)
    if match is None or "--" in match[2]:
        raise _UnsafeError
    members = re.findall(r"\[:\w++:\]|.", match[2])
    if any(len(member) > 1 and member not in _CLASSES for member in members):
        raise _UnsafeError
    inner = "".join(_CLASSES.get(m) or (m if m == "-" else re.escape(m)) for m in members)
    return f"[{match[1]}{inner}]", match.end()


class _Run:
    def __init__(self, sed: Invocation, commands: Sequence[Command], text: str) -> None:
        self._sed, self._commands, self._text = sed, commands, text
        self._lines = text.removesuffix("\n").split("\n") if text else []
        self._patterns: dict[str, tuple[re.Pattern[str], int]] = {}
        self._open: set[int] = set()  # commands within their range of lines
        self._work = len(commands) * len(self._lines) * 100

    def result(self) -> str:
        if self._work > _MOST_WORK or any(
            each.verb == "p" or each.flags not in ("", "g") or (each.verb == "c" and each.last)
            for each in self._commands
        ):
            raise _UnsafeError
        # Versions differ on the end of a last line that has none.
        if not self._text.endswith("\n") and any(each.verb != "s" for each in self._commands):
            raise _UnsafeError
        kept = [out for at, line in enumerate(self._lines, 1) for out in self._cycle(at, line)]
        return "\n".join(kept) + "\n" * (bool(kept) and self._text.endswith("\n"))

    def _cycle(self, number: int, line: str) -> list[str]:
        before: list[str] = []
        after: list[str] = []
        for index, command in enumerate(self._commands):
            if not self._selects(index, command, number, line):
                continue
            if command.verb == "s":
                line = self._substitute(command, line)
            elif command.verb != "d":
                self._spend(len(command.text) * 20)
                (after if command.verb == "a" else before).append(_unescape(command.text))
            if command.verb in "dc":
                return before + after
        return [*before, line, *after]

    def _selects(self, index: int, command: Command, number: int, line: str) -> bool:
        first, last = command.first, command.last
        if index in self._open:
            if last.isdigit() and number > int(last):
                raise _UnsafeError  # an earlier command deleted the range's last line
            if self._matches(last, number, line):
                self._open.discard(index)
            return True
        if first == "0" or (last and first.isdigit() and index and self._deletes_before(index)):
            raise _UnsafeError
        if first and not self._matches(first, number, line):
            return False
        if last and not (last.isdigit() and int(last) <= number):
            self._open.add(index)
        return True

    def _deletes_before(self, index: int) -> bool:
        """GNU opens a range late when its first line was deleted, and BSD never does."""
        self._spend(index * 10)
        return any(each.verb in "dc" for each in self._commands[:index])

    def _matches(self, address: str, number: int, line: str) -> bool:
        if address.startswith("/"):
            return self._pattern(address[1:-1], line).search(line) is not None
        return number == (len(self._lines) if address == "$" else int(address))

    def _pattern(self, written: str, line: str) -> re.Pattern[str]:
        if written not in self._patterns:
            source, repeats = _translate(written, self._sed)
            if repeats > 3 or source.count("(") > 20:
                raise _UnsafeError
            self._patterns[written] = re.compile(source, re.DOTALL), repeats
        pattern, repeats = self._patterns[written]
        self._spend((len(line) + 1) ** (repeats + 1) // (1, 2, 6, 24)[repeats])
        return pattern

    def _substitute(self, command: Command, line: str) -> str:
        def expand(match: re.Match[str]) -> str:
            if not match[0] and command.flags and self._patterns[command.pattern][1]:
                raise _UnsafeError  # Python also replaces an empty match next to another

            def piece(part: re.Match[str]) -> str:
                if part[0] == "&" or part[1].isdigit():
                    return match[int(part[1] or 0)]
                if part[1].isalpha() and part[1] not in "nt":
                    raise _UnsafeError
                return _unescape(part[0])

            new = re.sub(r"&|\\([\s\S])", piece, command.text)
            self._spend((len(new) + 10) * _MOST_WORK // _LARGEST_RESULT)
            return new

        return self._pattern(command.pattern, line).sub(expand, line, 0 if command.flags else 1)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise _UnsafeError
