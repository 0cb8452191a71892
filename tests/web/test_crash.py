"""Two `sayso serve` processes on one database, 20 clients, and a kill midway."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx2
import pytest

from sayso.runs import Store
from tests.builder import Session
from tests.postgres import postgres  # noqa: F401

CLIENTS, EACH, SESSIONS = 20, 25, 5


def log_of(client, number):
    session = Session().prompt(f"{client}-{number}").run("pytest", "1 failed in 0.1s", 1)
    rows = session.say("All tests pass.").rows()
    return "\n".join(json.dumps(row | {"sessionId": f"s{number % SESSIONS}"}) for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_no_acknowledged_run_is_lost_and_every_chain_verifies(database, request, home):
    url = request.getfixturevalue("postgres")() if database == "postgresql" else None
    argv = [sys.executable, "-m", "sayso", "serve", "--port", "0", "--rate", "100000"]
    argv += ["--database", url] if url else []
    acknowledged, dropped, midway = [], [], threading.Event()
    with ExitStack() as stack:
        # Both start at once, so they race to migrate and to make the key.
        servers = [subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        for server in servers:
            stack.enter_context(server)
            stack.callback(server.terminate)
        addresses = [server.stdout.readline().split()[-1] for server in servers]

        def submit(client):
            with httpx2.Client(trust_env=False, verify=False, timeout=120) as http:
                for number in range(EACH):
                    sent = {"log": log_of(client, number), "agent": "bot"}
                    try:
                        reply = http.post(f"{addresses[client % 2]}/api/runs", json=sent)
                    except httpx2.TransportError:
                        dropped.append(client)
                        reply = http.post(f"{addresses[1]}/api/runs", json=sent)
                    assert reply.is_success, reply.text
                    acknowledged.append(reply.json()["id"])
                    if len(acknowledged) >= CLIENTS * EACH // 2:
                        midway.set()

        with ThreadPoolExecutor(CLIENTS) as threads:
            results = threads.map(submit, range(CLIENTS))
            midway.wait(120)
            servers[0].kill()
            list(results)

    with closing(Store(home / "sayso", url)) as store:
        saved = store.page(viewer=None, limit=1000).runs
        chains, _ = store.chains()
    assert dropped and len(acknowledged) == CLIENTS * EACH
    assert sorted(run.id for run in saved) == sorted(acknowledged)
    assert [chain.verification.status for chain in chains] == ["verified"] * (SESSIONS + 1)
