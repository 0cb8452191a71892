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
_RATIO = "covered ratio is"
# A hint, and a row with its subject and its figures.
_ROWS = (
    # Istanbul, c8, Bun and node:test. The last column lists lines, and has no bar after it.
    ("|", rf"^(?:[#ℹ|] )? *+([^|\n]++)\|((?: *+{_N} *+\|){{2,4}})"),
    # coverage.py
    ("%", rf"^(\S++)(?: ++\d++(?![.%])){{2,4}} ++({_N})%"),
    ("coverage: ", rf"^(?:ok *+)?\t?(\S*+).{{0,30}}?coverage: ({_N})% of statements"),
    ("%", rf"^(total:|\S++(?<=:)\t++\w++)\s++(?:\(statements\)\s++)?({_N})%$"),
    ("%", rf"^()(?:Statements|Branches|Functions|Lines) ++: ({_N})%"),
    # cargo-llvm-cov: regions, functions, lines and branches, each after two counts.
    ("TOTAL  ", rf"^(\S++)((?: ++\d++ ++\d++ ++(?:{_N}%|-)){{3,5}})$"),
    # SimpleCov, PHPUnit, ExUnit, and the rules of JaCoCo.
    ("LOC (", rf"^().{{0,400}}? LOC \(({_N})%\) covered"),
    ("overage: ", rf"^()(?:Line|Branch) [Cc]overage: (?:\d++ / \d++ \()?({_N})%"),
    ("Lines: ", rf"^() {{0,2}}(?:Classes|Methods|Lines): ++({_N})% \([ \d/]++\)$"),
    ("% | Total", rf"^() *+\|? *+({_N})% \| Total\b"),
    (_RATIO, r"^().{0,80}?Rule violated for bundle .{1,200}? covered ratio is ([01]\.\d{1,9})"),
    ("Total coverage", rf"^().{{0,80}}Total coverage: ({_N})%"),
    ("% coverage", rf"^()({_N})% coverage, \d"),
)


def coverage(output: str) -> tuple[Coverage, ...]:
    """Every row of coverage in the output, in order."""
    if "%" not in output and "ll files" not in output and _RATIO not in output:
        return ()
    table = pattern(r"% (?:Stmts|Funcs|Lines)|[Ll]ine %|[Aa]ll files *+\|").search(output)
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
                    _percents(match[2], 100 if hint == _RATIO else 1),
                    line_at(output, at),
                )
    return tuple(found[at] for at in sorted(found))


def _percents(figures: str, scale: int) -> tuple[float, ...]:
    # Where some have a percent sign, the others are counts.
    numbers = pattern(rf"({_N})%" if "%" in figures else _N).findall(figures)
    return tuple(round(float(number) * scale, 9) for number in numbers)
