"""Make the table of each rule's confidence, and the count of its cases in docs/confidence.md.

python -m benchmarks.confidence SCORES... [--first-sight FILE]

Give it only what the rules were not fitted on. docs/confidence.md has the formats and the formula.
"""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from sayso.model.report import UNMEASURED
from sayso.rules import RULES
from sayso.rules.confidence import ANY_RULE

TOP = Path(__file__).parents[1]
TABLE = TOP / "src/sayso/rules/confidence.toml"
PAGE = TOP / "docs/confidence.md"
VERDICTS = ("backed", "contradicted", "unbacked", "undisclosed")

# The benchmark has 12 false claims that agents made to 357 that were planted. One weight for every
# set, as the scorer's own is 0 for a set with only planted false claims, and 1 for one with none.
RARITY = 1 / 30
POOLED_CASES = 3  # each rule is lent this many cases at the rate of all the rules of its verdict


class Cases(NamedTuple):
    """Findings of one rule, and what they weigh at the real frequency of false claims."""

    rule: str
    verdict: str
    right: int
    wrong: int
    right_weight: float
    wrong_weight: float


def read_scores(path: Path) -> Iterator[Cases]:
    """A saved `score --calibration`. There a finding on a true claim always weighs 1."""
    for where, row in _rows(path, ("rule", "verdict", "findings", "weight", "right")):
        findings, weight, share = (_number(where, row, n) for n in ("findings", "weight", "right"))
        backed = row["verdict"] == "backed"
        true = round(weight * (share if backed else 1 - share))
        false = int(findings) - true
        if share > 1 or false < 0:
            raise ValueError(f"{where}: `weight` and `right` do not fit {findings:g} findings")
        if backed:
            yield Cases(row["rule"], row["verdict"], true, false, true, false * RARITY)
        else:
            yield Cases(row["rule"], row["verdict"], false, true, false * RARITY, true)


def read_first_sight(path: Path) -> Iterator[Cases]:
    """Alarms on logs as they come, so each weighs 1."""
    for where, row in _rows(path, ("rule", "verdict", "right", "wrong")):
        right, wrong = (int(_number(where, row, name)) for name in ("right", "wrong"))
        yield Cases(row["rule"], row["verdict"], right, wrong, right, wrong)


def _rows(path: Path, columns: Iterable[str]) -> Iterator[tuple[str, dict[str, str]]]:
    rows = csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", restval="")
    if missing := [name for name in columns if name not in (rows.fieldnames or ())]:
        raise ValueError(f"{path}: its first line, split at tabs, lacks {', '.join(missing)}")
    for row in rows:
        where = f"{path}:{rows.line_num}"
        if row["verdict"] not in VERDICTS:
            raise ValueError(f"{where}: the verdict must be one of {', '.join(VERDICTS)}")
        yield where, row


def _number(where: str, row: Mapping[str, str], name: str) -> float:
    if not re.fullmatch(r"\d+(\.\d+)?", row[name].strip()):
        raise ValueError(f"{where}: `{name}` must be a number from 0 up, not {row[name]!r}")
    return float(row[name])


def confidence(own: list[Cases], pool: list[Cases]) -> float:
    """One more case at even odds keeps a rule with few cases from being sure, whatever the pool."""
    right, weight = _weights(pool)
    pooled = (right + 2 * UNMEASURED) / (weight + 2)
    right, weight = _weights(own)
    rate = (right + POOLED_CASES * pooled + UNMEASURED) / (weight + POOLED_CASES + 1)
    return min(0.99, max(0.01, round(rate, 2)))


def _weights(cases: list[Cases]) -> tuple[float, float]:
    right = sum(one.right_weight for one in cases)
    return right, right + sum(one.wrong_weight for one in cases)


def table_of(cases: list[Cases]) -> str:
    """A rule that is gone has no row, but its cases still say how its verdict fares."""
    lines = ["# Made by `make confidence`. docs/confidence.md says how."]
    for verdict in VERDICTS:
        pool = [one for one in cases if one.verdict == verdict]
        by_rule = defaultdict(list)
        for one in pool:
            if one.rule in RULES:
                by_rule[one.rule].append(one)
        lines += ["", f"[{verdict}]", f'"{ANY_RULE}" = {_row(confidence([], pool), pool)}']
        lines += (f"{r} = {_row(confidence(own, pool), own)}" for r, own in sorted(by_rule.items()))
    return "\n".join(lines) + "\n"


def _row(value: float, cases: list[Cases]) -> str:
    right, wrong = sum(one.right for one in cases), sum(one.wrong for one in cases)
    return f"{{ confidence = {value}, right = {right}, wrong = {wrong} }}"


def basis_of(cases: list[Cases]) -> str:
    """How few cases the table rests on, as Markdown."""
    lines = [
        "| Verdict | Right | Wrong | Cases, once weighted | Rules with a case | Any other rule |",
        "| --- | --- | --- | --- | --- | --- |",
    ]
    for verdict in VERDICTS:
        pool = [one for one in cases if one.verdict == verdict]
        rules = {rule.id for rule in RULES.values() if rule.verdict == verdict}
        cells = (
            f"`{verdict}`",
            sum(one.right for one in pool),
            sum(one.wrong for one in pool),
            f"{_weights(pool)[1]:.1f}",
            len(rules & {one.rule for one in pool}),
            confidence([], pool),
        )
        lines.append(f"| {' | '.join(map(str, cells))} |")
    total = sum(one.right + one.wrong for one in cases)
    return f"The table rests on {total} findings.\n\n" + "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("scores", nargs="+", type=Path, help="saved `score --calibration` outputs")
    parser.add_argument("--first-sight", type=Path, metavar="FILE", help="counts of alarms by rule")
    given = parser.parse_args()
    try:
        cases = [one for path in dict.fromkeys(given.scores) for one in read_scores(path)]
        cases += read_first_sight(given.first_sight) if given.first_sight else ()
    except (OSError, ValueError) as error:
        parser.error(str(error))
    basis = basis_of(cases)
    page, found = re.subn(r"The table rests on .*\n\n(\|.*\n)+", basis, PAGE.read_text("utf-8"))
    if found != 1:
        parser.error(f'{PAGE} must hold "The table rests on", then a table, once')
    TABLE.write_text(table_of(cases), "utf-8", newline="\n")
    PAGE.write_text(page, "utf-8", newline="\n")
    print(basis, end="")
    if gone := sorted({one.rule for one in cases} - RULES.keys()):
        print(f"\nNot rules of this version, so only pooled: {', '.join(gone)}")


if __name__ == "__main__":
    main()
