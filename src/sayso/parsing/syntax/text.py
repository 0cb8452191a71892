"""An outline by text, for files without a grammar and for code that does not parse."""

import re
from collections import Counter
from collections.abc import Iterator

from sayso.model.lazy import regex
from sayso.parsing.syntax.languages import suffix
from sayso.parsing.syntax.outline import Definition, Entry, Outline

TEST_NAME = regex(r"test(?:_|[A-Z0-9])|Test[A-Z_0-9]")
TEST_MARK = regex(r"(?:@|\[|::)(?:\w{0,20}Test|test|rstest|Fact|Theory|TestMethod|TestCase)\b")
ASSERTION = regex(
    r"(?:self\.|\$this->|Assertions\.)?(?:assert|Assert|debug_assert|XCTAssert|ASSERT_|EXPECT_)"
    r"|expect[ ({]|require\.[A-Z]|t\.(?:Error|Fatal)"
)
PROSE = frozenset({".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc"})

_WIDEST = 300  # patterns see no more of a line, which bounds their work
_MODIFIERS = (
    r"(?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|internal|static|final|abstract"
    r"|async|override|open|unsafe|data|sealed|suspend|local|virtual|declare) ){0,5}"
)
_NAME = r"(?P<name>[A-Za-z_$][\w$]*+)"
_KEYWORDS = r"(?!(?:if|else|for|foreach|while|switch|catch|return|new|await|with|function)\b)"

# Kinds and their patterns, compiled on first use to keep the import cheap.
_CODE = (
    ("test", r"\s*+[xf]?(?:it|test)(?:\.(?:only|skip|todo))?[( ](['\"`])(?P<name>.+?)(?<!\\)\1"),
    ("suite", r"\s*+describe(?:\.\w+)?[( ](['\"`])(?P<name>.+?)(?<!\\)\1"),
    ("method", rf"func \([^)]*+\) {_NAME}[(\[]"),
    ("function", rf"\s*+{_MODIFIERS}(?:defp?|fn|func|fun|function\*?|sub) (?:self\.)?{_NAME}"),
    ("class", rf"\s*+{_MODIFIERS}class {_NAME}"),
    ("type", rf"\s*+{_MODIFIERS}(?:interface|enum|struct|trait|protocol|type) {_NAME} ?[=<{{:eis]"),
    (
        "function",
        rf"\s*+{_MODIFIERS}(?:const|let|var) {_NAME}(?::[^=]++)? ?= (?:async )?"
        r"(?:function\b|\([^()]*+\)[^=]*+=>|\w++ =>|\(\{?$)",
    ),
    ("constant", rf"{_MODIFIERS}(?:const|val) {_NAME}"),
    ("constant", r"(?:export )?(?P<name>_?[A-Z][A-Z0-9_]++)(?::[^=]++)? ?=(?!=)"),
    (
        "function",
        rf"\s*+{_KEYWORDS}(?:[\w<>\[\],.?*&:]++ ){{0,5}}\*?{_KEYWORDS}{_NAME}"
        r"\([^()'\"]*+\)[^(){};=]*+\{",
    ),
)
_HEADINGS = (("heading", r"#{1,6} ++(?P<name>.*[^\s#])"),)
_KEYS = (
    ("key", r"\s*+\[{1,2}(?P<name>[\w.\"' -]++)\]{1,2}\s*+$"),
    ("key", r"\s*+(?:- |export )?[\"']?(?P<name>[\w.@/$-]++)[\"']?\s*+(?:=|:(?:\s|$))"),
    ("key", r"\s*+\"(?P<name>[^\"]++)\"\s*+:"),
)
_TARGETS = (
    ("target", r"(?P<name>\w[\w./-]*+) *+:(?!=)"),
    ("constant", r"(?P<name>\w++) *+[:?+]?="),
)
_BY_SUFFIX: dict[str, tuple[tuple[str, str], ...]] = {
    **dict.fromkeys(PROSE, ()),
    **dict.fromkeys((".md", ".mdx", ".markdown"), _HEADINGS),
    **dict.fromkeys((".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".cfg"), _KEYS),
    **dict.fromkeys((".env", ".example", ".properties", ".conf"), _KEYS),
    **dict.fromkeys(("makefile", ".mk", "justfile"), _TARGETS),
}
_NODE_LINES = (
    ("import", r"import\b|from \S+ import\b|use [\w\\:]+[:;]|using [\w.]+;|#include\b|require\b"),
    ("comment", r"#(?: |$)|//|/\*|<!--"),
    ("assertion", ASSERTION.pattern),
    ("try block", r"try\b ?[:{(]|rescue\b"),
    ("condition", r"(?:\} ?)?(?:if|elif|else if|elsif|unless|switch|guard)[ (]"),
    ("loop", r"(?:for|foreach|while|loop)[ (]"),
    ("raise", r"(?:raise|throw)\b"),
    ("return", r"return\b"),
)


def outline(path: str, text: str) -> Outline:
    lines = text.split("\n")
    patterns = _BY_SUFFIX.get(suffix(path), _CODE)
    found = list(_starts(lines, patterns))
    entries = []
    around: list[tuple[int, str]] = []
    for (first, kind, name, level), last in zip(found, _ends(lines, found), strict=True):
        around = [(end, owner) for end, owner in around[-20:] if end >= first]
        body = "\n".join(lines[first - 1 : min(last, first + 2000)])
        owner = "".join(f"/{owner}" for _, owner in around) if level else ""
        entries.append(Entry(Definition(kind, name, first, last), owner, body))
        around.append((last, name))
    return Outline(tuple(entries), _nodes(lines) if patterns is _CODE else Counter())


_Start = tuple[int, str, str, int]  # line number, kind, name and level


def _starts(lines: list[str], patterns: tuple[tuple[str, str], ...]) -> Iterator[_Start]:
    compiled = [(kind, re.compile(pattern)) for kind, pattern in patterns]
    fenced = marked = False
    for number, line in enumerate(lines, 1):
        line = line[:_WIDEST].rstrip()
        if patterns is _HEADINGS and line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        if fenced or not line:
            continue
        marked = marked or TEST_MARK.search(line) is not None
        for kind, pattern in compiled:
            if match := pattern.match(line):
                name, level = match["name"], len(line) - len(line.lstrip())
                if kind == "function" and (marked or TEST_NAME.match(name)):
                    kind = "test"
                elif kind == "heading":
                    level = len(line) - len(line.lstrip("#"))
                elif kind == "key" and line.startswith("["):
                    level = -1  # a section holds the keys below it
                marked = False
                yield number, kind, name, level
                break


def _ends(lines: list[str], starts: list[_Start]) -> list[int]:
    """Each runs until the next line that is no deeper than itself."""
    by_line = {start[0]: index for index, start in enumerate(starts)}
    headings = bool(starts) and starts[0][1] == "heading"
    ends = [0] * len(starts)
    still_open: list[int] = []
    last = 0
    for number, line in enumerate(lines, 1):
        stripped = line.lstrip()
        if not stripped:
            continue
        index = by_line.get(number)
        if index is not None or not headings:
            level = len(line) - len(stripped) if index is None else starts[index][3]
            closer = stripped[0] in ")]}{" or stripped.rstrip() == "end"
            while still_open and starts[still_open[-1]][3] >= level + closer:
                ends[still_open.pop()] = last
        if index is not None:
            still_open.append(index)
        last = number
    return [end or last for end in ends]


def _nodes(lines: list[str]) -> Counter[tuple[str, str]]:
    compiled = [(word, re.compile(pattern)) for word, pattern in _NODE_LINES]
    nodes: Counter[tuple[str, str]] = Counter()
    for line in lines:
        line = line.strip()[:_WIDEST]
        for word, pattern in compiled:
            if pattern.match(line):
                nodes[word, line if word in ("import", "comment", "assertion") else ""] += 1
                break
    return nodes
