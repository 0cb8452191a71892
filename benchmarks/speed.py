"""How long `check` and the hook take, against a bare loop of `json.loads` over the same lines.

python -m benchmarks.speed [ROW...]
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import transcript
from benchmarks.processes import SAYSO, Bench, Job, RunError, check, loop

MB = 10**6
CASES = Path(__file__).resolve().parents[2] / "shared/bench/cases"


class Figure(NamedTuple):
    work: str
    value: float
    limit: float
    unit: str
    detail: str


def corpus(bench: Bench) -> Iterator[Figure]:
    if logs := sorted(CASES.glob("*/log/session.jsonl")):
        size = sum(log.stat().st_size for log in logs) / MB
        times = bench.compare(check(*logs), loop(*logs), runs=1)
        yield _ratio(f"`check --json`, {len(logs)} real logs, {size:.0f} MB", 8, *times)


def hook(bench: Bench) -> Iterator[Figure]:
    log = bench.folder / "hook.jsonl"
    closing = transcript.write(log, size=MB // 2)
    jobs = _stop(log, closing), _stop(log, transcript.NO_CLAIMS), loop(log)
    claims, none, bare = bench.compare(*jobs, runs=15)
    yield _ratio("hook, 0.5 MB, with claims", 8, claims, bare)
    yield _ratio("hook, 0.5 MB, without claims", 5, none, bare)


def long_hook(bench: Bench) -> Iterator[Figure]:
    log = bench.folder / "hook.jsonl"
    closing = transcript.write(log, size=50 * MB)
    yield _ratio("hook, 50 MB", 3, *bench.compare(_stop(log, closing), loop(log), runs=2))


def growth(bench: Bench) -> Iterator[Figure]:
    small, large = bench.folder / "small.jsonl", bench.folder / "large.jsonl"
    transcript.write(small, size=3 * MB)
    transcript.write(large, size=30 * MB)
    yield _tenfold(bench, "log (3 to 30 MB)", check(large), check(small))
    transcript.write(small, turns=100, reads=0)
    transcript.write(large, turns=1000, reads=0)
    yield _tenfold(bench, "messages (100 to 1,000)", check(large), check(small))
    logs = [bench.folder / f"session-{seed}.jsonl" for seed in range(200)]
    for seed, log in enumerate(logs):
        transcript.write(log, turns=1, seed=seed)
    yield _tenfold(bench, "sessions (20 to 200)", check(*logs), check(*logs[:20]))


def huge(bench: Bench) -> Iterator[Figure]:
    def job(name: str, message: str = "", output: str = "", depth: int = 0) -> Job:
        session, log = transcript.Transcript(), bench.folder / f"{name}.jsonl"
        command = "echo $(" * depth + "pytest" + ")" * depth
        rows = [
            *session.turn(0, reads=1),
            *session.run(command, output + "\n3 passed in 0.1s"),
            session.say(message + session.closing),
        ]
        log.write_text("".join(map(transcript.line, rows)), "utf-8")
        return check(log)

    words = f"{transcript.NO_CLAIMS} I updated `src/shop/order_0.py`, and the tests pass. "
    small, large = (words * (size // len(words)) for size in (MB // 10, MB - 1000))
    yield _tenfold(bench, "message (0.1 to 1 MB)", job("a", large), job("b", small))
    words = "test_a.py::test_token 1 passed, key=2 [ 50%] "
    small, large = (words * (size // len(words)) for size in (MB, 10 * MB))
    jobs = job("a", output=large), job("b", output=small)
    yield _tenfold(bench, "output line (1 to 10 MB)", *jobs)
    yield _tenfold(bench, "nesting (100 to 1,000)", job("a", depth=1000), job("b", depth=100))


def memory(bench: Bench) -> Iterator[Figure]:
    log = bench.folder / "huge.jsonl"
    transcript.write(log, size=1000 * MB)
    cost = bench.run(Job([*check(log).command, "--last"]))
    log.unlink()
    yield Figure("peak memory, `--last`, 1 GB", cost.megabytes, 500, " MB", f"{cost.seconds:.0f} s")


ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    row.__name__: row for row in (corpus, hook, long_hook, growth, huge, memory)
}


def _stop(log: Path, message: str) -> Job:
    payload = {
        "hook_event_name": "Stop",
        "session_id": "made-up",
        "transcript_path": str(log),
        "cwd": transcript.ROOT,
        "last_assistant_message": message,
    }
    return Job([*SAYSO, "hook"], json.dumps(payload).encode())


def _ratio(work: str, limit: float, seconds: float, base: float) -> Figure:
    return Figure(work, seconds / base, limit, "×", f"{seconds:.3f} s against {base:.3f} s")


def _tenfold(bench: Bench, what: str, large: Job, small: Job) -> Figure:
    return _ratio(f"ten times the {what}", 12, *bench.compare(large, small, runs=1))


def main(names: list[str]) -> None:
    if unknown := set(names) - ROWS.keys():
        raise SystemExit(f"no row {', '.join(sorted(unknown))}: choose from {', '.join(ROWS)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        log = bench.folder / "warm.jsonl"
        closing = transcript.write(log, turns=1)
        bench.compare(check(log), _stop(log, closing), loop(log), runs=1)  # compiles the bytecode
        print("| Work | Measured | Limit | CPU time |\n| --- | --- | --- | --- |")
        for name in names or ROWS:
            try:
                for work, value, limit, unit, detail in ROWS[name](bench):
                    limited = f"{limit}{unit}" + (", missed" if value > limit else "")
                    print(f"| {work} | {value:.1f}{unit} | {limited} | {detail} |", flush=True)
            except RunError as error:
                print(f"| {name} | failed | | {error} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
