"""A JUnit XML report. The cases are counted, because the totals in its headers are often wrong.

It is read with expat itself: the libraries on top of it lose the line numbers.
"""

from xml.parsers import expat

from msgspec import Struct

from sayso.model.errors import InputError
from sayso.model.lazy import regex
from sayso.model.record import Case, Piece, Place, Result
from sayso.parsing.quotes import LONGEST, excerpt
from sayso.readers.evidence.text import ABOVE, without_escapes

# Control characters and halves of surrogate pairs, which runners write all the same.
_NOT_XML = regex(
    r"(?i)[\x00-\x08\x0b-\x1f\ufffe\uffff]|&#(?:x1b|27|xd[89a-f]..|5(?:5[3-9]|6\d|7[0-3])\d\d);"
)
# Nothing may stand above a declaration, and the encoding that it names is no longer the text's.
_PROLOGUE = regex(rf"{ABOVE}(?:<\?xml[^>]*+>)?")


class _Element(Struct, frozen=True):
    tag: str
    attributes: dict[str, str]
    line: int
    offset: int


def read(text: str, source: str) -> Piece:
    text = _NOT_XML.sub("", without_escapes(text))
    data = _PROLOGUE.sub(lambda above: "\n" * above[0].count("\n"), text, count=1).encode()
    elements = _elements(data, source)
    cases: list[Case] = []
    telling = next((each for each in elements if each.tag == "testsuite"), elements[0])
    broken = False
    for element in elements:
        names = element.attributes
        if element.tag == "testcase":
            cases.append(Case(names.get("classname", ""), names.get("name", ""), "passed"))
            if names.get("status") in ("notrun", "disabled", "skipped"):
                cases[-1] = Case(cases[-1].group, cases[-1].name, "skipped")
        elif element.tag in ("failure", "error"):
            telling, broken = telling if broken else element, True
            if cases:
                cases[-1] = Case(cases[-1].group, cases[-1].name, "failed")
        elif element.tag == "skipped" and cases and cases[-1].outcome == "passed":
            cases[-1] = Case(cases[-1].group, cases[-1].name, "skipped")
    tag, closed, _ = data[telling.offset : telling.offset + 4 * LONGEST].partition(b">")
    result = Result(
        at=Place(source, telling.line),
        name="JUnit report",
        ok=not broken,
        quote=excerpt((tag + closed).decode(errors="ignore")),
        cases=tuple(cases),
    )
    # It shows its own tests, and nothing of the checks that it does not hold.
    return Piece(source=source, format="junit", sees=frozenset(), events=[result])


def _elements(data: bytes, source: str) -> list[_Element]:
    parser = expat.ParserCreate("utf-8")
    elements: list[_Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        elements.append(
            _Element(tag, attributes, parser.CurrentLineNumber, parser.CurrentByteIndex)
        )

    def refuse(*_: object) -> None:
        raise InputError(source, "the XML declares entities, which no JUnit report needs")

    parser.StartElementHandler = start
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(source, f"the XML is not well-formed ({error})") from None
    if not elements[0].tag.startswith("testsuite"):
        raise InputError(source, "not a JUnit report")
    return elements
