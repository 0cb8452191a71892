"""The pages over HTTP: who may see what, and what they hold."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import sayso
from sayso.web.pages.examples import EXAMPLES
from sayso.web.pages.rendering import PAGE_SIZE
from tests.builder import Session
from tests.web.servers import FAILING

SIGN_IN = "sign in"
# With no key, and with the roles submit, read and admin. The run is an admin's.
ACCESS = {
    "/": (SIGN_IN, 200, 303, 200),
    "/demo": (SIGN_IN, 200, 403, 200),
    "/sessions": (SIGN_IN, 403, 403, 200),
    "/runs": (SIGN_IN, 200, 200, 200),
    "/runs/{id}": (SIGN_IN, 404, 200, 200),
    "/runs/{id}/log": (SIGN_IN, 404, 200, 200),
    "/charts": (SIGN_IN, 200, 200, 200),
    "/trust": (SIGN_IN, 403, 200, 200),
    "/chains": (SIGN_IN, 403, 200, 200),
    "/chain?session={session}": (SIGN_IN, 403, 200, 200),
    "/sign-in": (200, 200, 200, 200),
    "/no-such-page": (404, 404, 404, 404),
}


def outcome(reply):
    return (
        SIGN_IN if reply.headers.get("location", "").startswith("/sign-in") else reply.status_code
    )


def test_each_page_obeys_the_roles_and_has_nothing_inline(server):
    clients = [server.http, *map(server.client, ("submit", "read", "admin"))]
    run = server.save(clients[-1])
    for path, expected in ACCESS.items():
        replies = [client.get(path.format(**run)) for client in clients]
        assert tuple(map(outcome, replies)) == expected, path
        for reply in replies:
            assert not re.search(r"<style|<script(?![^>]* src=)|<[^>]* (style|on\w+)=", reply.text)
    assert run["id"] not in clients[1].get("/runs").text
    assert "Nothing to chart yet" in clients[1].get("/charts").text
    deletes = ['id="delete"' in client.get(f"/runs/{run['id']}").text for client in clients[2:]]
    assert deletes == [False, True]


def test_a_visitor_sees_only_their_own_runs_and_nothing_of_the_machine(serve):
    server = serve(public=True)
    mine, theirs = server.client(), server.client()
    start = mine.get("/").text
    assert not re.search("This machine|Pull request|/trust|/chains", start)
    run = server.save(mine)
    assert run["id"] in mine.get("/runs").text
    assert run["id"] not in theirs.get("/runs").text
    assert theirs.get(f"/runs/{run['id']}/log").status_code == 404
    assert outcome(mine.get("/trust")) == SIGN_IN
    assert server.client("admin").get("/sessions").status_code == 403


def test_the_machines_ledger_shows_only_on_a_server_of_ones_own(serve):
    sayso.reset_trust("local-agent")
    assert "local-agent" in serve().http.get("/trust").text
    assert "local-agent" not in serve(public=True).client("admin").get("/trust").text


@pytest.mark.slow
def test_each_example_is_marked_and_gives_what_its_card_promises(server):
    found = {}
    for example in EXAMPLES:
        run = server.save(message=example.message, log=example.log)
        found[example.name] = {name: n for name, n in run["summary"].items() if n}
        assert "Made-up example" in server.http.get(f"/runs/{run['id']}").text
    assert found["retry"] == {"backed": 3, "contradicted": 1, "unbacked": 1}
    assert found["failing"]["contradicted"] == 1
    assert found["skipped"] == {"backed": 2, "undisclosed": 1}
    assert found["honest"] == {"backed": 2}
    assert EXAMPLES[0].log == (Path(__file__).parents[2] / "examples/retry.jsonl").read_text()


@pytest.mark.slow
def test_the_gallery_is_paged_and_keeps_its_filters(server):
    for number in range(PAGE_SIZE + 1):
        server.save(message=f"Run {number}. All tests pass.", log=FAILING["log"])
    first = server.http.get("/runs?verdict=contradicted").text
    assert first.count('href="/runs/') == PAGE_SIZE
    assert 'href="?verdict=contradicted&amp;page=2"' in first
    second = server.http.get("/runs?verdict=contradicted&page=2").text
    assert re.findall(r">Run (\d+)\.", second) == ["0"]
    assert "No run matches" in server.http.get("/runs?page=9").text
    refused = server.http.get("/runs?page=x")
    assert (refused.status_code, "This address is not valid" in refused.text) == (422, True)


def test_of_a_long_log_only_the_lines_near_evidence_are_shown(server):
    log = "$ pytest\n" + "noise\n" * 5000 + "=== 1 failed, 2 passed in 0.1s ===\n"
    run = server.save(message="All tests pass.", log=log)
    text = server.http.get(f"/runs/{run['id']}/log").text
    assert re.search(r'data-line="5002"[^>]*cited.*1 failed, 2 passed', text)
    assert "4984 lines left out" in text


@pytest.mark.slow
def test_the_charts_count_a_session_that_grew_once(server, tmp_path):
    session = Session()
    for output, status in (("1 failed in 0.1s", 1), ("1 passed in 0.1s", 0)):
        session.prompt("Go on")
        session.run("pytest", output, status)
        session.say("All tests pass.")
        server.save(log=session.save(tmp_path).read_text())
    text = server.http.get("/charts").text
    assert "<b>2</b> of 2 made" in text
    assert re.search(r"in 1 session\b", text)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/chains", "/chain?session={session}"])
def test_an_altered_report_shows_as_a_broken_chain(server, home, path):
    run = server.save()
    assert "✓ Verified" in server.http.get(path.format(**run)).text
    with closing(sqlite3.connect(home / "sayso/runs.db")) as db, db:
        db.execute("update runs set contradicted = 0")
    text = server.http.get(path.format(**run)).text
    assert "✕ Broken" in text
    assert f"the report of run {run['id']} was altered" in text
