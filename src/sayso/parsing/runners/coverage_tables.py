"""Coverage, as the common tools print it."""

from msgspec import Struct

from sayso.parsing.quotes import line_at
from sayso.parsing.runners.streams import streams
from sayso.parsing.runners.summary import pattern


class Coverage(Struct, frozen=True):
    subject: str  # a file, package or function; "" for the total
    percents: tuple[float, ...]  # in the order of the table's columns
    line: str


_N = r"\d{1,3}(?:\.\d{1,9})?"
_TOTALS = ("total", "total:", "all files")
# A hint, and a row with its subject and its figures.
_ROWS = (
    # Istanbul, c8, Bun and node:test. The last column lists lines, and has no bar after it.
    ("|", rf"^(?:[#ℹ] )? *+([^|\n]++)\|((?: *+{_N} *+\|){{2,4}})"),
    # coverage.py
    ("%", rf"^(\S++)(?: ++\d++(?![.%])){{2,4}} ++({_N})%"),
    ("coverage: ", rf"^(?:ok *+)?\t?(\S*+).{{0,30}}?coverage: ({_N})% of statements"),
    ("%", rf"^(total:|\S++(?<=:)\t++\w++)\s++(?:\(statements\)\s++)?({_N})%$"),
    ("%", rf"^()(?:Statements|Branches|Functions|Lines) ++: ({_N})%"),
    ("Total coverage", rf"^().{{0,80}}Total coverage: ({_N})%"),
    ("% coverage", rf"^()({_N})% coverage, \d"),
)


def coverage(output: str) -> tuple[Coverage, ...]:
    """Every row of coverage in the output, in order."""
    if "%" not in output and "ll files" not in output:
        return ()
    table = pattern(r"% (?:Stmts|Funcs|Lines)|line %|[Aa]ll files *+\|").search(output)
    found: dict[int, Coverage] = {}
    for stream in streams(output):
        for hint, source in _ROWS:
            if hint not in stream.text or (hint == "|" and not table):
                continue
            for match in pattern(source).finditer(stream.text):
                subject = match[1].strip().rpartition("\t")[2]
                at = stream.origin(match.start())
                found[at] = Coverage(
                    "" if subject.lower() in _TOTALS else subject,
                    tuple(map(float, pattern(_N).findall(match[2]))),
                    line_at(output, at),
                )
    return tuple(found[at] for at in sorted(found))
