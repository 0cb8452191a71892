"""PowerShell's statements and pipelines. What is not followed has an unknown value or outcome."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sayso.model.lazy import regex
from sayso.parsing.shell.powershell.cmdlets import Argument, posix_command, refusals
from sayso.parsing.shell.powershell.tokens import UNKNOWN, Token, posix_word, tokens, variable

_EITHER = "((1))"  # succeeds or fails, and is no step
_KEYWORDS = frozenset({
    "if", "elseif", "else", "foreach", "for", "while", "do", "switch", "try", "catch", "finally",
    "function", "param",
})  # fmt: skip
_STATUS_TESTS = {
    "($?)": "", "($lastexitcode-eq0)": "",
    "(-not$?)": "!", "(!$?)": "!", "($lastexitcode-ne0)": "!", "($lastexitcode)": "!",
}  # fmt: skip
_ASSIGNMENT = regex(r"\$([\w:]++)[ \t]*+([+-]?)=[ \t]*+")
_WRITING_METHOD = regex(r"(?i)(?:::|\.)(?:Write|Append|Delete|Move|Copy|Create|Save)\w*+$")
_VALUE = regex(r"""[$'"@\[({]|\d++$""")


class Translation:
    """`text` is the POSIX script, and `originals` gives each of its commands as it was written."""

    def __init__(self, script: str, output: str) -> None:
        self._script = script
        self._refused = refusals(output)
        self.originals: dict[str, str] = {}
        found, self.understood = tokens(script)
        self.text = self._block(found)

    def _block(self, found: Sequence[Token]) -> str:
        lines: list[str] = []
        for statement in _statements(found):
            first = statement[0].text.lower()
            if first not in _KEYWORDS:
                lines.append(self._statement(statement))
                continue
            bodies = [self._block(token.inner) for token in statement if token.text[0] == "{"]
            test = "".join("".join(token.text.lower().split()) for token in statement[1:2])
            if first == "if" and test in _STATUS_TESTS and lines and bodies:
                # The status of an `if` that took no branch is not to be relied on.
                sign, other = _STATUS_TESTS[test], "\n".join(bodies[1:]) or _EITHER
                tail = "" if sign and not bodies[1:] else f"else {other}\n"
                lines[-1] = f"if {sign} {lines[-1]}\nthen {bodies[0]}\n{tail}fi"
            elif first == "try":
                lines += [*bodies[:1], *map(_perhaps, bodies[1:]), _EITHER]
            else:
                lines += [*map(_perhaps, bodies), _EITHER]
        return ";\n".join(lines) or _EITHER

    def _statement(self, statement: Sequence[Token]) -> str:
        assignment = _ASSIGNMENT.match(self._script, statement[0].start, statement[-1].end)
        if not assignment:
            return self._chain(statement)
        at, name = assignment.end(), variable(assignment[1])
        rest = [
            token if token.start >= at else Token("word", token.text[at - token.start :], at)
            for token in statement
            if token.end > at
        ]
        if name == "?" or not rest:
            return _EITHER
        if len(rest) == 1 and _VALUE.match(rest[0].text) and not assignment[2]:
            return f"{name}={self._word(rest[0])}"
        return f"{name}={UNKNOWN}$( {self._chain(rest)} )"

    def _chain(self, statement: Sequence[Token]) -> str:
        parts, start = [], 0
        for index, token in enumerate(statement):
            if token.kind == "join":
                parts += [self._command(statement[start:index], token.text == "|"), token.text]
                start = index + 1
        return " ".join([*parts, self._command(statement[start:], False)])

    def _command(self, found: Sequence[Token], piped: bool) -> str:
        called = bool(found) and found[0].text in ("&", ".")
        words, redirects = _without_redirects(found[called:])
        if all(word.kind == "comma" for word in words):
            return _EITHER
        if any(_WRITING_METHOD.search(a.text) and b.kind == "open" for a, b in pairwise(words)):
            self.understood = False
        if len(words) == 1 and words[0].text[0] == ("{" if called else "("):
            return f"{{ {self._block(words[0].inner)}; }}{redirects}"
        arguments = self._arguments(words)
        if called or not _VALUE.match(words[0].text):
            text = posix_command(arguments[0][0], arguments[1:], self._refused)
        else:  # an expression, whose value is printed
            values = [word for argument in arguments for word in argument]
            values += [UNKNOWN] * (len(arguments) > 1)
            text = " ".join([r"printf '%s\n'" if piped or redirects else "echo", *values])
        text = text.strip() + redirects
        self.originals[text] = self._script[found[0].start : found[-1].end]
        return text

    def _arguments(self, words: Sequence[Token]) -> list[Argument]:
        arguments: list[Argument] = []
        joined = False
        for token in words:
            if token.kind != "comma":
                if not (joined and arguments):
                    arguments.append([])
                arguments[-1].append(self._word(token))
            joined = token.kind == "comma"
        return arguments

    def _word(self, token: Token) -> str:
        if token.kind != "open":
            return posix_word(token.text)
        if token.text.startswith("@{"):
            return UNKNOWN
        inner = self._block(token.inner)
        return f"{UNKNOWN}$( {_perhaps(inner) if token.text[0] == '{' else inner} )"


def _perhaps(block: str) -> str:
    return f"if {_EITHER}\nthen {block}\nfi"


def _statements(found: Sequence[Token]) -> Iterator[list[Token]]:
    statement: list[Token] = []
    for token in found:
        if token.kind != "end":
            statement.append(token)
        elif statement and statement[-1].kind not in ("join", "comma"):
            yield statement
            statement = []
    if statement:
        yield statement


def _without_redirects(found: Sequence[Token]) -> tuple[list[Token], str]:
    """The command's words, and where its standard output goes."""
    words, redirects = [], ""
    rest = iter(found)
    for token in rest:
        if token.kind != "redirect":
            words.append(token)
        elif "&" not in token.text and (target := next(rest, None)) and token.text[0] in ">*1":
            path = "/dev/null" if target.text.lower() == "$null" else posix_word(target.text)
            redirects += f" {token.text.lstrip('*1')} {path}"
    return words, redirects
