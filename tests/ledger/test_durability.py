"""Real processes, real kills, a real limit on the disk."""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sayso.ledger import Ledger, verify_session
from sayso.model.errors import LedgerError
from tests.ledger.support import fill

# It prints an entry's digest once `append` has returned, which is the acknowledgement.
WRITER = """
import os, sys
from sayso.ledger import Ledger
with Ledger.open() as ledger:
    for number in range(int(sys.argv[1])):
        entry = ledger.append("s", "receipt", {"pid": os.getpid(), "output": "x" * 2000})
        os.write(1, entry.digest.encode() + b"\\n")
"""


def writer(count, prelude=""):
    command = [sys.executable, "-c", prelude + WRITER, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def stored():
    with Ledger.open(read_only=True) as ledger:
        return {entry.digest for entry in ledger.entries("s")}


def finishing(count):
    output, errors = writer(count).communicate()
    assert errors == ""
    return output.split()


def killed(pause):
    with writer(10**6) as process:
        first = process.stdout.readline()  # it is past its start-up, and writing
        time.sleep(pause)
        process.kill()
        output = first + process.stdout.read()
        assert (bool(first), process.stderr.read()) == (True, "")
    return output.split()


@pytest.mark.parametrize(
    ("writers", "each", "kills"), [(3, 20, 3), pytest.param(8, 500, 100, marks=pytest.mark.slow)]
)
def test_no_acknowledged_receipt_is_lost_among_racing_and_killed_writers(writers, each, kills):
    pauses = [random.Random(seed).uniform(0, 0.03) for seed in range(kills)]
    with ThreadPoolExecutor(writers) as steady, ThreadPoolExecutor(2) as doomed:
        whole, cut = steady.map(finishing, [each] * writers), doomed.map(killed, pauses)
        whole, cut = list(whole), list(cut)
    assert [len(digests) for digests in whole] == [each] * writers
    acknowledged = [digest for digests in whole + cut for digest in digests]
    found = stored()
    assert len(set(acknowledged)) == len(acknowledged)
    assert set(acknowledged) <= found
    assert len(found) <= len(acknowledged) + kills  # a kill may fall between commit and print
    assert verify_session("s").verified


def test_a_full_database_is_a_clear_error_and_loses_nothing():
    fill()
    with Ledger.open() as ledger:
        ledger._db.run("PRAGMA max_page_count = 1")  # SQLite then fails as it does on ENOSPC
        with pytest.raises(LedgerError, match=r"ledger\.db: the disk is full"):
            ledger.append("s", "receipt", {"output": "x" * 100_000})
        ledger._db.run("PRAGMA max_page_count = 100000")
        assert ledger.append("s", "receipt", {}).sequence == 4
    assert verify_session("s").verified


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_write_that_the_system_cuts_short_is_a_clear_error_and_loses_nothing():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    output, errors = writer(1000, limit).communicate()
    assert "LedgerError" in errors and "the disk is full" in errors
    assert set(output.split()) == stored() != set()
    fill()
    assert verify_session("s").verified


def test_a_held_lock_is_a_clear_error_and_stops_no_reader():
    fill()
    with Ledger.open() as holder, holder._db.transaction(write=True):
        with Ledger.open(timeout=0.05) as ledger, pytest.raises(LedgerError, match="locked"):
            ledger.append("s", "receipt", {})
        assert verify_session("s").verified
