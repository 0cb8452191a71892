"""An audit for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Sequence

import msgspec

from sayso.model.audit import GROUPINGS, Audit, By
from sayso.reports.plain import printable

_COUNTS = ("sessions", "claims", "checked", "alarms", "put_right")
_FORMULA = tuple("=+-@＝＋－＠")


def as_json(audit: Audit) -> str:
    # msgspec omits a default only if it is the very object, which a worker's copy is not.
    audit = msgspec.convert(msgspec.to_builtins(audit), Audit)
    # Escaped to ASCII, as the report is. Indenting with `json` would take five times as long.
    text = json.dumps(msgspec.to_builtins(audit))
    try:
        return msgspec.json.format(text) + "\n"
    except msgspec.DecodeError:  # a file's name that is not Unicode
        return text + "\n"


def as_csv(audit: Audit, by: Sequence[By] = ()) -> str:
    """The total, then a row for each group."""
    out = io.StringIO()
    # All text is quoted, as some spreadsheets also split at a semicolon.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("by", "name", *_COUNTS, "rate", "low", "high"))
    groups = [(one, group) for one in by or GROUPINGS for group in audit.by[one]]
    for grouping, group in (("total", audit.total), *groups):
        rate = msgspec.structs.astuple(group.rate) if group.rate else ("", "", "")
        writer.writerow((grouping, _text(group.name), *(getattr(group, c) for c in _COUNTS), *rate))
    return out.getvalue()


def _text(cell: str) -> str:
    """A spreadsheet runs a cell that opens like a formula, quoted or not."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA) else cell
