import subprocess
import sys

from click.testing import CliRunner

import sayso
from sayso.cli import cli
from sayso.ledger import Ledger
from sayso.sources.receipts import read_receipts

PROGRAM = [sys.executable, "-m", "sayso"]


def invoke(*words, **options):
    return CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False, **options)


def start(*words, **options):
    """The real program, away from any terminal."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*PROGRAM, *words], start_new_session=True, **pipes | options)


def receipts(session="s1"):
    return read_receipts(session).receipts


def stored(kind, session="s1"):
    with Ledger.open(read_only=True) as ledger:
        return [entry.payload for entry in ledger.entries(session) if entry.kind == kind]


def findings(report):
    assert not report.errors
    return report.sessions[0].messages[0].findings


def rule(message="All tests pass.", session="s1"):
    (finding,) = findings(sayso.check(message=message, session=session))
    return finding.rule if finding.verdict != "backed" else "backed"


def declare(receipt, /, **fields):
    return {"action": receipt.action, "target": receipt.target, "receipt": receipt.id} | fields


def reconcile(*items, **options):
    return sayso.reconcile(items, session="s1", **options)


def verdicts(report):
    return [finding.verdict for finding in findings(report)]


def lie(times, agent="bot"):
    for number in range(times):
        sayso.reconcile([{"action": "run", "target": f"job{number}"}], session="lies", agent=agent)
