"""`sayso audit` on one core, on two, again, and on a cluster. Each must give the known totals.

python -m benchmarks.audit [--sessions 10000] [--no-cluster]

Linux and macOS. The ratios are of wall time, so they need two idle cores.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.sessions import TOTALS, generate


@contextmanager
def cluster(folder: Path, **options: object) -> Iterator[object]:
    """Two worker processes. Everything listens on loopback, on ports that the system picks."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Without a dashboard the scheduler still serves HTTP, by default on port 8787.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(folder),
        **options,
    ) as started:
        yield started


def measure(label: str, logs: Path, home: Path, totals: dict, *options: str) -> tuple[float, bytes]:
    home.mkdir(exist_ok=True)
    environment = {
        "HOME": str(home),
        "SAYSO_HOME": str(home),
        "PYTHONPATH": os.environ.get("PYTHONPATH", ""),
    }
    command = [sys.executable, "-m", "sayso", "audit", "--json", logs, *options]
    cpu, start = _cpu(), time.perf_counter()
    done = subprocess.run(command, env=environment, cwd=home, stdout=subprocess.PIPE, check=True)
    wall = time.perf_counter() - start
    print(
        f"{label:24}{wall:7.2f} s  CPU {_cpu() - cpu:6.2f} s  load {os.getloadavg()[0]:.1f}",
        flush=True,
    )
    found = {name: json.loads(done.stdout)["total"][name] for name in TOTALS}
    if found != totals:
        raise SystemExit(f"found {found}, not {totals}")
    return wall, done.stdout


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=10_000)
    parser.add_argument("--no-cluster", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        logs = folder / "logs"
        print(totals := generate(logs, given.sessions))
        one, first = measure("one core", logs, folder / "one", totals, "--jobs=1")
        two, second = measure("two cores", logs, folder / "two", totals, "--jobs=2")
        again, third = measure("again", logs, folder / "two", totals, "--jobs=2")
        reports = {first, second, third}
        if not given.no_cluster:
            with cluster(folder / "dask") as workers:
                option = f"--scheduler={workers.scheduler_address}"
                reports.add(
                    measure("cluster (client's CPU)", logs, folder / "far", totals, option)[1]
                )
    if len(reports) > 1:
        raise SystemExit("the reports differ")
    print(f"two cores against one: {one / two:.2f} times as fast (must reach 1.6, aim 1.9)")
    print(f"again, against two cores: 1/{two / again:.1f} (must reach 1/10, aim 1/20)")


if __name__ == "__main__":
    main()
