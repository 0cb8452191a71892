"""Measuring whole processes, away from this machine's agents and settings. Linux and macOS."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

SAYSO = (sys.executable, "-c", "from sayso.__main__ import main; main()")
_LOOP = """
import json, sys
for name in sys.argv[1:]:
    with open(name, "rb") as file:
        for line in file:
            try:
                json.loads(line)
            except ValueError:
                pass
"""


class RunError(Exception):
    pass


class Job(NamedTuple):
    command: Sequence[str | Path]
    stdin: bytes = b""


class Cost(NamedTuple):
    seconds: float  # of CPU, user and system, which other work on the machine moves least
    megabytes: float  # peak resident memory


def loop(*logs: Path) -> Job:
    return Job([sys.executable, "-c", _LOOP, *logs])


def check(*logs: Path) -> Job:
    return Job([*SAYSO, "check", "--json", *logs])


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def compare(self, *jobs: Job, runs: int) -> list[float]:
        """Each job's median CPU time. They take turns, so that they meet the same load."""
        rounds = [[self.run(job).seconds for job in jobs] for _ in range(runs)]
        return [median(times) for times in zip(*rounds, strict=True)]

    def run(self, job: Job) -> Cost:
        """With a new home, as the hook would pass over a stop that it has already answered."""
        with tempfile.TemporaryDirectory(dir=self.folder) as home:
            given, errors = Path(home, "stdin"), Path(home, "stderr")
            given.write_bytes(job.stdin)
            with given.open("rb") as stdin, errors.open("wb") as stderr:
                process = subprocess.Popen(
                    job.command,
                    stdin=stdin,
                    stdout=subprocess.DEVNULL,
                    stderr=stderr,
                    cwd=home,
                    env=self._environment(home),
                )
                _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            # The hook exits 0 whatever happens, and a failure is quick.
            if process.returncode or errors.stat().st_size:
                raise RunError(f"exit {process.returncode}: {errors.read_text().strip()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)

    def _environment(self, home: str) -> dict[str, str]:
        return {
            "HOME": home,
            "SAYSO_HOME": f"{home}/sayso",
            "PYTHONPATH": os.environ.get("PYTHONPATH", ""),
            "PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"),
        }
