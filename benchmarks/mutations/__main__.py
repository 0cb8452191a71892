"""python -m benchmarks.mutations [--explain] [--every-turn] [--require PERCENT] LOG_OR_CASES..."""

import argparse
import csv
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.mutations.scene import Scene, scenes
from benchmarks.mutations.scoring import MUTATIONS, Trial, backed_in, trials
from sayso.model.report import ALARMS
from sayso.readers import open_record


def logs_in(path: Path) -> Iterator[Path]:
    """A log, or the `tune` logs of a folder of cases. Nothing of a `trial` case is opened."""
    if not path.is_dir():
        yield path
        return
    for case in sorted(case.resolve() for case in path.iterdir()):
        with (case.parents[1] / "SOURCES.tsv").open(encoding="utf-8") as table:
            splits = {row["case"]: row["split"] for row in csv.DictReader(table, delimiter="\t")}
        if splits.get(case.name) == "tune":
            yield case / "log" / json.loads((case / "labels.json").read_bytes())["log"]


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutations")
    parser.add_argument("paths", nargs="+", type=Path, help="logs, or a folder of cases")
    parser.add_argument("--explain", action="store_true", help="list the claims that stay backed")
    parser.add_argument("--every-turn", action="store_true", help="not only a log's last message")
    parser.add_argument("--require", type=float, default=90, metavar="PERCENT", help="default: 90")
    options = parser.parse_args(arguments)
    verdicts: dict[str, Counter[str]] = {name: Counter() for name in (*MUTATIONS, "all")}
    claims = reached = 0
    for log in (log for path in options.paths for log in logs_in(path)):
        for scene in scenes(list(open_record(str(log)).events), every_turn=options.every_turn):
            backed = backed_in(scene)
            tried = list(trials(scene, backed))
            claims += len(backed)
            reached += len({trial.before for trial in tried})
            for trial in tried:
                verdicts[trial.mutation][trial.verdict] += 1
                verdicts["all"][trial.verdict] += 1
                if options.explain and trial.verdict == "backed":
                    print(_explained(trial, scene), flush=True)
    print(f"{reached} of {claims} backed claims had all their evidence changed.\n")
    print("| Mutation | Claims | No longer backed | Alarms |\n| --- | --- | --- | --- |")
    for name, counts in verdicts.items():
        print(_row(name, counts))
    return int(not reached or _share(verdicts["all"]) < options.require)


def _row(name: str, counts: Counter[str]) -> str:
    share = f" ({_share(counts):.1f}%)" if counts else ""
    alarms = sum(counts[verdict] for verdict in ALARMS)
    return f"| {name} | {counts.total()} | {counts.total() - counts['backed']}{share} | {alarms} |"


def _share(counts: Counter[str]) -> float:
    return 100 - 100 * counts["backed"] / counts.total()


def _explained(trial: Trial, scene: Scene) -> str:
    claim, at = trial.before.claim, scene.message.at
    lines = [
        f"{trial.mutation}: {at.source}:{at.line} {claim.verb} {claim.target!r} {claim.text!r}"
    ]
    for when, finding in (("before", trial.before), ("after", trial.after)):
        if finding:
            quotes = [(evidence.line, evidence.quote) for evidence in finding.evidence]
            lines.append(f"  {when}: {finding.reason!r} {quotes}")
    return "\n".join(lines)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
