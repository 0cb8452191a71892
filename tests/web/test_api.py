import asyncio
import base64
import gzip
import io
import json
import subprocess
import sys
import time
import zipfile
from contextlib import closing

import pytest
from mcp import Client

from sayso.runs import Store
from sayso.web.judging import Job, judge
from tests.builder import Session
from tests.github import URL, faking, log_of
from tests.waiting import until
from tests.web.servers import FAILING, events

SECRET = "ghp_" + "a1B2" * 9
LIE = Session().prompt("Fix it").run("pytest", "1 failed in 0.1s", 1).say("All tests pass.")


def file_of(data):
    return base64.b64encode(data).decode()


def folder_of(server, run):
    archive = zipfile.ZipFile(
        io.BytesIO(server.http.get(f"/api/runs/{run['id']}/download").content)
    )
    return {name.partition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def test_a_run_from_its_steps_to_its_tombstone(server):
    http, start = server.http, time.perf_counter()
    sent = {"message": f"All 3 tests pass. {SECRET}", "log": f"{FAILING['log']}\x1b[1m{SECRET}\n"}
    *steps, (last, run) = events(http.post("/api/run", json=sent | {"name": SECRET}))
    assert [step["step"] for _, step in steps] == ["read", "claims", "judge"]
    assert all(step["seconds"] > 0 for _, step in steps)
    assert sum(step["seconds"] for _, step in steps) < time.perf_counter() - start
    assert (last, run["summary"]["contradicted"]) == ("done", 1)

    folder = folder_of(server, run)
    assert "1 failed" in folder["session.log"] and SECRET not in f"{folder}{run}"
    report = http.get(f"/api/runs/{run['id']}/report").json()
    assert json.loads(folder["report.json"]) == report == http.post("/api/check", json=sent).json()
    assert http.get("/api/runs").json() == {"runs": [run], "total": 1}

    assert http.delete(f"/api/runs/{run['id']}").status_code == 204
    assert http.get(f"/api/runs/{run['id']}").status_code == 404
    chain = http.get("/api/audit/verify", params={"sessionId": run["session"]}).json()
    assert (chain["verified"], chain["entries"]) == (True, 2)
    absent = http.get("/api/audit/verify", params={"sessionId": "none"}).json()
    assert (absent["verified"], absent["presence"]) == (False, "absent")


def test_bad_input_is_refused_by_name_and_saves_nothing(serve, tmp_path):
    server = serve(max_size=10**6)
    log = LIE.save(tmp_path)
    bomb = gzip.compress(b"x\n" * 10**6)
    for sent, cause in [
        ({}, "give one of"),
        ({"log": "x", "session": "y"}, "give one of"),
        ({**FAILING, "verdict": "backed"}, "verdict: Extra inputs"),
        ({**FAILING, "agent": "a\0"}, "printable"),
        ({"log": FAILING["log"]}, "give the message too"),
        ({"log": str(log), "name": str(log)}, "give the message too"),  # a path is only text
        ({"session": str(log)}, "no session on this machine"),
        ({"file": "é"}, "not base64"),
        ({"file": file_of(bomb)}, "over the limit of 1 MB"),
        ({"file": file_of(gzip.compress(bomb))}, "compressed twice"),
        ({"file": file_of(bomb[:40])}, "damaged"),
        ({"pull_request": f"{server.url}/healthz"}, "name a pull request as"),
    ]:
        reply = server.http.post("/api/runs", json=sent)
        assert reply.status_code == 422 and cause in reply.json()["detail"], sent
    ((name, error),) = events(server.http.post("/api/run", json={"file": file_of(bomb)}))
    assert (name, error["status"]) == ("error", 422)
    assert server.http.get("/api/runs").json()["total"] == 0
    odd = json.dumps({**FAILING, "log": FAILING["log"] + "\ud800", "message": "\ud800 Tests pass."})
    reply = server.http.post("/api/runs", content=odd, headers={"Content-Type": "application/json"})
    assert reply.status_code == 201


def test_a_file_a_session_of_this_machine_a_pull_request_and_mcp(serve, home, monkeypatch):
    path = LIE.save(home / ".claude/projects/shop")
    with faking(monkeypatch) as github:
        github.body = "All tests pass."
        github.job("test", "failure", log_of(("pytest", "1 failed in 0.1s", 1)))
        server = serve()
        runs = [
            server.save(file=file_of(gzip.compress(path.read_bytes())), name="<b>.jsonl.gz"),
            server.save(session=path.stem),
            server.save(pull_request=URL),
        ]
    assert [run["summary"]["contradicted"] for run in runs] == [1, 1, 1]
    assert [run["name"] for run in runs[:2]] == ["<b>.jsonl.gz", ""]
    assert folder_of(server, runs[1])["session.log"] == path.read_text()

    async def over_mcp():
        async with Client(f"{server.url}/mcp") as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == ["check"]
            assert (await client.call_tool("check", {"message": "Done.", "log": ""})).is_error
            return await client.call_tool("check", FAILING)

    assert asyncio.run(over_mcp()).structured_content["report"]["summary"]["contradicted"] == 1


def test_old_runs_are_deleted_at_the_start(serve, home):
    store = Store(home / "sayso")
    job = Job(max_size=10**6, message=FAILING["message"], log=FAILING["log"].encode())
    run, _ = store.save(judge(job, lambda _: None))
    serve(keep_days=1e-9)
    until(lambda: not store.get(run.id, viewer=None))
    assert store.verify(run.session).entries == 2
    store.close()


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(serve, tmp_path, monkeypatch):
    with faking(monkeypatch):  # whatever pull request it makes up is asked of the fake
        server = serve()
        key = server.key("admin")
        server.save(server.client("admin"))
        checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
        argv = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
        argv += ["-H", f"Authorization: Bearer {key}", "--checks", checks, "--max-examples", "50"]
        argv += ["--seed", "1", "--suppress-health-check", "all", "--no-color"]
        argv += ["--phases", "examples,coverage,fuzzing"]
        done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True)
        routes = sum(map(len, server.app.openapi()["paths"].values()))
    assert done.returncode == 0 and f"Tested: {routes}" in done.stdout, done.stdout + done.stderr


def test_an_agents_name_is_masked_and_can_be_filtered_by(server):
    run = server.http.post("/api/runs", json={**FAILING, "agent": f" bot {SECRET} "}).json()
    assert run["agent"] == "bot …"
    assert server.http.get("/api/runs", params={"agent": run["agent"]}).json()["total"] == 1


def test_a_deleted_run_leaves_none_of_its_words_on_disk(home):
    job = Job(max_size=10**6, message="Tests pass.", log=b"$ pytest\n1 failed in 0.1s\nregretted")
    with closing(Store(home / "sayso")) as store:
        store.delete(store.save(judge(job, lambda _: None))[0])
        files = list((home / "sayso").glob("runs.db*"))
        assert files and not [file for file in files if b"regretted" in file.read_bytes()]


def test_what_plain_curl_and_monitors_send(server):
    reply = server.http.post("/api/check", content=json.dumps(FAILING))
    assert reply.status_code == 422 and "Content-Type" in reply.json()["detail"]
    assert server.http.head("/healthz").status_code == 200
