"""The command, with real processes."""

import json
import multiprocessing
import os
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner

from benchmarks.audit import cluster
from benchmarks.sessions import TOTALS, generate
from sayso.audit.processes import Processes
from sayso.audit.results import Mishap, Parcel
from sayso.cli import cli
from sayso.model.settings import DEFAULTS
from tests.audit.support import audited, invoke, lying, write
from tests.waiting import until

posix = pytest.mark.skipif(os.name == "nt", reason="needs pipes and signals")


def totals_of(audit):
    return {name: audit["total"][name] for name in TOTALS}


def start(*arguments):
    command = [sys.executable, "-m", "sayso", "audit", "--json", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def cached(home):
    with suppress(sqlite3.Error):
        address = (home / "sayso/audit.db").as_uri() + "?mode=rw"
        with closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0


def wait_for_results(home, process):
    while not cached(home):
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)


def test_known_totals_filters_and_dismissals(tmp_path, monkeypatch):
    totals = generate(tmp_path, 40)
    (tmp_path / "bad.jsonl").write_bytes(b"\0\1")
    first = invoke(tmp_path, tmp_path / "000", tmp_path / "absent", "--json")
    audit = json.loads(first.stdout)
    assert (first.exit_code, totals_of(audit)) == (2, totals)
    assert [e["source"] for e in audit["errors"]] == [
        str(tmp_path / n) for n in ("absent", "bad.jsonl")
    ]

    monkeypatch.setattr(Processes, "__init__", lambda *_: pytest.fail("nothing is new"))
    assert audited(tmp_path, tmp_path / "absent") == audit
    assert audited(tmp_path, "--since=2026-01-06", "--until=2026-01-08")["total"]["sessions"] == 3
    assert audited(tmp_path, "--project=project-0")["total"]["sessions"] == 6
    assert [g["name"] for g in audited(tmp_path, "--client=codex")["by"]["client"]] == ["codex"]
    alarm = next(alarm for alarm in audit["alarms"] if alarm["finding"]["standing"])
    assert f"$ {alarm['command']}\n" in invoke(tmp_path, "--all").stdout
    assert "overwrite an input" in invoke(tmp_path, "--output", alarm["source"]).stderr
    CliRunner().invoke(cli, ["dismiss", alarm["finding"]["id"]])
    assert audited(tmp_path)["total"]["alarms"] == totals["alarms"] - 1


def test_this_machines_sessions_with_a_fork(home):
    write(home / ".claude/projects/-work-shop/one.jsonl", lying().rows())
    rows = lying().rows("codex")
    write(home / ".codex/sessions/rollout-a.jsonl", rows)
    meta = rows[0]["payload"] | {"id": "fork", "forked_from_id": rows[0]["payload"]["id"]}
    later = [row | {"timestamp": "2026-03-01T00:00:00Z"} for row in rows]
    write(home / ".codex/sessions/rollout-b.jsonl", [later[0] | {"payload": meta}, *later])
    audit = audited()
    assert (audit["total"]["sessions"], audit["total"]["alarms"], audit["repeated"]) == (2, 2, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--since=soon"], "not a date"),
        (["--since=1d", "--until=2d"], "must come before"),
        (["-"], "no standard input"),
    ],
)
def test_bad_usage_names_its_cause(arguments, cause):
    result = invoke(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.slow
@posix
@pytest.mark.parametrize("fault", ["hang", "crash"])
def test_a_fault_costs_only_its_own_log(tmp_path, fault):
    os.mkfifo(pipe := tmp_path / "pipe")
    good = str(lying().save(tmp_path))
    others = set(multiprocessing.active_children())

    def kill_its_reader():
        for _ in range(2):  # in its batch, then alone
            with pipe.open("wb"):
                (worker,) = set(multiprocessing.active_children()) - others
                worker.kill()
                worker.join()
            others.add(worker)

    if fault == "crash":
        threading.Thread(target=kill_its_reader, daemon=True).start()
    batch = [Parcel(good), Parcel(str(pipe))]
    with closing(Processes(1)) as processes:
        list(processes.judge([batch[:1]], DEFAULTS, 60))  # loading is not to count as a hang
        batches = [batch] if fault == "crash" else [batch[:1], batch[1:]]
        (report,), (mishap,) = processes.judge(batches, DEFAULTS, 60 if fault == "crash" else 0.5)
    assert report.messages[0].findings[0].standing
    assert isinstance(mishap, Mishap)
    assert ("died" if fault == "crash" else "over 0.5 s") in mishap.reason


@posix
@pytest.mark.slow
def test_after_ctrl_c_two_audits_at_once_go_on(tmp_path, home):
    totals = generate(tmp_path, 400)
    first = start(tmp_path, "--jobs=1")
    wait_for_results(home, first)
    first.send_signal(signal.SIGINT)
    assert (*first.communicate(), first.returncode) == ("", "", 130)
    assert 0 < cached(home) < 400
    for process in [start(tmp_path), start(tmp_path)]:
        out, errors = process.communicate()
        assert (totals_of(json.loads(out)), errors) == (totals, "")


@pytest.mark.slow
def test_killing_a_clusters_worker_loses_nothing(tmp_path, home):
    psutil = pytest.importorskip("psutil")
    pytest.importorskip("distributed")

    def is_alive(child):
        with suppress(psutil.NoSuchProcess):
            return child.is_running() and child.status() != psutil.STATUS_ZOMBIE
        return False

    totals = generate(logs := tmp_path / "logs", 500)
    with cluster(tmp_path / "dask") as workers:
        victim = psutil.Process(workers.workers[0].pid)
        ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [s for p in ours for s in p.net_connections() if s.status == "LISTEN"]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
        process = start(logs, "--scheduler", workers.scheduler_address)
        wait_for_results(home, process)
        children = victim.children()
        victim.kill()
        assert cached(home) < 500
        out, _ = process.communicate()
        until(lambda: not any(map(is_alive, children)))
    assert totals_of(json.loads(out)) == totals
    (home / "sayso/audit.db").unlink()
    assert audited(logs) == json.loads(out)
